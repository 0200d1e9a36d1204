#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image in which each submission is marked.
# Upload a zip of this file, run_autograder, rubric.toml, and pentago's source in a folder pentago.
set -euo pipefail

apt-get update
apt-get install -y --no-install-recommends build-essential ca-certificates curl default-jdk-headless python3
# Ubuntu has Python 2 up to 22.04. Leave this out if your course does not use it.
apt-get install -y --no-install-recommends python2

curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
"$HOME/.cargo/bin/cargo" install --locked --root /usr/local --path /autograder/source/pentago
