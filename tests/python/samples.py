"""Positions and functions that several tests use."""

import random

import numpy as np

import pentago

MIDDLE = pentago.Position(".w..../...b../..w.b./.b..w./...wb./...... w")
LATE = pentago.Position("wb..bb/..b.ww/bwwwwb/b.wbbw/b.w.bw/.w.bw. b")
WIN_IN_3 = pentago.Position(".w..../.w..../....../...wb./..w.../b..bb. b")
WIN_IN_1 = pentago.Position("wwww../bbbb../....../....../....../...... w")

ON_LINE = np.array([[divmod(cell, 6) in line for line in pentago.LINES] for cell in range(36)], int)


def lines_at_once(planes):
    """The built-in heuristic `lines`."""
    own, other = (planes[..., side].reshape(-1, 36) @ ON_LINE for side in (0, 1))
    return (2**own * (own > 0) * (other == 0) - 2**other * (other > 0) * (own == 0)).sum(axis=1)


def lines(position):
    return lines_at_once(position.planes()[None])[0]


def uniform(planes):
    return np.ones((len(planes), 288)), np.zeros(len(planes))


def random_game(seed):
    """Each position with the action that is played in it."""
    chance, position = random.Random(seed), pentago.Position()
    while position.result is None:
        action = chance.choice(position.legal_actions())
        yield position, action
        position = position.play(action)


def counts(found):
    names = "best_move value line nodes_visited nodes_expanded leaves cutoffs table_hits"
    return [getattr(found, name) for name in names.split()]
