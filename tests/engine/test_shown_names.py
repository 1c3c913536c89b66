"""A deck's own names for its cards, in everything that is said."""

import re

import pytest

from engine import Card, Phrase
from engine.words import LANGUAGES, LITERAL_ASTERISK, catalogue, say

# These tell what the rulebook says of its own cards, whatever the deck.
OF_THE_BOOK = r"name\.\w+|card\.\w+\.book|rules\.sources\..*|rules\.goal\.alpha\.book"


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_spells_out_a_card_s_name(language):
    old = re.compile("|".join([*(say(f"name.{card}", language) for card in Card), "Girl", "女孩"]))
    texts = {key: forms[language] for key, forms in catalogue().items()}
    naming = [key for key, text in texts.items() if old.search(text)]
    assert [key for key in naming if not re.fullmatch(OF_THE_BOOK, key)] == []


def test_two_cards_can_trade_names():
    traded = ((Card.SEER, "Guard"), (Card.GUARD, "Seer"))
    said = Phrase("illegal.apart", one=Card.SEER, other=Card.GUARD).say("en", traded)
    assert said == say("illegal.apart", "en", one=Card.GUARD, other=Card.SEER)


def test_a_name_is_plain_text_and_a_players_own_words_are_left_alone():
    names = ((Card.BARTENDER, "{0} *x* \\1"),)
    said = Phrase("illegal.serve_self", user=Card.BARTENDER).say("en", names)
    assert "*" not in said
    assert said.replace(LITERAL_ASTERISK, "*") == "The marker cannot go on the {0} *x* \\1."
    assert Phrase("plain", text="Bartender").say("en", names) == "Bartender"
