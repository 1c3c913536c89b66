"""Texts that a given game may never show, each with its longest details, in its tightest box.

The `start` fixture fails a test in which any text is cut short.
"""

from dataclasses import replace
from string import Formatter

import pygame
import pytest

from engine import Card, Phrase, Seat, read_action, standard_deck
from engine.formats.deckfile import SHORT_LIMIT
from engine.rules.abilities import Effect, wording
from engine.words import catalogue
from game.look.metrics import SMALLEST_TEXT, Metrics
from game.look.text import Style, typeset
from game.table.board import cards
from game.table.layout import layout_for
from game.table.narration import describe
from game.table.panels.detail import draw_detail
from game.table.panels.promptbar import Bar, draw_bar
from game.ui.buttons import Button
from tests.engine.games import every_ability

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


def test_the_words_of_every_ability_fit_its_card_its_full_text_and_the_prompt(page):
    metrics, card = page.metrics, Card.GIRL
    layout, abilities = layout_for(metrics, page.surface.size), every_ability()
    face, order = standard_deck()[card], Phrase("order.use.about", user=card)

    def longest(words, among):
        return sorted(among, key=lambda each: len(metrics.say(words(each, card))))[-3:]

    for ability in {metrics.say(wording.short_line(each)): each for each in abilities}.values():
        cards.upright(metrics, card, replace(face, ability=ability), cards.Appearance.LIVING)
    for ability in longest(wording.full_text, abilities):
        draw_detail(page.surface, metrics, layout.detail, card, replace(face, ability=ability))
    aimed = [each for each in abilities if each.chooses or each.effect is Effect.PIPE]
    for ability in longest(wording.hint, aimed):
        hint = wording.hint(ability, card)
        draw_bar(page, layout.prompt, Bar(None, order, hint, buttons("cancel")))


def test_a_deck_s_own_short_line_of_the_widest_letters_stays_on_its_card(page):
    face = replace(standard_deck()[Card.SEER], short="狼" * SHORT_LIMIT)
    picture = cards.upright(page.metrics, Card.SEER, face, cards.Appearance.LIVING)
    assert picture.width < page.metrics.px(240)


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
