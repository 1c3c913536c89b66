"""An ability as records and deck files give it: a reading, `CARD.READING`, or its parts."""

from engine.formats.reading import excerpt
from engine.pieces import Card
from engine.problems import Unreadable
from engine.rules.abilities import READY_MADE, Ability, Unfit
from engine.rules.abilities.notation import EFFECTS, compose, spell_out
from engine.rules.abilities.ready_made import READINGS, classic_ability, ready_made_key
from engine.rules.abilities.wording import ready_made_name
from engine.words import Phrase


def read_ability(card: Card, text: str) -> Ability:
    """The ability that some words give a card. Raises `Unreadable`, with the card and the reason.

    >>> read_ability(Card.SEER, "hunter.tracker") == read_ability(Card.HUNTER, "tracker")
    True
    """
    words = text.lower().replace(",", " ").split()
    if not words:
        return classic_ability(card)
    if words[0] in EFFECTS:
        try:
            return compose(words)
        except Unfit as problem:
            raise Unreadable("deck.unfit", card=card, cause=problem.phrase) from None
    name = " ".join(words)
    for key, ability in READY_MADE.items():
        owner, reading = key.split(".")
        if name == key or (owner == card and name in (reading, ready_made_name(key).say("zh"))):
            return ability
    raise Unreadable(
        "deck.reading",
        card=card,
        fault=Phrase("deck.not_allowed", word=excerpt(name)),
        allowed=", ".join(READY_MADE if "." in name else READINGS[card]),
        effects=", ".join(EFFECTS),
    )


def write_ability(card: Card, ability: Ability) -> str:
    """The shortest words that `read_ability` reads, short of none."""
    key = ready_made_key(ability)
    return key.removeprefix(f"{card}.") if key else spell_out(ability)


def version_for(card: Card, text: str) -> int:
    """The first version of the record format that has these words for a card's ability."""
    if len(words := text.split()) > 1 or "." in text or (words and words[0] in EFFECTS):
        return 3
    return 1 if read_ability(card, text) == classic_ability(card) else 2
