"""The table while its viewer decides: highlights, clicks, arrows, dragging and previews."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Vector2

from engine import Action, Card, Pair, Phase, Phrase, Seat, Verb
from engine.effects import carry_out
from engine.grid import CELLS, offset
from game.look import art, palette, shapes
from game.scenes.table import TableScene
from game.sound import Effect
from game.table import cards, choosing, tokens
from game.table.choosing import Choice, Step
from game.table.layout import CARD, Layout, layout_for
from game.table.notebook import Notebook
from game.table.promptbar import Bar
from game.table.prompts import Offer, prompt_for
from game.table.scenery import Scenery, Tag, threats
from game.table.view import View
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot

if TYPE_CHECKING:
    from game.app import App

_TELLING = (Verb.KILL, Verb.YES, Verb.NO, Verb.PASS, Verb.FAIL, Verb.USE)


class DecidingScene(TableScene):
    """Turns a person's clicks into an action, and hands it to `decide`."""

    def __init__(self, app: App, view: View, notebook: Notebook | None = None) -> None:
        super().__init__(app, view, notebook)
        self.choice = Choice.fresh(view)
        self.refusal: Phrase | None = None
        self.suggestion: Action | None = None
        self.dropped: Vector2 | None = None
        self._refused: Hashable = None

    @property
    @abstractmethod
    def deciding(self) -> bool:
        """Whether the next decision is the viewer's."""

    @abstractmethod
    def decide(self, action: Action) -> None:
        """Play a legal action."""

    @abstractmethod
    def waiting_bar(self) -> Bar:
        """What the prompt holds when the viewer has nothing to decide."""

    def show(self, view: View, dropped: Vector2 | None = None) -> None:
        super().show(view, dropped or self.dropped)
        self._start_afresh()

    def cut(self, view: View) -> None:
        super().cut(view)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.choice = Choice.fresh(self.view)
        self.refusal = self.suggestion = self.dropped = None

    def cancel(self) -> bool:
        if super().cancel():
            return True
        chosen = self.choice != Choice.fresh(self.view)
        self.take(Choice.fresh(self.view))
        return chosen

    def take(self, step: Step, source: Hashable = None) -> None:
        """Follow a click to where it leads. `source` is the key of what was clicked."""
        self.refusal, self._refused = None, source
        if self.panels.notebook.supposed:
            self.panels.notebook.picked = None
        if isinstance(step, Phrase):
            self.refusal = step
            self.app.play(Effect.REFUSED)
        elif isinstance(step, Choice):
            self.choice = step
            self.app.guard()
            self._follow_with_focus()
        else:
            self.decide(step)
            self.app.guard()

    def _follow_with_focus(self) -> None:
        controls = self.app.controls
        if controls.by_keyboard and self.choice.verb is Verb.MOVE and self.choice.picks:
            controls.focus = "use"

    def bar(self, page: Page) -> Bar:
        if not self.deciding:
            return self.waiting_bar()
        seat = self.view.table.to_move
        prompt = prompt_for(self.view, self.choice, self.pointed_card(page))
        hint, warning = prompt.hint, prompt.warning
        if swap := self._swap_in_mind(page):
            reaching = threats(replace(self.view.table, board=self.view.table.swapped(*swap)))
            hint, warning = (
                Phrase("aid.swap" if reaching else "aid.swap_safe", cards=reaching),
                False,
            )
        elif self.refusal:
            hint, warning = self.refusal, True
        buttons = tuple(self._button(offer, seat) for offer in prompt.offers)
        return Bar(seat, prompt.order, hint, buttons, warning)

    def _button(self, offer: Offer, seat: Seat | None) -> Button:
        # A refused button stays live, so that a click on it can say why.
        tone = (
            Tone.DIM
            if isinstance(offer.step, Phrase)
            else Tone.of(seat)
            if offer.main
            else Tone.PLAIN
        )
        suggested = self.suggestion is not None and (
            offer.step == self.suggestion
            or offer.step == Choice(self.suggestion.verb) != self.choice
        )
        press = partial(self.take, offer.step, offer.key)
        return Button(
            str(offer.key),
            press,
            tone=Tone.SUGGESTED if suggested and offer.key != "cancel" else tone,
        )

    def cell_spot(self, layout: Layout, cell: int) -> Spot:
        spot = super().cell_spot(layout, cell)
        if not self.deciding:
            return spot
        card = self.view.table.board[cell]
        return replace(
            spot,
            press=lambda: self.take(self._click(cell), spot.key),
            tip=self.refusal if spot.key == self._refused else None,
            drop=partial(self._drop, card) if card and self.choice.swapping else None,
        )

    def _click(self, cell: int) -> Step:
        card = self.view.table.board[cell]
        if card is None or self.view.table.phase is Phase.DRAFT:
            action = Action(Verb.PLACE, cell=cell)
            return self.view.game.objection(action) or action
        return choosing.click(self.view, self.choice, card)

    def pointed_card(self, page: Page) -> Card | None:
        return self.choice.first if page.pointed == "use" else super().pointed_card(page)

    def _card_of(self, key: Hashable) -> Card | None:
        match key:
            case ("cell" | "arrow", int(cell)):
                return self.view.table.board[cell]
        return None

    def _drop(self, card: Card, key: Hashable) -> None:
        if other := self._card_of(key):
            page = self.app.controls.page
            start = layout_for(page.pen, page.surface.size).centre(self.view.table.cell(card))
            self.dropped = start + page.dragged[1] if page.dragged else None
            self.take(choosing.swap(self.view, self.choice, card, other), key)
            self.dropped = None

    def _swap_in_mind(self, page: Page) -> tuple[Card, Card] | None:
        """The legal swap that a click or a drop would make now."""
        other = self._card_of(page.pointed)
        if not (self.deciding and self.choice.swapping and other):
            return None
        one = self._card_of(page.dragged[0]) if page.dragged else self.choice.first
        # In a plain Move, a click on another card chooses that card instead.
        chooses = self.choice.verb is Verb.MOVE and not page.dragged and self.pointed_card(page)
        if not one or chooses:
            return None
        return (
            (one, other)
            if isinstance(choosing.swap(self.view, self.choice, one, other), Action)
            else None
        )

    def weighing(self, page: Page) -> tuple[Card | None, tuple[Pair, ...] | None]:
        view, choice = self.view, self.choice
        vote = choice.picks if choice.verb is Verb.VOTE else ()
        if view.table.phase in (Phase.VERDICT, Phase.APPEAL):
            vote = view.table.pending_cards
        action = self._action_in_mind(page) if self.deciding and view.wolves else None
        after = action and view.public.continued(action, carry_out(view.table, action)).suspects
        return next(iter(vote), None), after or None

    def _action_in_mind(self, page: Page) -> Action | None:
        """The kill, verdict or answer that the Alpha is pointing at or has chosen."""
        offers = prompt_for(self.view, self.choice).offers
        steps = [offer.step for offer in offers if offer.key == page.pointed]
        card = self.pointed_card(page)
        for step in (*steps, self.choice, self.choice.plus(card) if card else None):
            action = step.action() if isinstance(step, Choice) else step
            deadly = isinstance(action, Action) and (
                action.verb is not Verb.USE or action.cards[0] is Card.HUNTER
            )
            if (
                deadly
                and isinstance(action, Action)
                and action.verb in _TELLING
                and action in self.view.legal
            ):
                return action
        return None

    def dress(self, page: Page, scenery: Scenery) -> None:
        if not self.deciding:
            return
        view, choice, poses = self.view, self.choice, scenery.poses
        for card in choosing.next_clicks(choice, self.suggestion) if self.suggestion else ():
            poses[card].tag = Tag.SUGGESTED
        for card, tag in _tags(choice).items():
            poses[card].tag = tag
        pointed = self.pointed_card(page)
        if pointed and pointed in self._selectable():
            poses[pointed].centre.y -= page.pen.px(4)
            if choice.verb is Verb.OMEN:
                poses[pointed].tag = Tag.OMEN
                scenery.tokens = [token for token in scenery.tokens if token.art != tokens.OMEN]
                scenery.tokens.append(tokens.Token(tokens.OMEN, pointed))
                scenery.threats = frozenset(
                    threats(replace(view.table, omens=frozenset({pointed})))
                )
        if swap := self._swap_in_mind(page):
            scenery.preview_swap(*swap)
        if page.dragged and (held := self._card_of(page.dragged[0])):
            poses[held].centre = scenery.layout.centre(view.table.cell(held)) + page.dragged[1]
            poses[held].raised = True
        for card in self._selectable():
            poses[card].selectable = True

    def _selectable(self) -> list[Card]:
        return choosing.selectable(self.view, self.choice)

    def draw_over(self, page: Page, layout: Layout) -> None:
        if not self.deciding or page.dragged:
            return
        table, choice = self.view.table, self.choice
        if table.drawn:
            self._draw_draft(page, layout, table.drawn)
        if not (choice.swapping and choice.verb is not Verb.PIPE and choice.targets):
            return
        card = choice.targets[0]
        for other in filter(None, table.board):
            step = choosing.swap(self.view, choice, card, other)
            if isinstance(step, Action):
                self._draw_arrow(page, layout, table.cell(card), table.cell(other), step)
        if choice.verb is Verb.MOVE:
            offer = Offer("use", choosing.use(self.view, card), main=True)
            button = replace(self._button(offer, table.to_move), hotkey=pygame.K_a)
            if self.refusal and self._refused == "use":
                button = replace(button, tip=self.refusal)
            rect = Rect(0, 0, button.width(page.pen), page.pen.px(46))
            page.button(button, rect.move_to(center=layout.card(table.cell(card)).center))

    def _draw_arrow(self, page: Page, layout: Layout, cell: int, to: int, action: Action) -> None:
        size = page.pen.px(50)
        rect = Rect(0, 0, size, size).move_to(center=(layout.centre(cell) + layout.centre(to)) / 2)
        if cell % 3 == to % 3:
            rect.x -= page.pen.px(84)  # Clear of the tags and the lines of text.
        lit = page.spot(Spot(("arrow", to), rect, partial(self.take, action)))
        colour = (
            palette.FOCUS if action == self.suggestion else palette.GOLD if lit else palette.TEXT
        )
        arrow = shapes.badge("arrow", size, colour, palette.INK)
        angle = Vector2(offset(cell, to)).angle_to((1, 0))
        page.surface.blit(pygame.transform.rotate(arrow, round(angle)), rect)

    def _draw_draft(self, page: Page, layout: Layout, drawn: Card) -> None:
        pen, table = page.pen, self.view.table
        for cell in CELLS:
            if table.board[cell] is None:
                centre = layout.centre(cell)
                art.stamp(page.surface, shapes.brackets(pen, pen.size(*CARD)), centre)
                if self.suggestion and self.suggestion.cell == cell:
                    art.stamp(
                        page.surface, shapes.ring(pen, pen.size(*CARD), palette.FOCUS), centre
                    )
                if page.pointed == ("cell", cell):
                    face = cards.upright(pen, drawn, table.deck[drawn], cards.Guise.LIVING)
                    art.stamp(page.surface, art.faded(face, 0.7), centre)


def _tags(choice: Choice) -> dict[Card, Tag]:
    if choice.verb is Verb.VOTE:
        return {card: Tag.VOTER if at else Tag.ACCUSED for at, card in enumerate(choice.picks)}
    deadly = choice.verb is Verb.KILL or choice.ability is Card.HUNTER
    used = {choice.ability: Tag.USING} if choice.ability else {}
    return used | dict.fromkeys(choice.targets, Tag.VICTIM if deadly else Tag.CHOSEN)
