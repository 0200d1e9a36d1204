# mypy: no-implicit-reexport
"""Pentago as a PettingZoo environment."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pentago._native import Position

try:
    from pettingzoo import AECEnv  # type: ignore[import-untyped, import-not-found, unused-ignore]
except ModuleNotFoundError as _error:
    raise ImportError("pentago.env() needs PettingZoo: pip install pettingzoo") from _error
from gymnasium import spaces  # type: ignore[import-not-found, unused-ignore]

_AGENTS = {"w": "player_0", "b": "player_1"}


class PentagoEnv(AECEnv):  # type: ignore[misc, type-arg, unused-ignore]
    """A win is worth 1 and a loss -1. An illegal action raises ValueError, and changes nothing.

    `position` is the board, for an `Engine` to search. `reset(options={"position": p})` starts from
    another than the empty one.
    """

    metadata = {  # noqa: RUF012
        "name": "pentago_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS.values())
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(288) for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, Any] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (6, 6, 2), np.int8),
                action_mask=spaces.Box(0, 1, (288,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. It has no chance in it, so the seed makes no difference."""
        position = Position((options or {}).get("position"))
        if position.result is not None:
            raise ValueError(f"the game is over in {position}")
        self.position = position
        self.agents = list(self.possible_agents)
        self.agent_selection = _AGENTS[position.side_to_move]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """The agent's own stones come first. One that is not to move has no legal action."""
        planes, mask = self.position.planes(), self.position.action_mask().view(np.int8)
        if agent != _AGENTS[self.position.side_to_move]:
            planes, mask = planes[..., ::-1].copy(), np.zeros_like(mask)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.position = self.position.play(action)
        self.agent_selection = _AGENTS[self.position.side_to_move]
        if (result := self.position.result) is not None:
            for color, agent in _AGENTS.items():
                self.rewards[agent] = 0 if result == "tie" else 1 if result == color else -1
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position.draw())
        return self.position.draw() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
