"""The table, as every scene that shows it draws it: at rest, or acting something out."""

import gc
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol

import pygame
from pygame import Surface

from engine import Card, Deck, Event, Happening, Phase, Phrase, PublicGame, Seat, Table
from engine.rules.grid import CELLS
from game.app import App
from game.look import art, palette, shapes
from game.look.cache import forget
from game.look.canvas import Recorder
from game.look.life_layer import Sprite
from game.look.metrics import Metrics
from game.look.text import display
from game.scenes.parts.quiet_life import life_on
from game.scenes.routes import Screen
from game.scenes.scene import ScenePart, unseen_page
from game.session.session import Mark
from game.sound import Ambience, SoundEffect
from game.table.animation import moments
from game.table.animation.animator import Animator
from game.table.animation.clip import Clip
from game.table.animation.frame_cache import FrameCache
from game.table.animation.preload import preload
from game.table.animation.wolf_forms import WolfForms
from game.table.board import cloth, signs
from game.table.board.board import BADGE, Board, Tag, light_question
from game.table.changes import last_changes
from game.table.layout import Layout, layout_for
from game.table.narration import ANSWERS, when
from game.table.panels import marks
from game.table.panels.detail import draw_detail
from game.table.panels.notebook import NotebookPage, pointed_cards
from game.table.panels.promptbar import Bar, draw_bar
from game.table.panels.side import Aside, Panels
from game.table.panels.trays import draw_tracker, draw_trays
from game.table.panels.triangle import Weighing
from game.table.prospects import rehearse_night
from game.table.view import View
from game.ui import panels
from game.ui.buttons import Button
from game.ui.page import Page
from game.ui.spots import Spot

_KEYPAD = "789456123"
_REHEARSE_FROM = 50


class Host(Protocol):
    """What the table asks of its scene."""

    clicks_through: bool
    deck: Deck | None

    def bar(self, page: Page) -> Bar: ...
    def tools(self) -> list[Button]: ...
    def aside(self) -> Aside | None: ...


class Selector(ScenePart):
    """What pointing at the cards does. This one leaves them be."""

    def reset(self) -> None:
        """The table shows another position."""

    def cell_spot(self, spot: Spot, cell: int) -> Spot:
        """How a cell answers to the mouse."""
        return spot

    def pointed_card(self, page: Page) -> Card | None:
        """A card that is being attended to though its cell is not pointed at."""
        return None

    def highlight(self, page: Page, board: Board) -> None:
        """Show on the cards what is being chosen."""

    def draw_over(self, page: Page, layout: Layout) -> None:
        """Draw whatever lies on top of the cards."""

    def weighing(self, page: Page) -> Weighing:
        """What the player has in mind, for the notebook."""
        return Weighing()

    def shows_reach(self) -> bool:
        """Whether the card pointed at should light the cells that it attacks."""
        return True


