import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from samples import LATE, WIN_IN_1, random_game

import pentago
from pentago import Position


def test_games_step_as_positions_do():
    games, rng = pentago.Games(50), np.random.default_rng(1)
    (planes, masks), positions, seen = games.reset(), [Position()] * 50, set()
    for _ in range(400):
        actions = (rng.random(masks.shape) + masks).argmax(axis=1)
        earlier, copied = planes, planes.copy()
        planes, masks, rewards, done = games.step(actions)
        assert (earlier == copied).all()
        for index, before in enumerate(positions):
            after = before.play(actions[index])
            reward = {None: 0, "tie": 0, before.side_to_move: 1}.get(after.result, -1)
            assert (rewards[index], done[index]) == (reward, after.result is not None)
            positions[index] = Position() if done[index] else after
            seen.add((reward, after.result is not None))
        assert games.positions == positions
        assert (planes == [position.planes() for position in positions]).all()
        assert (masks == [position.action_mask() for position in positions]).all()
    assert seen == {(0, False), (0, True), (1, True), (-1, True)}


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([100, 56], ValueError, "game 1.*taken"),
        ([100, 288], ValueError, "288"),
        ([100, -1], ValueError, "-1"),
        ([100], ValueError, r"\(2,\)"),
        ([[100, 100]], ValueError, r"\(1, 2\)"),
        ([100.5, 100], TypeError, "float"),
    ],
)
def test_a_wrong_step_changes_no_board(actions, error, cause):
    games = pentago.Games(2)
    games.step(np.array([56, 0, 56], np.uint16)[::2])
    before = games.positions
    with pytest.raises(error, match=cause):
        games.step(actions)
    assert games.positions == before


@pytest.mark.parametrize("count", [0, -1, 10**12, 10**30])
def test_there_is_a_limit_to_the_games(count):
    with pytest.raises(ValueError, match=str(count)):
        pentago.Games(count)


# They warn of what PettingZoo's own board games are excused by name, such as an empty board.
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_environment_passes_pettingzoos_tests():
    api_test(pentago.env(), num_cycles=200)
    seed_test(pentago.env)


def test_the_environment_rewards_the_winner_and_refuses_an_illegal_action():
    env = pentago.env(render_mode="ansi")
    env.reset(options={"position": WIN_IN_1})
    assert (env.observe("player_1")["observation"][1, :4, 0] == 1).all()
    with pytest.raises(ValueError, match="taken"):
        env.step(0)
    env.step(32)
    rewards = {}
    for agent in env.agent_iter():
        rewards[agent] = env.last()[1]
        env.step(None)
    assert rewards == {"player_0": 1, "player_1": -1} and "w w w | w w ." in env.render()


def test_symmetries_carry_moves_with_their_boards():
    positions, actions = zip(*random_game(3), strict=True)
    planes = [position.planes() for position in positions]
    after = [one.play(action).planes() for one, action in zip(positions, actions, strict=True)]
    images, moved = pentago.with_symmetries(planes, actions)
    played = [Position.from_planes(a).play(b).planes() for a, b in zip(images, moved, strict=True)]
    assert (played == pentago.with_symmetries(after, actions)[0]).all()
    assert (images[: len(planes)] == planes).all()
    assert len({image.tobytes() for image in images[len(planes) - 1 :: len(planes)]}) == 8
    assert (pentago.with_symmetries(planes, np.eye(288)[list(actions)])[1].argmax(1) == moved).all()
    with pytest.raises(ValueError, match="287"):
        pentago.with_symmetries(planes, [-1] * len(planes))


def test_a_runs_games_become_arrays():
    run = pentago.selfplay(["random", "level:2"], games=10, log_moves=True)
    moves, data = run.to_pandas("moves"), pentago.game_data(run)
    positions = [Position(text) for text in moves["position"]]
    assert (data.planes == [position.planes() for position in positions]).all()
    assert data.actions.tolist() == [pentago.Move(text).action for text in moves["move"]]
    assert data.games.tolist() == moves["game"].tolist()
    for position, winner, result in zip(positions, moves["result"], data.results, strict=True):
        assert result == {"tie": 0, position.side_to_move: 1}.get(winner, -1)
    eightfold = pentago.game_data(run.folder / "games.csv", symmetries=True)
    assert {len(column) for column in eightfold} == {8 * len(moves)}


def test_solved_positions_have_exact_values():
    data = pentago.solved_data(4, stones=[25, 26], symmetries=True)
    assert data.planes.shape == (32, 6, 6, 2)
    for planes, value, action_values in list(zip(*data, strict=True))[::5]:
        position = Position.from_planes(planes)
        assert ["tie", "win", "loss"][value] == pentago.solve(position).value
        assert (np.isnan(action_values) != position.action_mask()).all()
        assert np.nanmax(action_values) == value
        worst = np.nanargmin(action_values)
        reply = pentago.solve(position.play(worst)).value
        assert ["tie", "loss", "win"][int(action_values[worst])] == reply
    assert len(pentago.solved_data([LATE, WIN_IN_1.play("2/2")]).values) == 1
