import gc
import traceback
import weakref
from pathlib import Path

import numpy as np
import pytest
from samples import LATE, MIDDLE, WIN_IN_1, WIN_IN_3, counts, lines, lines_at_once, uniform

import pentago
from pentago import Engine


@pytest.mark.parametrize(
    ("spec", "position"),
    [
        ("minimax:depth=2", LATE),
        ("alphabeta:depth=2", MIDDLE),
        ("alphabeta:depth=4,unit=step", MIDDLE),
        ("alphabeta:depth=3,order=heuristic,hash=1", LATE),
        ("pvs:depth=2", pentago.Position()),
        ("pvs:depth=3,undo=on", LATE),
        ("pvs:depth=3,null_move=on,futility=on,quiescence=on", LATE),
        ("pvs:depth=3,instant_wins=on,beam=on", MIDDLE),
        ("mtdf:depth=2", WIN_IN_3),
        ("sss:depth=2", MIDDLE),
        ("pns:nodes=100", MIDDLE),
    ],
)
def test_a_function_gives_the_counts_of_the_same_heuristic_in_rust(spec, position):
    # Small weights would get the vector kernel, whose batch=on takes another of two equal moves.
    Path("large.toml").write_text("lines = [200, 400, 800, 1600]")
    expected = counts(Engine(spec, heuristic="large.toml").search(position))
    for keywords in (
        {"heuristic": lambda position: 100 * lines(position)},
        {"batch_heuristic": lambda planes: 100 * lines_at_once(planes)},
    ):
        assert counts(Engine(spec, symmetric=True, **keywords).search(position)) == expected


def test_a_function_is_a_prior():
    expected = Engine("mcts:nodes=30,prior=lines").search(MIDDLE).visits
    assert (Engine("mcts:nodes=30", prior=lines).search(MIDDLE).visits == expected).all()


@pytest.mark.parametrize("spec", ["alphabeta:depth=2", "pvs:depth=3", "fastest:depth=3"])
def test_a_batch_has_many_different_unfinished_positions(spec):
    batches = []

    def keep(planes):
        batches.append(planes)
        return lines_at_once(planes)

    Engine(spec, batch_heuristic=keep).search(WIN_IN_3)
    assert sum(map(len, batches)) > 50 * len(batches)
    for planes in batches[:20]:
        positions = {pentago.Position.from_planes(one) for one in planes}
        assert len(positions) == len(planes) and {one.result for one in positions} == {None}


def test_a_heuristic_may_search():
    inner = Engine("alphabeta:depth=1", batch_heuristic=lambda planes: -lines_at_once(planes))

    def nested(planes):
        inner.search(pentago.Position.from_planes(planes[0]))
        return lines_at_once(planes)

    found = Engine("alphabeta:depth=2", batch_heuristic=nested).search(MIDDLE)
    assert counts(found) == counts(Engine("alphabeta:depth=2").search(MIDDLE))


def test_threads_call_a_heuristic():
    found = Engine("pvs:depth=3,threads=2", batch_heuristic=lines_at_once).search(LATE)
    assert found.value == Engine("pvs:depth=3").search(LATE).value


def test_the_largest_value_is_no_win():
    assert Engine("minimax:depth=1", heuristic=lambda _: 1e6).search(MIDDLE).value == -1_000_000


def test_a_player_may_report_a_win_as_infinite():
    class Sure:
        def choose(self, position):
            return pentago.Choice(0, value=float("inf"))

    assert Engine(Sure).search(MIDDLE).value == 1_000_000


class Broken(Exception):
    pass


def explode(_):
    raise Broken("on purpose")


class Exploder:
    def choose(self, position):
        return explode(position)


@pytest.mark.parametrize(
    "engine",
    [
        Engine("pvs:depth=9", heuristic=explode),
        Engine("pvs:depth=9,threads=2", batch_heuristic=explode),
        Engine("mcts", network=explode),
        Engine(Exploder),
    ],
    ids=repr,
)
@pytest.mark.parametrize(
    "use",
    [
        lambda engine: engine.search(MIDDLE),
        lambda engine: pentago.measure([engine]),
        lambda engine: pentago.selfplay([engine, "random"]),
        lambda engine: pentago.selfplay([engine, "random"], jobs=2),
    ],
)
def test_an_exception_comes_back_with_its_traceback(engine, use):
    with pytest.raises(Broken) as caught:
        use(engine)
    assert traceback.extract_tb(caught.tb)[-1].name == "explode"


def test_an_engine_is_whole_after_an_exception():
    calls = 0

    def fails_once(position):
        nonlocal calls
        calls += 1
        return explode(position) if calls == 500 else lines(position)

    engine = Engine("pvs:depth=2", heuristic=fails_once, symmetric=True)
    with pytest.raises(Broken):
        engine.search(MIDDLE)
    found = engine.search(MIDDLE, new_game=False)
    assert counts(found) == counts(engine.search(MIDDLE))


