"""Deciding at a table that both players watch, where a refusal would give the wolves away."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from engine import Action, Card, Phase, Phrase, Verb
from game.scenes.parts.chooser import Chooser
from game.session.choice import Choice
from game.session.turns import was_secret
from game.table.board.board import Board, Tag
from game.table.layout import Layout
from game.table.panels.promptbar import Bar
from game.table.prompts import prompt_for
from game.ui.page import Page
from game.ui.secret_button import SecretButton
from game.ui.spots import Spot

SECRET = "secret"
"""The key of the button with which the Alpha gives a kill, a verdict or an answer."""

_REPLIES = {Phase.VERDICT: (Verb.PASS, Verb.FAIL), Phase.ANSWER: (Verb.YES, Verb.NO)}


class OpenTableChooser(Chooser):
    """Every decision that the wolves may forbid is made a choice of two, on one `SecretButton`.

    A forbidden choice becomes the other. With several omens, each bearer is asked about in turn.
    """

    _spared: tuple[Card, ...] = ()

    def reset(self) -> None:
        super().reset()
        self._spared = ()

    @property
    def victims(self) -> list[Card]:
        """Those whom some wolves could kill tonight, and who have yet to be asked about."""
        kills = {action.cards[0] for action in self.view.legal if action.verb is Verb.KILL}
        return [card for card in self.view.table.living if card in kills - set(self._spared)]

    @property
    def in_secret(self) -> bool:
        """Whether the decision at hand is given in secret."""
        table = self.view.table
        killing = table.phase is Phase.KILL and self.choice == Choice.fresh(table)
        return self._host.deciding and (table.phase in _REPLIES or (killing and bool(self.victims)))

    def _give(self, left: bool) -> None:
        game, phase = self._runner.session.game, self.view.table.phase
        if phase in _REPLIES:
            one, other = map(Action, _REPLIES[phase])
        else:
            one, other = Action(Verb.KILL, (self.victims[0],)), Action(Verb.PEACE)
        # Both are always judged, so that the work done is the same whichever was meant.
        allowed = [action for action in (one, other) if game.objection(action) is None]
        given = allowed[0 if left else -1]
        if given.verb is Verb.PEACE and len(self.victims) > 1:
            self._spared, self.refusal = (*self._spared, *one.cards), None
            self.app.guard()
        else:
            self.take(given)

    def bar(self, page: Page) -> Bar:
        if not self.in_secret:
            return super().bar(page)
        table, prompt = self.view.table, prompt_for(self.view, self.choice)
        order = prompt.order
        if table.phase is Phase.KILL:
            victim, *others = self.victims
            question = Phrase("secret.order.kill", card=victim)
            order = Phrase("prompt.who", seat=table.to_move, order=question)
            left, right = Phrase("button.kill"), Phrase("button.peace")
            hint = Phrase("secret.kill")
            if others:
                right, hint = Phrase("secret.spare"), Phrase("secret.kill_next", card=others[0])
            # To turn to the Pipe half way would show that a kill had been tried.
            public = [] if self._spared else [each for each in prompt.offers if each.key == "pipe"]
        else:
            *public, no, yes = prompt.offers
            left, right = Phrase(f"button.{yes.key}"), Phrase(f"button.{no.key}")
            hint = Phrase(f"secret.{table.phase}")
        explain = partial(self.take, Phrase("secret.use_it"))
        secret = SecretButton(SECRET, explain, left=left, right=right, either=self._give)
        buttons = (*map(self._button, public), secret)
        return Bar(table.to_move, order, self.refusal or hint, buttons, bool(self.refusal))

    def cell_spot(self, spot: Spot, cell: int) -> Spot:
        if not self.in_secret:
            return super().cell_spot(spot, cell)
        return replace(spot, press=partial(self.take, Phrase("secret.use_it")))

    def highlight(self, page: Page, board: Board) -> None:
        if not self.in_secret:
            super().highlight(page, board)
        elif self.view.table.phase is Phase.KILL:
            board.poses[self.victims[0]].tag = Tag.VICTIM

    def draw_over(self, page: Page, layout: Layout) -> None:
        super().draw_over(page, layout)
        if (spot := page.spots.get(SECRET)) and self._needs_explaining(page.pointed):
            words = page.metrics.say("secret.about")
            bar = spot.rect.move_to(top=layout.prompt.top, height=layout.prompt.height)
            page.on_top.append(partial(page.note, words, bar, 430))

    def _needs_explaining(self, pointed: Hashable) -> bool:
        """A game's first secret decision is explained, unless the cards are being studied."""
        first = not any(map(was_secret, self.view.public.history()))
        return bool(self.refusal) or (first and pointed in (None, SECRET))
