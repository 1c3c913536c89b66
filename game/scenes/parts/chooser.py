"""The viewer's side of a decision: highlights, clicks, arrows, dragging and previews."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Protocol

import pygame
from pygame import Rect

from engine import Action, Card, Phase, Phrase, Verb
from engine.rules import outlook
from engine.rules.whatif import WhatIf
from game.scenes.parts.tabletop import Selector, Tabletop
from game.session import turns
from game.session.choice import Choice
from game.session.runner import Runner
from game.session.session import Notes
from game.sound import SoundEffect
from game.table import choosing, intent, prospects
from game.table.board import highlights
from game.table.board.board import Board
from game.table.choosing import ClickResult
from game.table.layout import Layout, layout_for
from game.table.panels.promptbar import Bar
from game.table.panels.triangle import Weighing
from game.table.prompts import PromptButton, prompt_for
from game.table.prospects import Prospect
from game.table.view import View
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot


class Decider(Protocol):
    """What the chooser asks of its scene."""

    @property
    def deciding(self) -> bool: ...
    def decide(self, action: Action) -> None: ...


class Chooser(Selector):
    """Turns a person's clicks into an action. The runner holds the choice so far, and the notes."""

    def __init__(
        self,
        table: Tabletop,
        runner: Runner,
        host: Decider,
        write: Callable[[], None] | None = None,
    ) -> None:
        self.app, self._table, self._runner, self._host = table.app, table, runner, host
        table.selector = self
        table.panels.notebook.edit, table.panels.notebook.write = self.note, write
        self.refusal: Phrase | None = None
        self.suggestion: Action | None = None
        self._refused: Hashable = None

    @property
    def view(self) -> View:
        """What the table shows."""
        return self._table.view

    @property
    def choice(self) -> Choice:
        """What has been clicked so far."""
        return self._runner.session.choice or Choice.fresh(self.view.table)

    def note(self, notes: Notes) -> None:
        """Change the notes, and show them."""
        self._runner.note(notes)
        self._table.view = replace(self.view, notes=notes)

    def reset(self) -> None:
        self.refusal = self.suggestion = None

    def cancel(self) -> bool:
        fresh = Choice.fresh(self.view.table)
        chosen = self.choice != fresh
        self.take(fresh)
        return chosen

    def take(self, step: ClickResult, source: Hashable = None) -> None:
        """Follow a click to where it leads. `source` is the key of what was clicked."""
        self.refusal, self._refused = None, source
        self._table.panels.notebook.supposed = None
        if isinstance(step, Phrase):
            self.refusal = step
            self.app.play(SoundEffect.REFUSED)
        elif isinstance(step, Choice):
            self._runner.choose(step)
            self.app.guard()
            self._follow_with_focus()
        else:
            self._host.decide(step)
            self.app.guard()

    def _follow_with_focus(self) -> None:
        controls = self.app.controls
        moving = self.choice.verb is Verb.MOVE and self.choice.picks
        if controls.by_keyboard and (moving or self.choice.lines):
            controls.focus = "use" if moving else ("lane", min(self.choice.lines))
            controls.guard.relax()

    def bar(self, page: Page) -> Bar:
        """What the prompt holds while the viewer decides."""
        table = self.view.table
        prompt = prompt_for(self.view, self.choice, self._table.pointed_card(page))
        bar = Bar(table.to_move, prompt.order, buttons=tuple(map(self._button, prompt.offers)))
        if question := intent.question_in_mind(self.view, self.choice, page.pointed):
            split = prospects.of_question(self.view.public, question).words
            return replace(bar, hint=split if self.view.deduction else Phrase("split.covered"))
        swap = intent.swap_in_mind(self.view, self.choice, page)
        if swap and outlook.omen_stands(table):
            reaching = outlook.threats(WhatIf(table).swapped(*swap).table)
            return replace(
                bar, hint=Phrase("aid.swap" if reaching else "aid.swap_safe", cards=reaching)
            )
        if not (self.refusal or self.choice.picks) and (danger := self.danger()):
            return replace(bar, hint=danger.words, warning=True)
        return replace(
            bar, hint=self.refusal or prompt.hint, warning=bool(self.refusal) or prompt.warning
        )

    def danger(self) -> Prospect | None:
        """The pairs that could win tonight, from the Investigator's action to "End turn"."""
        acting = self._host.deciding and self.view.table.phase is Phase.ACTION
        ending = self._runner.viewer_is_due and turns.ending_turn(self._runner.session)
        wanted = self.app.settings.warn_of_defeat and not self._runner.session.rated
        return prospects.of_night(self.view) if wanted and (acting or ending) else None

    def _button(self, offer: PromptButton) -> Button:
        tone = Tone.of(self.view.table.to_move) if offer.main else Tone.PLAIN
        if isinstance(offer.step, Phrase):
            # A refused button stays live, so that a click on it can say why.
            tone = Tone.DIM
        elif (
            self.suggestion
            and offer.key != "cancel"
            and offer.step in (self.suggestion, Choice(self.suggestion.verb))
        ):
            tone = Tone.SUGGESTED
        return Button(str(offer.key), partial(self.take, offer.step, offer.key), tone=tone)

    def cell_spot(self, spot: Spot, cell: int) -> Spot:
        if not self._host.deciding:
            return spot
        card = self.view.table.board[cell]
        return replace(
            spot,
            press=lambda: self.take(self._click(cell), spot.key),
            tip=self.refusal if spot.key == self._refused else None,
            drop=partial(self._drop, card) if card and self.choice.swapping else None,
        )

    def _click(self, cell: int) -> ClickResult:
        card = self.view.table.board[cell]
        if card is None or self.view.table.phase is Phase.DRAFT:
            action = Action(Verb.PLACE, cell=cell)
            return self.view.game.objection(action) or action
        return choosing.click(self.view, self.choice, card)

    def pointed_card(self, page: Page) -> Card | None:
        return self.choice.first if page.pointed == "use" else None

    def _drop(self, card: Card, key: Hashable) -> None:
        if other := intent.card_at(self.view.table, key):
            page = self.app.controls.page
            start = layout_for(page.metrics, page.surface.size).centre(self.view.table.cell(card))
            self._table.animator.dropped = start + page.dragged[1] if page.dragged else None
            self.take(choosing.swap(self.view, self.choice, card, other), key)
            self._table.animator.dropped = None

    def weighing(self, page: Page) -> Weighing:
        view, accused = self.view, self.choice.first if self.choice.verb is Verb.VOTE else None
        if view.table.phase in (Phase.VERDICT, Phase.APPEAL):
            accused = view.table.pending_cards[0]
        alpha = self._host.deciding and (view.wolves or view.shared)
        foreseen = intent.foreseen(view, self.choice, page.pointed) if alpha else None
        prospect = intent.prospect(view, self.choice, page.pointed) or self.danger()
        return Weighing(accused, foreseen, prospect)

    def shows_reach(self) -> bool:
        choice = self.choice
        voting = choice.verb is Verb.VOTE and choice.picks
        replying = self.view.table.phase in (Phase.VERDICT, Phase.APPEAL, Phase.ANSWER)
        return not (voting or replying or (choice.ability and choice.ability.asks))

    def highlight(self, page: Page, board: Board) -> None:
        if self._host.deciding:
            highlights.highlight(page, board, self.view, self.choice, self.suggestion)

    def draw_over(self, page: Page, layout: Layout) -> None:
        if not self._host.deciding or page.dragged:
            return
        view, choice = self.view, self.choice
        highlights.draw_draft(page, layout, view.table, self.suggestion)
        highlights.draw_arrows(page, layout, view, choice, self.suggestion, self.take)
        highlights.draw_lines(page, layout, choice, self.suggestion, self.take)
        if choice.verb is Verb.MOVE and choice.first:
            offer = PromptButton("use", choosing.use(view, choice.first), main=True)
            tip = self.refusal if self._refused == offer.key else None
            button = replace(self._button(offer), hotkey=pygame.K_a, tip=tip)
            card = layout.card(view.table.cell(choice.first))
            page.button(
                button,
                Rect(0, 0, button.width(page.metrics), page.metrics.px(46)).move_to(
                    center=card.center
                ),
            )
