"""Times the Python package beside OpenSpiel's Pentago and beside the command, and holds it to its
targets. Install the package and `open_spiel`, and then:

    python benches/bindings.py [path/to/pentago]

Times are this process's processor time, and each figure is the best of several turns, taken in
alternation with what it is compared to.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]
from numpy.typing import NDArray

import pentago

TURNS = 7
BOARDS, STEPS = 4096, 100
MIDDLE = ".w..../...b../..w.b./.b..w./...wb./...... w"
ENGINES = ("minimax:depth=3", "alphabeta:depth=5", "pvs:depth=5,heuristic=twists", "mcts")


def best_rates(*works: Callable[[], int]) -> list[float]:
    """Each work returns how much it did."""
    rates = [0.0] * len(works)
    for _ in range(TURNS):
        for index, work in enumerate(works):
            started = time.process_time()
            count = work()
            rates[index] = max(rates[index], count / (time.process_time() - started))
    return rates


def random_play() -> tuple[list[NDArray[np.intp]], list[list[int]]]:
    """The actions for many boards, step by step, and some of the whole games in them."""
    rng, games = np.random.default_rng(1), pentago.Games(BOARDS)
    masks, steps, ends = games.reset()[1], [], []
    for _ in range(STEPS):
        steps.append((rng.random(masks.shape, np.float32) + masks).argmax(axis=1))
        _, masks, _, done = games.step(steps[-1])
        ends.append(done)
    lengths = np.argmax(ends, axis=0) + 1
    by_board = np.transpose(steps)
    return steps, [by_board[board, : lengths[board]].tolist() for board in range(2000)]


def stepping() -> list[float]:
    """Steps a second, each with its planes. All three play moves that were drawn beforehand."""
    steps, records = random_play()
    game, games = pyspiel.load_game("pentago"), pentago.Games(BOARDS)

    def open_spiel() -> int:
        for record in records:
            state = game.new_initial_state()
            for action in record:
                state.apply_action(action)
                state.observation_tensor(0)
        return sum(map(len, records))

    def loop() -> int:
        for record in records:
            position = pentago.Position()
            for action in record:
                position = position.play(action)
                position.planes()
        return sum(map(len, records))

    def batched() -> int:
        observed: Any = games.reset()
        for actions in steps:
            observed = games.step(actions)
        return len(observed[0]) * len(steps)

    return best_rates(open_spiel, loop, batched)


def beside_the_command(command: str, spec: str) -> float:
    """The search time that the command reports, over the whole time of a call from Python."""
    engine, theirs, ours = pentago.Engine(spec), [], []
    for _ in range(TURNS):
        words = [command, "analyze", "--json", "--position", MIDDLE, "--engine", spec]
        printed = json.loads(subprocess.run(words, check=True, capture_output=True).stdout)
        theirs.append(float(printed["seconds"]))
        started = time.perf_counter()
        found = engine.search(MIDDLE)
        ours.append(time.perf_counter() - started)
        assert found.nodes_visited == printed["nodes_visited"]
    return min(theirs) / min(ours)


def feeding(spec: str) -> float:
    """The positions a second that a batched heuristic is given, if it does nothing."""
    sizes: list[int] = []

    def nothing(planes: NDArray[np.int8]) -> NDArray[np.int32]:
        sizes.append(len(planes))
        return np.zeros(len(planes), np.int32)

    def search() -> int:
        sizes.clear()
        engine.search(MIDDLE)
        return sum(sizes)

    engine = pentago.Engine(spec, batch_heuristic=nothing)
    return best_rates(search)[0]


def main() -> int:
    command = sys.argv[1] if len(sys.argv) > 1 else "pentago"
    open_spiel, loop, batched = stepping()
    print(f"Steps a second: OpenSpiel {open_spiel:,.0f}, a loop {loop:,.0f}, Games {batched:,.0f}")
    rows = [
        ("a loop, over OpenSpiel", loop / open_spiel, 2.0),
        ("Games, over OpenSpiel", batched / open_spiel, 30.0),
        *(
            (f"{spec}, over the command", beside_the_command(command, spec), 0.9)
            for spec in ENGINES
        ),
        *(
            (f"{spec}, million leaves fed a second", feeding(spec) / 1e6, 5.0)
            for spec in ("minimax:depth=3", "alphabeta:depth=3", "pvs:depth=3", "pvs:depth=4")
        ),
    ]
    for what, figure, target in rows:
        print(
            f"{what:50}{figure:7.2f}  target {target:<4g} {'MISSED' if figure < target else 'ok'}"
        )
    return any(figure < target for _, figure, target in rows)


if __name__ == "__main__":
    sys.exit(main())
