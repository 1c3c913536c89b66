"""Texts that a given game may never show, each with its longest details, in its tightest box.

The `start` fixture fails a test in which any text is cut short.
"""

from string import Formatter

import pygame
import pytest

from engine import Card, Phrase, Seat, read_action, standard_deck
from engine.words import catalogue
from game.look.metrics import SMALLEST_TEXT, Metrics
from game.look.text import Style, typeset
from game.table.board import cards
from game.table.layout import layout_for
from game.table.narration import describe
from game.table.panels.promptbar import Bar, draw_bar
from game.ui.buttons import Button

VOTE = read_action("vote girl by bartender cultist hunter medium")
DETAILS = {
    **dict.fromkeys(("card", "one", "asked", "user", "target", "source"), Card.GIRL),
    **dict.fromkeys(("last", "other"), Card.BARTENDER),
    "rest": VOTE.cards[1:],
    "cards": tuple(Card)[1:],
    "wolves": (Card.BARTENDER, Card.GIRL),
    "seat": Seat.INVESTIGATOR,
    "when": cards.when(23),
    "advice": describe(VOTE, standard_deck()),
    "hint": Phrase("aid.verdict_free"),
    "odds": Phrase("risk.pairs", count=36, wins=1, fails=26, loses=10),
    "warning": Phrase("warning.tonight", lost=10, count=36),
    "answer": Phrase("event.said_yes.attackers", card=Card.BARTENDER),
    "why": Phrase("idle.swap"),
}


def phrases(*topics):
    found = [
        Phrase(
            key,
            **{
                name: DETAILS.get(name, 36)
                for _, name, _, _ in Formatter().parse(forms["en"])
                if name
            },
        )
        for key, forms in catalogue().items()
        if key.startswith(topics)
    ]
    assert found
    return found


def buttons(*keys):
    return tuple(Button(key, print) for key in keys)


@pytest.fixture(
    params=[(size, language) for size in ((1024, 600), (1280, 720)) for language in ("en", "zh")],
    ids=str,
)
def page(start, request):
    size, language = request.param
    return start(size, language=language, large_text=True).app.controls.page


def test_every_order_and_hint_fits_the_prompt(page):
    rect, order = (
        layout_for(page.metrics, page.surface.size).prompt,
        Phrase("order.wait", seat=Seat.ALPHA),
    )
    for hint in phrases(
        "aid.",
        "illegal.",
        "risk.",
        "split.",
        "warning.",
        "refusal.",
        "ruled_out.",
    ):
        draw_bar(page, rect, Bar(None, order, hint, buttons("cancel", "vote")))
    for each in phrases("order."):
        whole = Phrase("prompt.who", seat=Seat.INVESTIGATOR, order=each)
        draw_bar(page, rect, Bar(None, whole, order, buttons("cancel", "use_anyway")))
    for each in phrases("event.", "caption."):
        draw_bar(page, rect, Bar(None, each, order, buttons("earlier", "later")))


def test_text_is_never_set_below_fourteen_points(page):
    metrics = page.metrics._replace(large_text=False)
    smallest = typeset(metrics, "Wolf", Style(SMALLEST_TEXT / metrics.scale * 0.9))
    assert typeset(metrics, "Wolf", Style(4)).size == smallest.size
    assert smallest.height > SMALLEST_TEXT


@pytest.mark.parametrize("size", range(SMALLEST_TEXT, 20))
def test_small_words_do_not_run_together(size):
    pygame.font.init()
    ink = typeset(Metrics(1), "wolf beside", Style(size))
    blank = "".join(
        "#" if ink.subsurface(x, 0, 1, ink.height).get_bounding_rect(96) else " "
        for x in range(ink.width)
    )
    assert " " * 4 in blank.strip(), "letters of one word stand up to three pixels apart"