@pytest.mark.parametrize(
    ("key", "function", "error", "cause"),
    [
        ("heuristic", lambda _: None, TypeError, "None"),
        ("heuristic", lambda _: "3", TypeError, "'3'"),
        ("heuristic", lambda _: float("nan"), ValueError, "NaN"),
        ("heuristic", lambda _: float("inf"), ValueError, "inf"),
        ("heuristic", lambda _: 0.25, ValueError, "0.25"),
        ("heuristic", lambda _: 10**6 + 1, ValueError, "1000001"),
        ("batch_heuristic", lambda x: np.full(len(x), -(10**8)), ValueError, "-100000000"),
        ("batch_heuristic", lambda _: None, ValueError, "None"),
        ("batch_heuristic", lambda _: 0, ValueError, r"shape \(\d+,\), not \(\)"),
        ("batch_heuristic", lambda x: np.zeros(len(x) + 1), ValueError, "shape"),
        ("batch_heuristic", lambda x: np.full(len(x), np.nan), ValueError, "NaN"),
        ("network", lambda x: np.zeros(len(x)), TypeError, "pair"),
        ("network", lambda x: uniform(x)[::-1], ValueError, r"priors of shape \(1, 288\)"),
        ("network", lambda x: (-uniform(x)[0], uniform(x)[1]), ValueError, "prior -1"),
        ("network", lambda x: (uniform(x)[0] * np.nan, uniform(x)[1]), ValueError, "prior NaN"),
        ("network", lambda x: (uniform(x)[0], uniform(x)[1] + 2), ValueError, "value 2"),
        ("network", lambda x: (uniform(x)[0], uniform(x)[1] * np.nan), ValueError, "value NaN"),
    ],
)
def test_a_wrong_answer_is_an_exception(key, function, error, cause):
    with pytest.raises(error, match=cause):
        Engine("mcts" if key == "network" else "pvs", **{key: function}).search(MIDDLE)


def test_a_network_is_asked_in_batches_and_its_priors_are_followed():
    sizes, favourite = [], pentago.Move("1/1 2R")

    def network(planes):
        sizes.append(len(planes))
        priors, values = uniform(planes)
        priors[:, favourite.action] = 100
        return priors, values[:, None]

    found = Engine("mcts:nodes=800,batch=32", network=network).search(MIDDLE)
    assert found.visits.sum() == found.nodes_visited == 800
    assert not found.visits[~MIDDLE.action_mask()].any()
    assert found.best_move == favourite == pentago.Move(found.visits.argmax())
    assert max(sizes) == 32 and len(sizes) < 100


def test_a_networks_values_are_for_the_side_to_move():
    def likes_a_centre(planes):
        return uniform(planes)[0], 0.8 * (planes[:, 4, 1, 0] - planes[:, 4, 1, 1])

    found = Engine("mcts:nodes=2000", network=likes_a_centre).search(MIDDLE)
    assert found.best_move.cell == (4, 1) and found.value > 500


def test_a_network_search_finds_wins_and_proves_them_on_request():
    found = Engine("mcts", network=uniform).search(WIN_IN_1)
    assert WIN_IN_1.play(found.best_move).result == "w" and found.value == 1000
    found = Engine("mcts:nodes=200000,solver=on", network=uniform).search(WIN_IN_3)
    assert (found.value, found.proved) == ("win", True)
    assert pentago.solve(WIN_IN_3.play(found.best_move)).value == "loss"


def test_noise_follows_the_seed():
    engine = Engine("mcts:nodes=100,noise=0.9", network=uniform)
    first, again, other = (engine.search(MIDDLE, seed=seed).visits for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any() and first.max() > 3


class First:
    def __init__(self):
        self.told = []

    def new_game(self, seed):
        self.told.append(seed)

    def choose(self, position, depth=None, time=None):
        self.told.append((depth, time))
        return position.legal_moves()[0]


def test_a_class_is_a_player_and_is_told_its_limits():
    player = First()
    found = Engine(player, depth=3, time="2s").search(MIDDLE, seed=5)
    assert (found.best_move, found.value, found.nodes_visited) == ("1/1 1L", None, None)
    assert player.told == [5, (3, 2.0)]


def test_a_player_reports_its_search_and_may_not_cheat():
    class Fixed:
        def choose(self, position):
            return pentago.Choice(0, value=7, depth=2, nodes_visited=90)

    found = Engine(Fixed).search(MIDDLE)
    assert (found.engine, found.value, found.depth, found.nodes_visited) == ("Fixed", 7, 2, 90)
    with pytest.raises(ValueError, match=r"Fixed.*taken"):
        Engine(Fixed).search(WIN_IN_1)


def test_an_object_that_holds_its_own_engine_is_collected():
    class Agent:
        def __init__(self):
            self.engine = Engine("pvs:depth=1", heuristic=self.evaluate)

        def evaluate(self, _):
            return 0

    agent = Agent()
    agent.engine.search(MIDDLE)
    alive = weakref.ref(agent)
    del agent
    gc.collect()
    assert alive() is None
