import functools
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from samples import LATE, MIDDLE, lines_at_once, uniform

import pentago
from pentago import Engine


class Dice:
    def new_game(self, seed):
        self.chance = random.Random(seed)

    def choose(self, position):
        return self.chance.choice(position.legal_actions())


def games_of(run):
    return run.to_pandas()[["game", "start", "moves", "result", "white_nodes", "black_nodes"]]


def test_selfplay_is_the_command(command, capfd):
    mine = Engine("alphabeta:depth=1", batch_heuristic=lines_at_once, name="=mine")
    run = pentago.selfplay([mine, "level:3"], games=10, out="ours", seed=4, opening_plies=2)
    assert capfd.readouterr() == ("", "")
    words = "selfplay --engine alphabeta:depth=1,name==mine --engine level:3 --games 10 --seed 4"
    assert command(*words.split(), "--opening-plies", 2, "--out", "theirs").returncode == 0
    theirs = pentago.Run("theirs")
    assert games_of(run).equals(games_of(theirs))
    assert run.summary["pairings"] == theirs.summary["pairings"]
    assert set(run.to_pandas()["white"]) == {"=mine", "level:3"}
    assert run.summary["verdict"] in str(run) and run.summary["verdict"] in str(theirs)
    assert "<iframe" in run._repr_html_()


def test_every_kind_of_code_is_measured_against_perfect_play(command):
    assert (
        command("suite", "--stones", 26, "--count", 4, "--hard", "--out", "s.csv").returncode == 0
    )
    engines = [
        Engine("pvs:hash=1", heuristic=lambda position: position[1, 1] == position.side_to_move),
        Engine("alphabeta", batch_heuristic=lines_at_once),
        Engine("mcts:nodes=50", network=uniform),
        Dice,
    ]
    run = pentago.measure(engines, depths=range(1, 3), positions="s.csv")
    rows = run.to_pandas()
    assert run.folder.parent == Path("results").absolute()
    assert rows["engine"].nunique() == 4 and rows["keeps_value"].notna().all()
    assert rows[rows["engine"] == "Dice"]["nodes_expanded"].isna().all()
    assert {row["engine"] for row in run.summary["rows"]} == set(rows["engine"])


def test_positions_and_grids_are_given_as_objects():
    engine = Engine("alphabeta", batch_heuristic=lines_at_once)
    run = pentago.measure(
        [engine], depths=2, positions=[MIDDLE, LATE], grid={"killers": [True, False]}
    )
    expected = [
        Engine("alphabeta:depth=2", killers=killers).search(position).nodes_visited
        for killers in (True, False)
        for position in (MIDDLE, LATE)
    ]
    assert run.to_pandas()["nodes_visited"].tolist() == expected


def test_a_player_plays_the_same_games_on_any_number_of_jobs():
    player = Dice()
    one, two = (pentago.selfplay([player, Dice], games=20, jobs=jobs) for jobs in (1, 2))
    assert games_of(one).equals(games_of(two)) and not vars(player)


def test_the_log_of_moves_has_positions_results_and_numbers():
    run = pentago.selfplay(["pvs:depth=2,hash=1", "random"], games=2, log_moves=True)
    moves, games = run.to_pandas("moves"), run.to_pandas().set_index("game")
    assert moves["score"].dtype.kind in "if" and moves["score"].max() > 1_000_000
    for number, own in moves.groupby("game"):
        last = own.iloc[-1]
        end = pentago.Position(last["position"]).play(last["move"])
        assert set(own["result"]) == {end.result} == {games.loc[number, "result"]}


def play(function, games, **keywords):
    engine = Engine("alphabeta:depth=1", **{keywords.pop("key", "heuristic"): function})
    return pentago.selfplay([engine, "random"], games=games, out="run", **keywords)


def defined(source, **names):
    """The function `f` of a notebook's cell."""
    exec(source, names := {"__name__": "__main__", "functools": functools, "Path": Path, **names})
    return names["f"]


# Each differs only in a position that no game is likely to reach.
RARE = "p.rows[0] == 'wbwbwb' and p.rows[5] == 'bbwwbb'"