class Tabletop(ScenePart):
    """Shows a view. Its scene supplies the bar and the tools, and may set a selector."""

    def __init__(
        self,
        app: App,
        host: Host,
        view: View,
        make_room: Callable[[Layout], Layout] = lambda layout: layout,
    ) -> None:
        """`make_room` takes the place of the scene's own panels out of the layout."""
        self.app, self._host, self._view, self._make_room = app, host, view, make_room
        host.deck = view.table.deck
        self.animator = Animator(view.public, app.play)
        self.panels = Panels()
        if view.deduction or app.settings.automatic_notebook:
            self.panels.notebook.turn_to(NotebookPage.AUTO)
        self.selector = Selector()
        self.due: Seat | None = None
        """Whose tray is lit, if not that of the seat to move."""
        self.thinking = False
        """Whether that player is at work out of sight."""
        self.clock = 0.0
        self._dots = 0
        self._opened = False
        self._frames = FrameCache(())
        self._board: Board | None = None
        self._rehearsal: Iterator[None] = iter(())
        self._wolf_forms = WolfForms(_taken_for_wolves(self.view))

    @property
    def view(self) -> View:
        """What is shown. It counts the pairs while the notebook's automatic page is open."""
        automatic = self.panels.notebook.page is NotebookPage.AUTO
        if self._view.deduction is not automatic:
            self._view = replace(self._view, deduction=automatic)
        return self._view

    @view.setter
    def view(self, view: View) -> None:
        self._view = view

    def rules_button(self) -> Button:
        """The button that opens the rules, with this game's deck."""
        app, deck = self.app, self.view.table.deck
        return Button("rules", lambda: Screen.RULES.open(app, deck), hotkey=pygame.K_r)

    def show(self, view: View) -> None:
        """Go on to a later view, acting out what lies between."""
        self.view = view
        self.selector.reset()
        self.animator.lead_to(view.public)
        self.animator.update(0)
        self._rehearsal = self._rehearse()
        self.panels.notebook.supposed = self.app.controls.focus = None
        if not self.app.settings.animation_speed:
            self.skip()

    def cut(self, view: View) -> None:
        """Show any view at once."""
        self.view = view
        self.selector.reset()
        self.animator.cut_to(view.public)
        self._wolf_forms = WolfForms(_taken_for_wolves(self.view))

    @property
    def position(self) -> PublicGame:
        """As much of the game as has been acted out, or is being."""
        return self.animator.clip.position if self.animator.clip else self.view.public

    @property
    def ambience(self) -> Ambience:
        return "night" if self.position.table.turn % 2 else "day"

    @property
    def busy(self) -> bool:
        return self.animator.clip is not None

    def skip(self) -> None:
        self.animator.skip()
        if not self._host.clicks_through:
            self.app.guard()

    def leave(self) -> None:
        # A scene waits for the garbage collector, and its two window-sized pictures should not.
        self._frames = FrameCache(())

    def cancel(self) -> bool:
        supposed, self.panels.notebook.supposed = self.panels.notebook.supposed, None
        return supposed is not None

    def update(self, seconds: float) -> bool:
        self.clock += seconds
        dots, self._dots = self._dots, 1 + int(self.clock * 3) % 3 if self.thinking else 0
        if not self.busy:
            return self._turn_wolves(seconds) or self._dots != dots
        if speed := self.app.settings.animation_speed:
            self.animator.update(seconds * 1000 * speed)
        if not (speed and self.busy):
            self.skip()
        return True

    def _turn_wolves(self, seconds: float) -> bool:
        """Flip the cards that the notebook has just taken for wolves, or cleared."""
        wolves = _taken_for_wolves(self.view)
        if wolves - self._wolf_forms.worn:
            self.app.play(SoundEffect.SNARL)
        return self._wolf_forms.update(wolves, seconds * 1000, flip=self.app.settings.lively)

    @property
    def stirring(self) -> bool:
        return self._wolf_forms.turning

    def preload(self, metrics: Metrics, size: tuple[int, int]) -> None:
        opening, self._opened = not self._opened, True
        if opening:  # Only once: each hand-over needs the village again.
            forget(art.backdrop, panels.dialog)
        preload(metrics, size, self.view.table.deck)
        page = unseen_page(self.app, metrics, size)
        self._draw_at_rest(page, self._lay_out(page))
        if opening:
            _collect_garbage()

    def life(self, frame: Surface, time: float) -> Iterable[Sprite]:
        return life_on(self._board, time) if self._board else ()

    def _lay_out(self, page: Page) -> Layout:
        layout = self._make_room(layout_for(page.metrics, page.surface.size))
        cloths = [cloth.picture(layout, page.surface.size, night=night) for night in (False, True)]
        if self._frames.cloths != cloths:
            self._frames = FrameCache(cloths)
        return layout

    def draw(self, page: Page) -> None:
        layout = self._lay_out(page)
        if clip := self.animator.clip:
            page.pause()
            self._draw_clip(page, layout, clip)
            # A clip's first frames have enough to do.
            if self.animator.time > _REHEARSE_FROM:
                next(self._rehearsal, None)
        else:
            self._draw_at_rest(page, layout)

    def _rehearse(self) -> Iterator[None]:
        """Draw the coming frame at rest unseen, a part at each step, to fill its caches."""
        app, view = self.app, self.view
        page = unseen_page(app, app.metrics, app.size)
        layout = self._lay_out(page)
        board = Board(layout, view.table, view.wolves)
        self._highlight_present(page, board, None)
        yield
        for card in board.poses:
            board.picture(card)
        yield
        board.draw(page.surface)
        yield
        yield from rehearse_night(view)
        bar = self._host.bar(page)
        yield
        self._draw_bars(page, layout, view.table, bar)
        yield
        yield from self.panels.notebook.rehearse(page, layout.notebook, view)

    def _draw_clip(self, page: Page, layout: Layout, clip: Clip) -> None:
        view = replace(self.view, public=clip.position)
        board = Board(layout, view.table, None if clip.position.outcome else view.wolves)
        _annotate(board, replace(view, public=clip.known), clip.position)
        self._wolf_forms.dress(board)
        still = clip.animation.still if self.app.settings.reduced_motion else None
        clip.animation.pose(board, self.animator.time if still is None else still)
        board.gloom = self.animator.gloom
        paint = partial(self._paint_background, page, layout, clip)
        self._frames.draw_clip(page.surface, board, (clip, self.view, page.metrics), paint)
        self._draw_over(page, board)

    def _draw_over(self, page: Page, board: Board) -> None:
        self._board = board
        for picture, centre in board.sprites:
            art.stamp(page.surface, picture, centre)

    def _paint_background(self, page: Page, layout: Layout, clip: Clip, picture: Surface) -> None:
        view, events = replace(self.view, public=clip.position), clip.position.events
        actor = events[-1].seat if events and not clip.position.outcome else None
        if events and events[-1].kind in (Happening.DAWN, Happening.NIGHTFALL):
            actor = view.table.whose_turn
        cloth.mark_empty_cells(picture, layout, view.table)
        page, bar = page.aside(picture), Bar(actor, clip.caption, Phrase("caption.skip"))
        known = replace(view, public=clip.known)
        self._draw_bars(page, layout, view.table, bar)
        self.panels.draw(page, layout, view, known, self._host.aside(), Weighing())
        draw_trays(page, layout, replace(view, deduction=False), view.wolves, actor, 0)

    def _draw_at_rest(self, page: Page, layout: Layout) -> None:
        surface, view = page.surface, self.view
        past = self.panels.log.event_at(page.pointed)
        supposed = self.panels.notebook.supposed
        board = Board(layout, past.table if past else view.table, supposed or view.wolves)
        for cell in CELLS:
            plain = Spot(("cell", cell), layout.card(cell), hotkey=ord(_KEYPAD[cell]))
            page.spot(self.selector.cell_spot(plain, cell))
        aside = self._host.aside()
        if past:
            _look_back(board, past)
        else:
            self._highlight_present(page, board, aside)
        table, card = board.table, self.pointed_card(page)
        recorder = Recorder(surface.size)
        cloth.mark_empty_cells(recorder, layout, table)
        shows_reach = not page.dragged and self.selector.shows_reach()
        reach = table.reach(card) if card and shows_reach else frozenset()
        cloth.shade(recorder, layout, reach)
        with page.onto(recorder):
            self._draw_bars(page, layout, table, self._host.bar(page))
            self.panels.draw(page, layout, view, view, aside, self.selector.weighing(page))
            due = self.due or view.table.to_move
            draw_trays(page, layout, view, supposed or view.wolves, due, self._dots)
        board.draw(recorder)
        self._frames.draw_at_rest(surface, recorder, night=board.night == 1)
        self._draw_over(page, board)
        if past:
            moment = when(table.turn) if table.turn else Phrase("when.draft")
            _flag(page, layout, Phrase("flag.past", when=moment))
        elif supposed:
            _flag(page, layout, Phrase("flag.supposed", wolves=supposed))
        else:
            self.selector.draw_over(page, layout)
        detail = layout.detail
        if aside and aside.draw:
            detail = detail.move_to(top=layout.trays[Seat.ALPHA].top)
        if table.drawn and not past:
            page.spot(Spot("drawn", detail))
        if card := card or (None if past else table.drawn):
            draw = partial(draw_detail, surface, page.metrics, detail, card, table.deck[card])
            page.on_top.append(draw)
        page.default = page.default or ("cell", 4)

    def _draw_bars(self, page: Page, layout: Layout, table: Table, bar: Bar) -> None:
        draw_bar(page, layout.prompt, bar, self.view.players[bar.seat].level if bar.seat else None)
        draw_tracker(page, layout.tracker, table)
        tools = self._host.tools()
        across = len(tools) // len(layout.tools)
        for index, row in enumerate(layout.tools):
            page.buttons(tools[index * across : (index + 1) * across], row)

    def _highlight_present(self, page: Page, board: Board, aside: Aside | None) -> None:
        view, table = self.view, self.view.table
        _annotate(board, view, view.public)
        self._wolf_forms.dress(board)
        if pointed := pointed_cards(view.public, page.pointed):
            board.light(pointed, dim_others=len(pointed) > 2)
        elif aside:
            board.light(aside.cards, dim_others=False)
        if view.public.outcome:
            moments.unmask(board, view.public.suspects[0])
        elif table.phase is Phase.VERDICT:
            moments.hold_hands_up(board, table.pending_cards)
        elif table.phase is Phase.APPEAL:
            moments.tag_vote(board, table.pending_cards)
        elif table.phase is Phase.ANSWER:
            light_question(board, table.pending)
        self.selector.highlight(page, board)

    def pointed_card(self, page: Page) -> Card | None:
        """The card under the mouse or the keyboard's focus."""
        match page.pointed:
            case ("cell", int(cell)):
                return self.view.table.board[cell]
        return self.selector.pointed_card(page)


