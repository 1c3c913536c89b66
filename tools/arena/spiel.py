"""The game as OpenSpiel sees it, to check the endgame solver. Needs `open_spiel`.

Each word of an action is one OpenSpiel action, so that 630 votes need no numbers of their own.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import pyspiel

from engine import PAIRS, Action, Card, Game, Line, Phase, PublicGame, Seat, Spread, Verb
from engine.rules.table import round_of

SEATS = (Seat.ALPHA, Seat.INVESTIGATOR)
WORDS = (*Verb, *Card, *Spread, *Line)
Words = tuple[int, ...]

_WORDS_A_ROUND = 45
_NUMBER = {str(word): number for number, word in enumerate(WORDS)}
_TYPE = pyspiel.GameType(
    short_name="werewolf_village",
    long_name="Werewolf Village",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)


def spell(action: Action) -> Words:
    return tuple(_NUMBER[word] for word in str(action).split() if word != "by")


@dataclass(frozen=True)
class Node:
    """A game, and the words said so far: those of finished actions, then those of the next."""

    game: Game
    past: Words = ()
    said: Words = ()
    narrowed: dict[Words, Action] | None = None

    def __deepcopy__(self, _: object) -> Self:
        return self  # OpenSpiel clones by deep copy, and this never changes.

    @cached_property
    def actions(self) -> dict[Words, Action]:
        """The legal actions that start with what has been said."""
        return self.narrowed or {spell(action): action for action in self.game.legal()}

    def then(self, word: int) -> "Node":
        said = (*self.said, word)
        if action := self.actions.get(said):
            return Node(self.game.play(action), self.past + said)
        fitting = {words: a for words, a in self.actions.items() if words[len(self.said)] == word}
        if not fitting:
            raise ValueError(f"no legal action goes on with {WORDS[word]}")
        return Node(self.game, self.past, said, fitting)


class VillageGame(pyspiel.Game):  # type: ignore[misc]
    """The game from `start`, after any draft, with wolves drawn evenly from its suspects.

    It is a draw if it is still running once the kill of night `last_night` has been decided.
    """

    def __init__(self, start: PublicGame, last_night: int) -> None:
        info = pyspiel.GameInfo(
            num_distinct_actions=len(WORDS),
            max_chance_outcomes=len(PAIRS),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_WORDS_A_ROUND * last_night,
        )
        super().__init__(_TYPE, info, {})
        self.start, self.last_night = start, last_night

    def new_initial_state(self) -> "VillageState":
        return VillageState(self)

    def make_py_observer(self, *_: object, **__: object) -> "_Observer":
        return _Observer()


class VillageState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: VillageGame, node: Node | None = None) -> None:
        super().__init__(game)
        self.node, self._last_night = node, game.last_night

    def current_player(self) -> Any:
        if self.node is None:
            return pyspiel.PlayerId.CHANCE
        table = self.node.game.table
        cut = table.phase is Phase.OMEN and round_of(table.turn) >= self._last_night
        return pyspiel.PlayerId.TERMINAL if cut or not table.to_move else SEATS.index(table.to_move)

    def is_terminal(self) -> bool:
        return bool(self.current_player() == pyspiel.PlayerId.TERMINAL)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        suspects = self.get_game().start.suspects
        return [(PAIRS.index(wolves), 1 / len(suspects)) for wolves in suspects]

    def returns(self) -> list[float]:
        outcome = self.node.game.outcome if self.node else None
        return [(1.0 if outcome.winner is seat else -1.0) if outcome else 0.0 for seat in SEATS]

    def _legal_actions(self, _: int) -> list[int]:
        node = self.node
        return sorted({words[len(node.said)] for words in node.actions}) if node else []

    def _apply_action(self, action: int) -> None:
        if self.node:
            self.node = self.node.then(action)
        else:
            self.node = Node(Game(self.get_game().start, PAIRS[action]))

    def _action_to_string(self, player: int, action: int) -> str:
        return " ".join(PAIRS[action]) if player == pyspiel.PlayerId.CHANCE else str(WORDS[action])

    def __str__(self) -> str:
        return _Observer().string_from(self, 0)


class _Observer:
    def __init__(self) -> None:
        self.tensor = None
        self.dict: dict[str, object] = {}

    def set_from(self, state: VillageState, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: VillageState, player: int) -> str:
        if state.node is None:
            return ""
        secret = state.node.game.wolves if SEATS[player] is Seat.ALPHA else ()
        return " ".join((*secret, ":", *(WORDS[w] for w in state.node.past + state.node.said)))
