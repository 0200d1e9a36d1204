import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pyspiel
import pytest
from samples import MIDDLE, WIN_IN_1, random_game

import pentago
from pentago import Move, Position


def test_a_position_is_a_value():
    position = Position().play("3/8 1R").play("2/4 3R")
    assert str(position) == "....../...b../....../....../w...../...... w"
    assert (position.side_to_move, position.result, position.stone_count) == ("w", None, 2)
    assert (position[4, 0], position[1, 3], position[0, 0]) == ("w", "b", None)
    same = [Position(str(position)), Position("3/8 1R; 2/4 3R"), Position(position.draw() + "\nw")]
    same += [pickle.loads(pickle.dumps(position)), copy.deepcopy(position), eval(repr(position))]
    assert {*same, Position.from_planes(position.planes())} == {position} != {Position()}
    with pytest.raises(AttributeError):
        position.side_to_move = "b"


def test_a_move_is_its_text_and_has_its_action():
    move = Move(10)
    assert (move, move.action, move.cell, move.twist) == ("1/2 2L", 10, (0, 1), "2L")
    assert pickle.loads(pickle.dumps(move)) is move is Move("1/2, 2l")
    assert sorted(move.action for move in Position().legal_moves()) == list(range(288))
    assert len({Position().play(given) for given in (move, "1/2 2L", 10, np.int16(10))}) == 1


def test_a_placement_that_wins_is_one_move_and_eight_actions():
    assert [move for move in WIN_IN_1.legal_moves() if move.cell == (0, 4)] == ["2/2"]
    assert {WIN_IN_1.play(action) for action in range(32, 40)} == {WIN_IN_1.play("2/2")}
    over = WIN_IN_1.play("2/2")
    assert (over.result, over.legal_moves(), over.legal_actions()) == ("w", [], [])
    assert not over.action_mask().any()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: MIDDLE.play("1/2 1L"), ValueError, "taken"),
        (lambda: MIDDLE.play("1/1"), ValueError, "twist"),
        (lambda: MIDDLE.play("5/1 1L"), ValueError, "block 5"),
        (lambda: MIDDLE.play(288), ValueError, "288"),
        (lambda: MIDDLE.play(-1), ValueError, "-1"),
        (lambda: MIDDLE.play(10**30), ValueError, "287"),
        (lambda: MIDDLE.play(1.5), TypeError, "1.5"),
        (lambda: WIN_IN_1.play("2/2").play(100), ValueError, "over"),
        (lambda: MIDDLE[6, 0], IndexError, "6"),
        (lambda: MIDDLE[0, -1], IndexError, "-1"),
        (lambda: Position("www"), ValueError, "36 cells"),
        (lambda: Position(3), TypeError, "3"),
        (lambda: Position.from_planes(np.ones((6, 6, 2))), ValueError, r"planes\[0, 0\]"),
        (lambda: Position.from_planes(np.zeros((2, 6, 6))), ValueError, r"\(2, 6, 6\)"),
        (lambda: pentago.perft(MIDDLE, 300), ValueError, "300"),
    ],
)
def test_a_wrong_call_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_planes_have_the_movers_stones_first():
    for position, _ in random_game(1):
        board, planes = np.array([list(row) for row in position.rows]), position.planes()
        assert planes.dtype == np.int8
        assert (planes[..., 0] == (board == position.side_to_move)).all()
        assert (planes.sum(axis=2) == (board != ".")).all()
        assert np.flatnonzero(position.action_mask()).tolist() == position.legal_actions()


def test_random_games_agree_with_open_spiel():
    game, chance, results, placements = pyspiel.load_game("pentago"), random.Random(1), set(), 0
    for _ in range(1000):
        state, position = game.new_initial_state(), Position()
        while position.result is None:
            assert position.legal_actions() == state.legal_actions()
            action = chance.choice(state.legal_actions())
            is_placement = Move(action) not in set(position.legal_moves())
            position = position.play(action)
            state.apply_action(action)
            # OpenSpiel looks for five only after the twist.
            if is_placement:
                placements += 1
                break
            theirs = np.reshape(state.observation_tensor(0), (3, 6, 6))
            white = 0 if position.side_to_move == "w" else 1
            assert (position.planes()[..., [white, 1 - white]] == np.dstack(theirs[:2])).all()
            assert state.is_terminal() == (position.result is not None)
        else:
            assert state.returns()[0] == {"w": 1, "tie": 0, "b": -1}[position.result]
            results.add(position.result)
    assert results == {"w", "b", "tie"} and 0 < placements < 750


def test_perft_counts_what_the_moves_lead_to():
    assert pentago.perft(Position(), 2) == 80_640
    below = (WIN_IN_1.play(move) for move in WIN_IN_1.legal_moves())
    assert pentago.perft(WIN_IN_1, 2) == sum(len(child.legal_moves()) or 1 for child in below)


def test_a_board_draws_its_stones():
    picture = ElementTree.fromstring(MIDDLE._repr_svg_())
    assert len(picture.findall("{*}circle")) == MIDDLE.stone_count