@pytest.mark.parametrize(
    "source",
    [
        f"def f(p): return VERSION if {RARE} else 0",
        f"W = VERSION\ndef f(p): return W if {RARE} else 0",
        f"def f(p, w=VERSION): return w if {RARE} else 0",
        f"def g(): return VERSION\ndef f(p): return g() if {RARE} else 0",
        f"def make(w): return lambda p: w if {RARE} else 0\nf = make(VERSION)",
        f"import numpy\nW = numpy.full(3, VERSION)\ndef f(p): return W[0] if {RARE} else 0",
        f"f = functools.partial(lambda w, p: w if {RARE} else 0, VERSION)",
        f"@functools.cache\ndef f(p): return VERSION if {RARE} else 0",
        f"class A:\n def __call__(self, p): return self.w if {RARE} else 0\nf = A()\nf.w = VERSION",
        f"class A:\n def m(self, p): return VERSION if {RARE} else 0\nf = A().m",
        f"S = dict(calls=0, w=VERSION)\ndef f(p):\n S['calls'] += 1\n return S['w'] * ({RARE})",
        f"C = dict()\ndef f(p): return C.setdefault(str(p), VERSION if {RARE} else 0)",
        f"def f(p): return f.w if {RARE} else 0\nf.w = VERSION",
        f"A, B = [5], [6]\nW = (A, B)[VERSION - 1]\ndef f(p): return A and B and W[0] * ({RARE})",
        f"Path('w.txt').write_text('VERSION')\nW = Path('w.txt')\n"
        f"def f(p): return int(W.read_text()) if {RARE} else 0",
        "def f(p):\n with open('seen.txt', 'a') as file: print(p, file=file)\n return VERSION",
        "import os\nos.environ['W'] = 'VERSION'\ndef f(p): return int(os.getenv('W'))",
        "import random\ndef f(p): return random.randrange(VERSION + 5)",
    ],
)
def test_a_run_is_continued_with_the_same_function_and_no_other(source):
    function = defined(source.replace("VERSION", "1"))
    play(function, 2)
    play(function, 4)
    assert (
        play(defined("\n# Moved down.\n" + source.replace("VERSION", "1")), 6).summary["games"] == 6
    )
    before = Path("run/games.csv").read_text()
    with pytest.raises(ValueError, match=r"different run.*force=True"):
        play(defined(source.replace("VERSION", "2")), 8)
    assert Path("run/games.csv").read_text() == before


def test_weights_that_change_in_place_make_another_version():
    weights = np.arange(72)
    engine = Engine("alphabeta:depth=1", batch_heuristic=lambda x: x.reshape(-1, 72) @ weights)
    pentago.selfplay([engine, "random"], games=2, out="run")
    weights[5] += 1
    with pytest.raises(ValueError, match="different run"):
        pentago.selfplay([engine, "random"], games=4, out="run")
    assert (
        pentago.selfplay([engine, "random"], games=4, out="run", force=True).summary["games"] == 4
    )


def test_a_player_has_versions_too():
    source = "class f:\n def choose(self, p): return p.legal_moves()[VERSION]"
    for version, games in (("0", 2), ("0", 4)):
        pentago.selfplay(
            [defined(source.replace("VERSION", version)), Dice()], games=games, out="r"
        )
    with pytest.raises(ValueError, match="different run"):
        pentago.selfplay([defined(source.replace("VERSION", "-1")), Dice()], games=6, out="r")


@pytest.mark.parametrize(
    "choice",
    [
        "int(Path('choice.txt').read_text())",
        "int((Path(__file__).parent / 'beside.txt').read_text())",
        "imported()",
    ],
)
def test_a_players_version_covers_what_it_reads_or_imports_during_a_game(command, choice):
    Path("bot").mkdir()
    Path("bot/mine.py").write_text(
        "from pathlib import Path\n"
        "def imported():\n"
        "    from settings import CHOICE\n"
        "    return CHOICE\n"
        "class Player:\n"
        "    def choose(self, p):\n"
        "        with open('moves.log', 'a') as log: print(p, file=log)\n"
        f"        return p.legal_moves()[{choice}]\n"
    )

    def match(version, games):
        Path("choice.txt").write_text(version)
        Path("bot/beside.txt").write_text(version)
        Path("bot/settings.py").write_text(f"CHOICE = {version}")
        engines = "--engine python:player=bot/mine.py --engine random".split()
        return command("selfplay", *engines, "--games", games, "--out", "run")

    assert match("0", 2).returncode == match("0", 4).returncode == 0
    assert "different run" in match("-1", 6).stderr


def test_a_function_with_a_seeded_generator_plays_the_same_games():
    source = "import random\nR = random.Random(1)\ndef f(p): return R.randrange(99)"
    first, *others = (games_of(play(defined(source), 2, force=True)) for _ in range(4))
    assert all(first.equals(other) for other in others)


def test_shards_from_other_processes_are_merged(command):
    Path("study.py").write_text(
        "import sys, pentago\n"
        "def f(p): return int(p[1, 1] in {'w', 'W', 'white'})\n"
        "engine = pentago.Engine('alphabeta', heuristic=f)\n"
        "n = sys.argv[1]\n"
        "pentago.measure([engine], depths=1, positions='middle', shard=n + '/2', out='s' + n)\n"
    )
    for shard in "12":
        subprocess.run([sys.executable, "study.py", shard], check=True)
    assert command("merge", "s1", "s2", "--out", "all").returncode == 0
    assert len(pentago.Run("all").to_pandas()) == 5
    again = command("measure", "all/run.toml")
    assert again.returncode == 1 and "pentago.measure" in again.stderr


