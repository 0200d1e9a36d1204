"""AlphaZero in small, with numpy alone. A network learns from its own games, and then plays its
untrained self.

    python alphazero.py --rounds 12

Our tree search asks the network for priors and values. What the search then finds is better than
what the network said, so its visit counts and the results of its games are what the network learns.
"""

import argparse
import copy
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import pentago

Array: TypeAlias = NDArray[Any]

HIDDEN = 128
GAMES_PER_ROUND = 100
SEARCH = "mcts:nodes=200,batch=16,solver=on"
# For this many plies, self-play draws its moves by their visits, so that the games differ.
DRAWN_PLIES = 6
REMEMBERED_ROUNDS = 4
STEPS_PER_ROUND = 200
BATCH = 256
LEARNING_RATE = 0.003


class Network:
    """One hidden layer, and an output for each of the 288 actions and for the value."""

    def __init__(self, rng: np.random.Generator) -> None:
        shapes = [(72, HIDDEN), (HIDDEN,), (HIDDEN, 289), (289,)]
        scales = [0.2, 0, 0.01, 0]
        self.weights: list[Array] = [
            (scale * rng.standard_normal(shape)).astype(np.float32)
            for shape, scale in zip(shapes, scales, strict=True)
        ]

    def forward(self, planes: Array) -> tuple[Array, Array, Array, Array]:
        """The inputs, the hidden layer, the priors and the values."""
        first, first_bias, second, second_bias = self.weights
        inputs = planes.reshape(-1, 72).astype(np.float32)
        hidden = np.maximum(inputs @ first + first_bias, 0)
        outputs = hidden @ second + second_bias
        odds = np.exp(outputs[:, :288] - outputs[:, :288].max(axis=1, keepdims=True))
        return inputs, hidden, odds / odds.sum(axis=1, keepdims=True), np.tanh(outputs[:, 288])

    def __call__(self, planes: Array) -> tuple[Array, Array]:
        return self.forward(planes)[2:]

    def gradients(self, planes: Array, policies: Array, results: Array) -> list[Array]:
        """Of the priors' cross-entropy plus the values' squared error."""
        inputs, hidden, priors, values = self.forward(planes)
        at_value = 2 * (values - results) * (1 - values**2)
        at_outputs = np.column_stack([priors - policies, at_value]) / len(planes)
        at_hidden = at_outputs @ self.weights[2].T * (hidden > 0)
        return [inputs.T @ at_hidden, at_hidden.sum(0), hidden.T @ at_outputs, at_outputs.sum(0)]


def play_games(network: Network, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Each position of some games, the search's policy there, and the result for its mover."""
    engine = pentago.Engine(SEARCH, network=network, noise=0.25)
    planes, policies, results = [], [], []
    for _ in range(GAMES_PER_ROUND):
        position, movers = pentago.Position(), []
        while position.result is None:
            found = engine.search(position, seed=int(rng.integers(1 << 32)))
            assert found.visits is not None
            policy = found.visits / found.visits.sum()
            if found.value == "win":
                # The search ended at its proof, before the visits could follow.
                policy = np.arange(288) == found.best_move.action
            planes.append(position.planes())
            policies.append(policy)
            movers.append(position.side_to_move)
            is_drawn = position.stone_count < DRAWN_PLIES
            position = position.play(rng.choice(288, p=policy) if is_drawn else found.best_move)
        winner = position.result
        results += [0 if winner == "tie" else 1 if mover == winner else -1 for mover in movers]
    images = pentago.with_symmetries(planes, np.array(policies, np.float32))
    return *images, np.tile(np.array(results, np.float32), 8)


def train(network: Network, rounds: list[tuple[Array, ...]], rng: np.random.Generator) -> None:
    """Takes some steps of Adam on the games of these rounds."""
    data = [np.concatenate(column) for column in zip(*rounds, strict=True)]
    means, squares = ([np.zeros_like(part) for part in network.weights] for _ in range(2))
    for step in range(1, STEPS_PER_ROUND + 1):
        rows = rng.integers(len(data[0]), size=BATCH)
        gradients = network.gradients(*(column[rows] for column in data))
        rate = LEARNING_RATE * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for part, gradient, mean, square in zip(
            network.weights, gradients, means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            part -= rate * mean / (np.sqrt(square) + 1e-8)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a network by self-play, and rate it.")
    parser.add_argument("--rounds", type=int, default=12, help="of self-play and training")
    parser.add_argument("--games", type=int, default=200, help="of the final match")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", help="the folder of the match (default: a new one in results/)")
    arguments = parser.parse_args()

    rng = np.random.default_rng(arguments.seed)
    network = Network(rng)
    untrained = copy.deepcopy(network)
    rounds: list[tuple[Array, ...]] = []
    for number in range(1, arguments.rounds + 1):
        planes, _, results = games = play_games(network, rng)
        error = np.mean((network(planes)[1] - results) ** 2)
        print(f"Round {number}: the value's squared error on new games is {error:.3f}", flush=True)
        rounds = [*rounds, games][-REMEMBERED_ROUNDS:]
        train(network, rounds, rng)

    engines = [
        pentago.Engine(SEARCH, network=network, name="trained"),
        pentago.Engine(SEARCH, network=untrained, name="untrained"),
    ]
    run = pentago.selfplay(engines, games=arguments.games, out=arguments.out)
    print(f"\n{run}\n\nThe report is {run.folder / 'report.html'}")


if __name__ == "__main__":
    main()
