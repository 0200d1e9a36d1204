"""The `pentago` command, which `python -m pentago` also runs."""

import signal
import sys

from pentago import _native


def main() -> int:
    """Runs the command line of this process, and returns its exit status."""
    # The program handles Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # What a heuristic prints must not get into the results, or into the engine protocol.
    sys.stdout = sys.stderr
    return _native.main(["pentago", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