def _collect_garbage() -> None:
    """Free earlier scenes' widgets, and spare later collections the rest: it takes two frames."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def _taken_for_wolves(view: View) -> frozenset[Card]:
    """By the player's marks, or the notebook's automatic page: the table deduces nothing."""
    if view.public.outcome or not (view.deduction or view.notes):
        return frozenset()
    return frozenset(marks.marked(marks.marks_in(view), Mark.WOLF))


def _annotate(board: Board, view: View, position: PublicGame) -> None:
    """Put on each card what is known of it, and what the turn before a position did to it."""
    metrics, changes = board.metrics, last_changes(position)
    seat = position.table.whose_turn.opponent
    for card, pose in board.poses.items():
        pose.badges = marks.badges(metrics, view, card, metrics.px(BADGE))
        pose.slips = [signs.change(metrics, change, seat) for change in changes.get(card, ())]


def _look_back(board: Board, event: Event) -> None:
    board.looking_back = True
    if event.table.phase is Phase.VERDICT and event.kind is not Happening.RESIGNED:
        moments.tag_vote(board, event.cards)
    elif event.kind in (Happening.ASKED, *ANSWERS):
        light_question(board, event.table.pending)
    else:
        for card in event.cards:
            board.poses[card].tag = Tag.THEN


def _flag(page: Page, layout: Layout, words: Phrase) -> None:
    """Say, over the tracker, that the table is not showing the present truth."""
    metrics = page.metrics
    page.surface.blit(
        shapes.box(layout.tracker.size, metrics.px(12), shapes.PAPER, palette.INK), layout.tracker
    )
    page.write(words, display(18, palette.INK), layout.tracker)
