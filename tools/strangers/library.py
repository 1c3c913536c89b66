"""Builds and calls the C++ in this folder, and tells it of decks and games. Needs g++."""

import ctypes
import hashlib
import os
import shutil
import subprocess
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine import Colour, Deck, Line, Phase, PublicGame
from engine.ai.batch import bridge
from engine.ai.batch.legal import kinds_of
from engine.ai.batch.masks import NONE, Floats
from engine.rules.abilities import Effect
from engine.rules.abilities.targets import AnyLine, Group, OneCard, Swap

COMPILER = shutil.which("g++")

_FOLDER = Path(__file__).parent
_FLAGS = "-std=c++20 -O3 -march=native -fno-math-errno -fno-trapping-math -Wno-psabi -shared -fPIC"
_ALIGNMENT = 64
_MOST_CHOICES = 512


@cache
def _library() -> ctypes.CDLL:
    if not COMPILER:
        raise ValueError("the strangers need the compiler g++")
    source = b"".join(path.read_bytes() for path in sorted(_FOLDER.glob("*.[ch]*")))
    built = _FOLDER.parents[1] / "build" / f"strangers-{hashlib.sha256(source).hexdigest()[:12]}.so"
    if not built.exists():
        built.parent.mkdir(exist_ok=True)
        draft = built.with_suffix(f".{os.getpid()}")
        subprocess.run(
            [COMPILER, *_FLAGS.split(), _FOLDER / "library.cpp", "-o", draft], check=True
        )
        draft.replace(built)
    library = ctypes.CDLL(str(built))
    library.self_play.restype = ctypes.c_float
    return library


def call(name: str, *arguments: NDArray[Any] | float) -> Any:
    """Call a function of `library.cpp`."""

    def converted(value: NDArray[Any] | float) -> object:
        if isinstance(value, np.ndarray):
            return ctypes.c_void_p(value.ctypes.data)
        return ctypes.c_float(value) if isinstance(value, float) else value

    return getattr(_library(), name)(*map(converted, arguments))


def blank_weights() -> Floats:
    """Zeros, aligned as the processor's vectors must be."""
    size = call("weight_count")
    room = np.zeros(size + _ALIGNMENT, np.float32)
    return room[-room.ctypes.data % _ALIGNMENT // room.itemsize :][:size]


@lru_cache(maxsize=256)
def compiled_deck(deck: Deck) -> NDArray[np.uint8]:
    """The `Deck` of `rules.h`."""
    tables, numbers = bridge.tables_for(deck), []
    for card, face in enumerate(deck.faces):
        ability, chooses = face.ability, face.ability.chooses
        swap = ability.swap if ability.effect in (Effect.SWAP, Effect.PIPE) else Swap(False)
        conditions = chooses.conditions if isinstance(chooses, OneCard) else swap.each
        numbers += [
            _mask(Colour, face.colours),
            *tables.reach[0, card],
            *tables.nearby[0, card, :NONE],
            sum(1 << kind for kind in kinds_of(ability)),
            (type(None), OneCard, Swap, AnyLine).index(type(chooses)),
            _mask(Line, chooses.lines if isinstance(chooses, AnyLine) else ()),
            _mask(Group, [each.group for each in conditions if each.inside]),
            _mask(Group, [each.group for each in conditions if not each.inside]),
            *(swap.adjacent, swap.with_user, ability.asks_target, ability.bars_vote),
            *(ability.dies_too, ability.this_turn, ability.serves, ability.costs_action),
            ability.quorum,
        ]
    numbers += [deck.rules.deaths, deck.rules.markers, deck.rules.voters]
    compiled = np.zeros(call("deck_size"), np.uint8)
    call("build_deck", np.array(numbers, np.int32), compiled)
    return compiled


def _mask(every: Any, members: Any) -> int:
    return sum(1 << number for number, member in enumerate(every) if member in members)


def record_of(game: PublicGame) -> list[int]:
    """The deal and the choices since, for a game whose draft is over."""
    dealt, *later = (at for at in game.history() if at.table.phase is not Phase.DRAFT)
    record = [bridge.CARDS.index(card) for card in dealt.table.board if card]
    for action in (position.action for position in later if position.action):
        record += [n for choice in bridge.to_choices(action, game.table.deck) for n in choice]
    return record


def legal_choices(deck: Deck, record: list[int]) -> dict[bridge.ChoiceKey, int]:
    """Each choice that the compiled rules offer, with the mask of the pairs that allow it."""
    found, numbers = np.zeros((_MOST_CHOICES, 5), np.int64), np.array(record, np.int32)
    count = call("list_choices", compiled_deck(deck), numbers, len(record), found)
    return {tuple(row[:4]): row[4] for row in found[:count].tolist()}
