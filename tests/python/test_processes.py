"""The GIL, Ctrl-C, and other processes."""

import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from dask.distributed import Client, LocalCluster
from samples import LATE, MIDDLE, counts, lines

import pentago
from pentago import Engine

ENDLESS = {
    "a search": "Engine('minimax:depth=9').search(start)",
    "threads": "Engine('mcts:time=1h,threads=2').search(start)",
    "a heuristic that hangs": "Engine('pvs', heuristic=lambda _: time.sleep(3600)).search(start)",
    "a heuristic in C": "Engine('minimax:depth=9', heuristic=callable).search(start)",
    "the solver": "solve(start, time='1h')",
    "perft": "perft(start, 9)",
    "measure": "measure(['minimax'], depths=9, time_cap='1h')",
    "selfplay": "selfplay(['minimax:depth=9'], jobs=2)",
    "an opponent": "selfplay([Engine('pvs:depth=1', heuristic=callable), 'minimax:depth=9'])",
}


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_ends_the_work_and_not_the_interpreter(call):
    script = f"""
import _thread, signal, threading, time
from pentago import *
signal.signal(signal.SIGINT, signal.default_int_handler)
start = Position()
threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(Engine('minimax:depth=2').search(start).nodes_visited)
"""
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert finished.stdout == b"80929\n", finished.stderr


def test_the_command_says_how_to_continue_after_ctrl_c(command):
    words = [
        "selfplay",
        "--engine",
        "random",
        "--jobs",
        "1",
        "--games",
        "4000000",
        "--out",
        "run",
    ]
    running = subprocess.Popen([command.path, *words], stderr=subprocess.PIPE, text=True)
    while running.poll() is None and not Path("run/run.toml").exists():
        time.sleep(0.01)
    running.send_signal(signal.SIGINT)
    assert running.communicate(timeout=60)[1].endswith(f": pentago {' '.join(words)}\n")
    assert running.returncode == 130


def test_a_run_leaves_the_signal_handlers_alone():
    pentago.selfplay(["random"], games=2)
    caught = []
    before = signal.signal(signal.SIGINT, lambda *_: caught.append(True))
    pentago.selfplay(["random"], games=2)
    signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, before)
    assert caught


def test_a_search_releases_the_gil():
    engine, ticks = Engine("minimax:time=500ms"), 0
    searching = threading.Thread(target=engine.search, args=[MIDDLE])
    searching.start()
    while searching.is_alive():
        time.sleep(0.001)
        ticks += 1
    assert ticks > 10


def test_a_slow_heuristic_is_stopped_at_the_next_node_after_its_time():
    calls = []

    def slow(position):
        calls.append(position)
        if len(calls) == 400:
            time.sleep(0.3)
        return 0

    assert Engine("minimax:time=200ms", heuristic=slow).search(MIDDLE).depth == 1
    assert len(calls) < 400 + 288


def test_engines_and_what_they_find_pickle():
    engine = Engine("alphabeta", depth=2, heuristic=lines, name="mine")
    copied, found = pickle.loads(pickle.dumps((engine, engine.search(LATE))))
    assert copied.name == "mine" and counts(copied.search(LATE)) == counts(found)


def test_a_study_spreads_over_dask_workers():
    weight = 3
    engines = [
        Engine("pvs:depth=3"),
        Engine("alphabeta:depth=2", heuristic=lambda p: weight * (p[1, 1] == p.side_to_move)),
    ]
    positions = pentago.suite(4, stones=20)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        for engine in engines:
            found = client.gather(client.map(engine.search, positions, pure=False))
            assert list(map(counts, found)) == [counts(engine.search(one)) for one in positions]
        run = client.submit(pentago.selfplay, engines, games=2, out=Path("run").absolute()).result()
    # The function is the same version here as it was there.
    assert run.summary["games"] == 2
    assert pentago.selfplay(engines, games=4, out=run.folder).summary["games"] == 4
