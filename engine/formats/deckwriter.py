"""Writes a deck into the text of a deck file, and leaves all else in it as it was."""

from collections.abc import MutableMapping
from typing import Any

from engine.formats.abilitytext import write_ability
from engine.formats.deckfile import SYNONYMS, VERSION, face_words, meaning, read_deck
from engine.formats.decktext import as_toml
from engine.pieces import Card
from engine.problems import Unreadable
from engine.rules.abilities.notation import EFFECTS
from engine.rules.deck import RULE_RANGES, Deck

_IN_CHINESE = {word: other for other, word in reversed(SYNONYMS.items()) if not other.isascii()}


def write_deck(deck: Deck, text: str) -> str:
    """`text`, a deck file, changed only where its deck differs from this one.

    Raises `Unreadable` if the text is no deck, or would grow beyond the limit.
    """
    import tomlkit.exceptions  # Slow to import, and not needed for the first frame.

    old = read_deck(text)
    try:
        document = tomlkit.parse(as_toml(text))
    except tomlkit.exceptions.TOMLKitError:
        raise Unreadable("deck.not_editable") from None
    for card in Card:
        before = face_words(card, old[card])
        for field, value in face_words(card, deck[card]).items():
            if value != before[field]:
                word = write_ability(card, deck[card].ability) if field == "ability" else value
                _put(document[_key(document, card)], field, word)
    for rule in RULE_RANGES:
        if (number := getattr(deck.rules, rule)) != getattr(old.rules, rule):
            rules = document.setdefault(_key(document, "rules"), tomlkit.table())
            rules[_key(rules, rule)] = number
    if deck != old:
        document[_key(document, "version")] = VERSION
    written = document.as_string()
    if read_deck(written) != deck:
        raise Unreadable("deck.not_editable")
    return written.replace("\n", "\r\n") if "\r\n" in text else written


def _key(table: MutableMapping[str, Any], word: str) -> str:
    """How this file spells a key."""
    return next((key for key in table if meaning(key) == word), word)


def _put(table: Any, field: str, value: str) -> None:
    import tomlkit

    key = _key(table, field)
    if field == "ability" and key not in table and value.partition(" ")[0] not in EFFECTS:
        table["reading"] = value
    elif field not in ("colour", "reach"):
        table[key] = value
    elif "/" in value:
        rows = "".join(" ".join(row) + "\n" for row in value.split("/"))
        table[key] = tomlkit.value(f'"""\n{rows}"""')
    else:
        in_chinese = str(table.get(key)) in SYNONYMS
        table[key] = _IN_CHINESE.get(value, value) if in_chinese else value
