"""The note that sets one move against another: a hint, or a remark in a review."""

from functools import partial

from pygame import Rect

from engine import Deck, Phrase, Verb
from engine.coach import Hint, Remark
from game.table.narration import describe
from game.table.panels.side import Aside, draw_note
from game.ui.buttons import Button
from game.ui.page import Page


def hint_note(hint: Hint, deck: Deck, *buttons: Button) -> Aside:
    """A hint, with the move that it is set against."""
    return _note(Phrase("button.hint"), _text("note.other", hint, hint.reason, deck), buttons)


def remark_note(remark: Remark, deck: Deck, *buttons: Button) -> Aside:
    """What the review makes of a decision."""
    title, text = (
        ("note.mistake", "note.played") if remark.mistake else ("note.sound", "note.other")
    )
    return _note(Phrase(title), _text(text, remark.hint, remark.reason, deck), buttons)


def _text(key: str, hint: Hint, reason: Phrase, deck: Deck) -> Phrase:
    advice, other = describe(hint.action, deck), hint.alternative
    if other is None:
        return Phrase("advice.because", advice=advice, reason=reason)
    # The vote is still to come after the Pipe, so "call no vote" would mislead.
    keeps = hint.action.verb is Verb.PIPE and other.verb is Verb.NOVOTE and key == "note.other"
    words = Phrase("note.keep_pipe") if keeps else describe(other, deck)
    return Phrase(key, advice=advice, other=words, reason=reason)


def _note(title: Phrase, text: Phrase, buttons: tuple[Button, ...]) -> Aside:
    return Aside(partial(_draw, title, text, buttons))


def _draw(title: Phrase, text: Phrase, buttons: tuple[Button, ...], page: Page, rect: Rect) -> Rect:
    return draw_note(page, rect, title, text, *buttons)
