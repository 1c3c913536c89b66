"""The rules, each marked as the rulebook's or as ours."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from engine import Card, Deck, Phrase
from engine.formats.deckfile import default_deck
from engine.rules.abilities import Effect
from engine.rules.abilities.ready_made import READINGS, ready_made_key
from engine.rules.abilities.wording import full_text, ready_made_name
from engine.rules.departures import departures, recast
from engine.words import catalogue
from game.app import App
from game.look import art, palette, shapes
from game.look.text import LEFT, TOP, Style, display, text_height
from game.scenes import sheets
from game.scenes.scene import Scene
from game.table.board.cards import draw_emblems, range_plate
from game.table.board.legend import samples
from game.table.narration import token_texts
from game.table.panels.detail import reach_text
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.scrolling import Scroll

CHAPTERS = ("goal", "night", "day", "action", "cards", "signs", "readings", "sources")

_TEXT = Style(22, stress=palette.GOLD)
_HEADING = display(26, palette.TEXT, LEFT)
_SOURCES = {
    "book": palette.PAPER,
    "ours": palette.GHOST,
    "chosen": palette.GOLD,
    "house": palette.SALMON,
}
_AMENDED_BY = {"rules.day.vote.book": "voters", "rules.action.use.book": "markers"}
# With how many cards of an effect a deck needs a ruling that the classic one does not.
_RULINGS = {
    Effect.NONE: 1,
    **dict.fromkeys((Effect.SHIELD, Effect.OMEN, Effect.REVIVE, Effect.PIPE, Effect.BADGE), 2),
}
_MARGIN = 176


class _Paragraph(NamedTuple):
    words: Phrase
    source: str | None = None
    card: Card | None = None
    style: Style = _TEXT
    pictures: Sequence[Surface] = ()


class RulesScene(Scene):
    """The cards are shown as the deck in play, or else the one last chosen, has them."""

    overlay = True

    def __init__(self, app: App, deck: Deck | None = None) -> None:
        super().__init__(app)
        if deck is None:
            chosen = app.storage.decks.get(app.settings.deck).content
            deck = chosen if isinstance(chosen, Deck) else default_deck()
        self.deck = self._deck = deck
        self._keys = list(catalogue())
        self._turn_to(CHAPTERS[0])

    def _turn_to(self, chapter: str) -> None:
        self._chapter, self._scroll = chapter, Scroll()

    def _paragraphs(self) -> list[_Paragraph]:
        if self._chapter == "signs":
            shown = samples(self.app.metrics).items()
            return [_Paragraph(Phrase(f"signs.{name}"), pictures=each) for name, each in shown]
        if self._chapter == "cards":
            return [self._card(card) for card in Card]
        if self._chapter == "readings":
            return [*self._rules(), *self._readings()]
        return list(self._rules())

    def _rules(self) -> Iterator[_Paragraph]:
        """A chapter's rules, with what this deck changes or adds. The first lists every change."""
        deck, changes = self._deck, departures(self._deck)
        if self._chapter == CHAPTERS[0]:
            yield from (_Paragraph(words, "house") for words in changes.values())
        # A rule's key ends with its source, as in "rules.night.kill.book".
        for key in (key for key in self._keys if key.startswith(f"rules.{self._chapter}.")):
            yield _Paragraph(Phrase(key), key.rpartition(".")[2])
            if amendment := changes.get(_AMENDED_BY.get(key, "")):
                yield _Paragraph(amendment, "house")
            if key == "rules.day.verdict.book":
                yield from (_Paragraph(words, "ours") for words in token_texts(deck, Effect.BADGE))
        if self._chapter == "action":
            effects = Counter(ability.effect for ability in deck.abilities.values())
            for effect, least in _RULINGS.items():
                if effects[effect] >= least:
                    yield _Paragraph(Phrase(f"ruling.{effect}"), "ours")

    def _readings(self) -> Iterator[_Paragraph]:
        for card, readings in READINGS.items():
            if len(readings) > 1:
                yield _Paragraph(Phrase(f"name.{card}"), style=_HEADING)
                for reading, each in readings.items():
                    name, text = ready_made_name(f"{card}.{reading}"), full_text(each, card)
                    tag = "chosen" if each in self._deck.abilities.values() else None
                    yield _Paragraph(Phrase("rules.reading", reading=name, ability=text), tag)

    def _card(self, card: Card) -> _Paragraph:
        face = self._deck[card]
        key, details = "rules.card_own", {}
        if card not in recast(self._deck):
            key = "rules.card_read" if len(READINGS[card]) > 1 else "rules.card"
            name = ready_made_name(ready_made_key(face.ability) or "")
            details = {"reading": name, "book": Phrase(f"card.{card}.book")}
        ability, reach = full_text(face.ability, card), reach_text(face)
        return _Paragraph(
            Phrase(key, card=card, ability=ability, reach=reach, **details), card=card
        )

    def draw(self, page: Page) -> None:
        metrics = page.metrics
        body = sheets.sheet(page, "button.rules", 1240, 860)
        tabs: dict[Hashable, Phrase] = {name: Phrase(f"chapter.{name}") for name in CHAPTERS}
        page.choice("chapter", metrics.within(body, height=46), tabs, self._chapter, self._turn_to)
        window = metrics.within(body, top=62, bottom=66)
        paragraphs = self._paragraphs()
        # A tag's lettering does not shrink with the window, so the margin must give way.
        widest = max((one.width for each in paragraphs for one in each.pictures), default=0)
        margin = max(metrics.px(_MARGIN), widest + metrics.px(14))
        width = window.width - margin - metrics.px(28)
        heights = [
            max(
                text_height(metrics, metrics.say(each.words), each.style, width),
                metrics.px(44 if each.pictures else 0),
            )
            for each in paragraphs
        ]
        gap = metrics.px(20)
        with page.scrolled(self._scroll, window, sum(heights) + gap * len(heights)) as start:
            top = start
            for paragraph, height in zip(paragraphs, heights, strict=True):
                row = Rect(window.left + margin, top + metrics.px(4), width, height)
                if row.inflate(0, 2 * gap).colliderect(window):
                    page.write(paragraph.words, paragraph.style, row, TOP)
                    self._draw_margin(page, row.move_to(left=window.left, width=margin), paragraph)
                top += height + gap
        sheets.footer(page, body, Button("done", self.back, tone=Tone.GOLD))

    def _draw_margin(self, page: Page, row: Rect, paragraph: _Paragraph) -> None:
        metrics, surface = page.metrics, page.surface
        right = row.right - metrics.px(14)
        for picture in reversed(paragraph.pictures):
            place = picture.get_rect(midright=(right, row.top + metrics.px(22)))
            surface.blit(picture, place)
            right = place.left - metrics.px(5)
        if card := paragraph.card:
            face = self._deck[card]
            surface.blit(art.head(metrics.portrait(card), metrics.px(66)), row)
            surface.blit(
                range_plate(face.reach, metrics.px(58)),
                metrics.within(row, left=106, width=58, top=4, height=58),
            )
            draw_emblems(
                surface, metrics.within(row, left=71, width=30, top=2, height=30), face.colours
            )
        elif paragraph.source in _SOURCES:
            label = metrics.say(f"source.{paragraph.source}")
            tag = shapes.pill(metrics, label, _SOURCES[paragraph.source], palette.INK)
            surface.blit(tag, tag.get_rect(topright=(right, row.top)))