def test_a_stored_run_opens_without_its_code(command):
    shutil.copytree(Path(__file__).parents[1] / "formats/v1-python", "run")
    run = pentago.Run("run")
    assert [engine["name"] for engine in run.summary["engines"]] == ["object", "file"]
    moves = run.to_pandas("moves")
    planes = [pentago.Position(text).planes() for text in moves["position"]]
    assert (pentago.game_data(run).planes == planes).all() and moves["score"].notna().all()


FILE = """
from weights import CENTRE

def evaluate(position):
    print("thinking")
    return CENTRE * (position[1, 1] == position.side_to_move)
"""


def test_the_command_takes_a_heuristic_from_a_file(command):
    Path("mine.py").write_text("\ufeff" + FILE, encoding="utf-8", newline="\r\n")
    Path("weights.py").write_text("CENTRE = -5")
    spec = "alphabeta:depth=1,heuristic=mine.py"
    found = command.json("analyze", "--position", "1/5 2L", "--engine", spec)
    assert found["value"] == 5 == Engine(spec).search("1/5 2L").value

    def match(games, *words):
        return command("selfplay", *words, "--games", games, "--out", "run")

    engines = ["--engine", spec, "--engine", "random"]
    assert match(2, *engines).returncode == match(4, "run/run.toml").returncode == 0
    assert json.loads(Path("run/summary.json").read_text())["games"] == 4
    Path("weights.py").write_text("CENTRE = 500")
    changed = match(6, *engines)
    assert changed.returncode == 1 and "different run" in changed.stderr


@pytest.mark.parametrize(
    "text",
    [
        "import helper\ndef evaluate(p): return helper.V",
        "def evaluate(p):\n from helper import V\n return V",
    ],
)
def test_each_file_gets_the_modules_beside_it(text):
    for version in "12":
        Path(version).mkdir()
        Path(version, "mine.py").write_text(text)
        Path(version, "helper.py").write_text("import pentago, random\nfrom inner import V")
        Path(version, "inner.py").write_text(f"V = {version}")
        Path(version, "pentago.py").write_text("1 / 0")
    engines = [Engine(f"minimax:depth=1,heuristic={version}/mine.py") for version in "12"]
    assert [engine.search(MIDDLE).value for engine in engines] == [-1, -2]


def test_no_file_gets_another_folders_package():
    for version in "12":
        Path(version, "parts").mkdir(parents=True)
        Path(version, "parts/w.py").write_text(f"V = {version}")
        Path(version, "mine.py").write_text("from parts.w import V\ndef evaluate(p): return V")
    assert Engine("minimax:depth=1,heuristic=1/mine.py").search(MIDDLE).value == -1
    with pytest.raises(ImportError, match="parts"):
        Engine("minimax:depth=1,heuristic=2/mine.py")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("def evaluate(position):\n    return 1 / 0", 'mine.py", line 2, in evaluate'),
        ("def evaluate(position)\n", "SyntaxError"),
        ("def other(position): return 0", "must define evaluate"),
        ("def evaluate(position): pass", "None"),
    ],
)
def test_the_command_shows_what_is_wrong_with_a_file(command, text, shown):
    Path("mine.py").write_text(text)
    for words in (["analyze", "--position", "start"], ["selfplay"], ["trace"]):
        failed = command(*words, "--engine", "alphabeta:depth=1,heuristic=mine.py")
        assert failed.returncode == 1 and shown in failed.stderr and "panic" not in failed.stderr


def test_the_command_takes_batches_networks_and_players_from_files(command):
    Path("all.py").write_text(
        "import numpy as np\n"
        "def evaluate_batch(planes): return np.full(len(planes), 3)\n"
        "def predict(planes): return np.ones((len(planes), 288)), np.zeros(len(planes))\n"
        "class Player:\n"
        "    def choose(self, position): return 287\n"
    )

    def analyze(spec):
        return command.json("analyze", "--position", "start", "--engine", spec)

    assert analyze("minimax:depth=1,heuristic=all.py")["value"] == -3
    assert analyze("mcts:network=all.py")["nodes_visited"] == 800
    assert analyze("python:player=all.py")["best_move"] == "4/9 3R"


def test_the_command_has_its_exit_statuses(command):
    assert command("--version").stdout == f"pentago {pentago.__version__}\n"
    assert command("no-such-command").returncode == 2
    assert command("verify", "gone.txt").returncode == 1


def test_a_wrong_run_is_an_exception_and_no_exit():
    with pytest.raises(ValueError, match="even"):
        pentago.selfplay(["random"], games=3)
    with pytest.raises(ValueError, match="colour"):
        pentago.selfplay(["random"], colour="w")
    with pytest.raises(ValueError, match="empty"):
        pentago.selfplay([])
    with pytest.raises(TypeError, match="list"):
        pentago.measure("minimax")
    with pytest.raises(FileNotFoundError):
        pentago.game_data("gone.csv")
