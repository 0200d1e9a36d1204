import json
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from samples import LATE, MIDDLE, WIN_IN_1, WIN_IN_3, counts

import pentago
from pentago import Engine


def as_json(record, names):
    fields = {name: getattr(record, name) for name in names if name != "seconds"}
    plain = json.dumps(fields, default=lambda it: vars(it) if hasattr(it, "__dict__") else str(it))
    return json.loads(plain)


def assert_same_fields(record, printed):
    printed.pop("seconds", None)
    assert as_json(record, printed) == printed


@pytest.mark.parametrize(
    "spec",
    [
        "minimax:depth=2",
        "alphabeta:depth=3,unit=step",
        "pvs:depth=3,heuristic=twists",
        "fastest:depth=4",
        "best:nodes=5000",
        "mcts:nodes=500",
        "pns:nodes=2000",
        "level:3",
        "random",
    ],
)
def test_a_search_has_the_fields_of_analyze(command, spec):
    engine = Engine(spec)
    printed = command.json("analyze", "--position", MIDDLE, "--engine", spec)
    for _ in range(2):
        assert_same_fields(engine.search(MIDDLE), printed)


def test_a_search_ranks_and_explains(command):
    words = ["--position", MIDDLE, "--engine", "pvs:depth=2", "--top", 3, "--explain"]
    found = Engine("pvs:depth=2").search(MIDDLE, top=3, explain=True)
    assert_same_fields(found, command.json("analyze", *words))
    assert found.moves[0].move.action == found.best_move.action
    assert sum(found.nodes_by_depth) == found.nodes_visited


def test_keywords_are_keys():
    engine = Engine("pvs", depth=np.int64(2), killers=False, time=np.float32(30), name='a "b", c')
    assert engine.name == 'a "b", c'
    assert counts(engine.search(MIDDLE)) == counts(Engine("pvs:depth=2,killers=off").search(MIDDLE))


def test_tables_are_kept_only_on_request():
    engine = Engine("pvs:depth=4")
    first = engine.search(MIDDLE).nodes_visited
    assert engine.search(MIDDLE, new_game=False).nodes_visited < first
    assert engine.search(MIDDLE).nodes_visited == first


def test_threads_share_an_engine():
    engine = Engine("pvs:depth=4,hash=1")
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(engine.search, [MIDDLE] * 8))
    assert all(counts(one) == counts(engine.search(MIDDLE)) for one in found)


def test_mcts_gives_its_visits():
    found = Engine("mcts:nodes=2000,threads=2").search(MIDDLE)
    assert found.visits.sum() == 2000 and not found.visits[~MIDDLE.action_mask()].any()
    assert found.visits[found.best_move.action] == found.visits.max()
    assert Engine("pvs:depth=1").search(MIDDLE).visits is None


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Engine("alphabet"), ValueError, "unknown algorithm"),
        (lambda: Engine("pvs", dept=3), ValueError, "dept"),
        (lambda: Engine("pvs:hash=1000000000"), ValueError, "hash"),
        (lambda: Engine("pvs:heuristic=gone.toml"), ValueError, "gone.toml"),
        (lambda: Engine(len), TypeError, "choose"),
        (lambda: Engine("pvs", depth=len), TypeError, "depth"),
        (lambda: Engine("pvs", heuristic=len, batch_heuristic=len), TypeError, "one function"),
        (lambda: Engine("pvs", network=len), ValueError, "network"),
        (lambda: Engine("best", heuristic=len), ValueError, "network"),
        (lambda: Engine("mcts:rave=on", network=len), ValueError, "rave"),
        (lambda: Engine("mcts:batch=4"), ValueError, "network"),
        (lambda: Engine("random").search(WIN_IN_1.play("2/2")), ValueError, "over"),
        (lambda: Engine("random").search(MIDDLE, top=2), ValueError, "top="),
        (lambda: pentago.solve(LATE, within=99), ValueError, "99"),
        (lambda: pentago.trace(MIDDLE, "minimax:depth=3"), ValueError, "max_nodes="),
    ],
)
def test_a_wrong_call_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_solution_has_the_fields_of_solve(command):
    found = pentago.solve(LATE, all_moves=True, threads=1)
    printed = command.json("solve", "--position", LATE, "--all-moves", "--threads", 1)
    assert_same_fields(found, printed)
    assert {found.move_values[move] for move in found.optimal_moves} == {found.value}
    assert pentago.solve(WIN_IN_3, within=5).win_in_plies == 3
    assert pentago.solve(WIN_IN_1.play("2/2")).result == "w"


def test_a_trace_is_that_of_the_command(command):
    spec = "alphabeta:depth=2,width=3"
    recorded = pentago.trace(MIDDLE, spec)
    assert_same_fields(recorded, command.json("trace", "--position", MIDDLE, "--engine", spec))
    assert str(recorded) == command("trace", "--position", MIDDLE, "--engine", spec).stdout
    assert ElementTree.fromstring(recorded._repr_svg_()).tag.endswith("svg")
    assert recorded._repr_html_() is None


def test_a_trace_that_is_too_wide_to_draw_is_a_page():
    recorded = pentago.trace(LATE, "minimax:depth=2", Engine("alphabeta:depth=2"))
    assert recorded._repr_svg_() is None and "<iframe" in recorded._repr_html_()


def test_a_review_finds_the_win_that_was_missed():
    (missed,) = pentago.review(["4/9 4L"], start=WIN_IN_1)
    assert (missed.position, missed.move, missed.mark_is_proved) == (WIN_IN_1, "4/9 4L", True)
    assert WIN_IN_1.play(missed.better_move).result == "w"


def test_a_puzzle_is_won_by_its_solution(command):
    (puzzle,) = pentago.puzzles(1, theme="win", grade=2, seed=7)
    words = ["--count", 1, "--theme", "win", "--grade", 2, "--seed", 7]
    assert_same_fields(puzzle, command.json("puzzle", *words))
    position = puzzle.position
    for move in puzzle.solution:
        position = position.play(move)
    assert position.result == puzzle.position.side_to_move
