"""An ability as words that a person can type: its effect, and then its options in any order."""

from collections.abc import Sequence

from engine.rules.abilities.ability import Ability, Unfit
from engine.rules.abilities.parts import Effect, Lines, Omen, Part, Place, Spreads, Topic, Value

EFFECTS = {
    "none": Effect.NONE,
    "ask": Effect.ASK,
    "kill": Effect.KILL,
    "shield": Effect.SHIELD,
    "revive": Effect.REVIVE,
    "move-omen": Effect.OMEN,
    "swap": Effect.SWAP,
    "move-marker": Effect.MARKER,
    "take-pipe": Effect.PIPE,
    "take-badge": Effect.BADGE,
}
OPTIONS: dict[str, tuple[Part, Value]] = {
    "wolf-adjacent": (Part.TOPIC, Topic.NEIGHBOURS),
    "wolf-touching": (Part.TOPIC, Topic.TOUCHING),
    "wolf-reaching": (Part.TOPIC, Topic.ATTACKERS),
    "is-wolf": (Part.TOPIC, Topic.WOLF),
    "wolf-in-line": (Part.TOPIC, Topic.LINE),
    "rows-only": (Part.LINES, Lines.ROWS),
    "columns-only": (Part.LINES, Lines.COLUMNS),
    "shift-only": (Part.SPREADS, Spreads.SHIFT),
    "copy-only": (Part.SPREADS, Spreads.COPY),
    "neighbours": (Part.NEIGHBOURS, True),
    "another": (Part.PLACE, Place.ANOTHER),
    "adjacent": (Part.PLACE, Place.ADJACENT),
    "itself-or-adjacent": (Part.PLACE, Place.NEAR),
    "itself": (Part.PLACE, Place.ITSELF),
    "omen": (Part.OMEN, Omen.BEARS),
    "no-omen": (Part.OMEN, Omen.BEARS_NONE),
    "omen-colour": (Part.OMEN_COLOUR, True),
    "in-reach": (Part.IN_REACH, True),
    "named-answers": (Part.ASKS_TARGET, True),
    "bars-vote": (Part.BARS_VOTE, True),
    "dies-too": (Part.DIES_TOO, True),
    "this-turn": (Part.THIS_TURN, True),
    "then-marker": (Part.SERVES, True),
    "costs-action": (Part.COSTS_ACTION, True),
    "quorum": (Part.QUORUM, True),
}


def compose(words: Sequence[str]) -> Ability:
    """The ability that begins with one of `EFFECTS`. Raises `Unfit`.

    >>> spell_out(compose(["kill", "in-reach", "omen"]))
    'kill omen in-reach'
    """
    effect, given = EFFECTS[words[0]], dict[Part, str]()
    for word in words[1:]:
        if effect is Effect.OMEN and word == "no-omen":
            continue  # Implied.
        if word not in OPTIONS:
            raise Unfit("unfit.unknown", word=word[:40], allowed=", ".join(OPTIONS))
        if (first := given.setdefault(OPTIONS[word][0], word)) != word:
            raise Unfit("unfit.both", one=first, other=word)
    if (effect is Effect.ASK) != (Part.TOPIC in given):
        topics = ", ".join(word for word, (part, _) in OPTIONS.items() if part is Part.TOPIC)
        raise Unfit("unfit.question", allowed=topics)
    return Ability.of({Part.EFFECT: effect} | dict(OPTIONS[word] for word in given.values()))


def spell_out(ability: Ability) -> str:
    """The words that `compose` reads."""
    parts = [*ability.stated, *[Part.TOPIC] * ability.asks]
    effect = next(word for word, each in EFFECTS.items() if each is ability.effect)
    options = (
        w for w, (part, value) in OPTIONS.items() if part in parts and ability[part] == value
    )
    return " ".join((effect, *options))
