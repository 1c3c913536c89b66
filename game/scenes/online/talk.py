"""Set phrases: choosing one, and showing the friend's."""

from functools import partial

from pygame import Rect

from engine import Phrase, Seat
from game.app import App
from game.look import palette, shapes
from game.look.fonts import Lettering
from game.look.text import Style, typeset
from game.remote.match import Match
from game.remote.messages import Remarks, SetPhrase
from game.scenes import sheets
from game.scenes.online.parts import button, draw_line
from game.scenes.online.service import Online, friend_of
from game.scenes.scene import Scene, ScenePart
from game.sound import SoundEffect
from game.ui.buttons import Button
from game.ui.page import Page

_SHOWN_SECONDS = 7


def _heard(match: Match) -> Remarks:
    return match.theirs.remarks if match.theirs else Remarks()


def _quoted(match: Match, phrase: SetPhrase) -> Phrase:
    return Phrase("online.says", name=friend_of(match), words=Phrase(f"online.phrase.{phrase}"))


class Talk(ScenePart):
    """Shows the latest phrase for a while, also one that came while the player was away."""

    def __init__(self, app: App, match: Match) -> None:
        self._app, self._match = app, match
        self._said = match.mine.remarks.said
        self._words: Phrase | None = None
        self.speaker = match.seat
        """Whose phrase is on show."""
        self._left = 0.0

    def button(self) -> Button:
        return button("say", lambda: self._app.stack.open(SayScene(self._app, self._match)))

    def update(self, seconds: float) -> bool:
        match, before = self._match, self._words
        mine, theirs = match.mine.remarks, _heard(match)
        self._left -= seconds
        if mine.said > self._said and mine.phrase:
            self._said = mine.said
            self._show(Phrase(f"online.phrase.{mine.phrase}"), match.seat)
        elif theirs.phrase and theirs.said != match.file.private.get("phrases_seen"):
            match.keep(phrases_seen=theirs.said)
            self._app.play(SoundEffect.TOKEN)
            self._show(_quoted(match, theirs.phrase), match.seat.opponent)
        elif self._left <= 0:
            self._words = None
        return self._words is not before

    def _show(self, words: Phrase, speaker: Seat) -> None:
        self._words, self.speaker, self._left = words, speaker, _SHOWN_SECONDS

    def draw_under(self, page: Page, rect: Rect) -> None:
        if self._words:
            page.on_top.append(partial(self._draw_words, page, self._words, rect))

    def _draw_words(self, page: Page, words: Phrase, under: Rect) -> None:
        metrics = page.metrics
        text = typeset(metrics, metrics.say(words), Style(24, face=Lettering.BOLD), metrics.px(290))
        slip = text.get_rect().inflate(metrics.size(32, 22))
        slip.midtop = under.centerx, under.bottom + metrics.px(8)
        if not page.rect.contains(slip):
            slip.bottom = under.top - metrics.px(8)
        shapes.panel(page.surface, metrics, slip, rim=palette.SEAT[self.speaker], line=3)
        page.surface.blit(text, text.get_rect(center=slip.center))


class SayScene(Scene):
    """The phrases to choose from, under the friend's last."""

    overlay = True

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self._match = match

    def draw(self, page: Page) -> None:
        metrics, match = page.metrics, self._match
        body = sheets.sheet(page, "online.button.say", 900, 530)
        heard = _heard(match).phrase
        last = _quoted(match, heard) if heard else Phrase("online.phrases_about")
        draw_line(page, metrics.within(body, height=64), last)
        buttons = [
            Button(("say", phrase), partial(self._say, phrase), Phrase(f"online.phrase.{phrase}"))
            for phrase in SetPhrase
        ]
        for row in range(len(buttons) // 2):
            place = metrics.within(body, top=76 + 64 * row, height=54)
            page.buttons(buttons[2 * row : 2 * row + 2], place)
        sheets.footer(page, body, Button("cancel", self.back))

    def _say(self, phrase: SetPhrase) -> None:
        self.back()
        Online.of(self.app).attempt(lambda: self._match.say(phrase))
