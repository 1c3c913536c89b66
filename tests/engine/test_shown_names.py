"""A deck's own names for its cards, in everything that is said."""

import re

import pytest

from engine import Card, Phrase
from engine.words import LANGUAGES, LITERAL_ASTERISK, catalogue, say

NAMES = tuple((card, f"N{number}") for number, card in enumerate(Card))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_calls_a_renamed_card_by_its_old_name(language):
    old = re.compile("|".join([*(say(f"name.{card}", language) for card in Card), "Girl", "女孩"]))
    for key, forms in catalogue().items():
        details = dict.fromkeys(re.findall(r"{(\w+)}", forms[language]), Card.GIRL)
        if not re.search(r"{\w+[^\w}]", forms[language]):
            assert not old.search(Phrase(key, **details).say(language, NAMES)), key


def test_two_cards_can_trade_names():
    traded = ((Card.SEER, "Guard"), (Card.GUARD, "Seer"))
    said = Phrase("illegal.apart", one=Card.SEER, other=Card.GUARD).say("en", traded)
    assert said == say("illegal.apart", "en", one=Card.GUARD, other=Card.SEER)


def test_a_name_is_plain_text_and_a_players_own_words_are_left_alone():
    names = ((Card.BARTENDER, "{0} *x* \\1"),)
    said = Phrase("illegal.serve_self").say("en", names)
    assert "*" not in said
    assert said.replace(LITERAL_ASTERISK, "*") == "The marker cannot go on the {0} *x* \\1."
    assert Phrase("plain", text="Bartender").say("en", names) == "Bartender"
