"""The cards and tokens of one frame. An animation poses them; `draw` puts them on the screen."""

from collections.abc import Collection, Sized
from dataclasses import dataclass, field
from enum import Enum

import pygame
from pygame import Rect, Surface, Vector2

from engine import Action, Card, Pair, Seat, Table
from engine.ai import Level
from engine.rules import outlook
from engine.rules.questions import question_of
from engine.rules.whatif import WhatIf
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.fonts import Lettering
from game.look.metrics import Metrics
from game.look.text import CENTRE, Style, typeset
from game.table.board import cards, reach_map, signs
from game.table.board.cards import Appearance
from game.table.board.tokens import OMEN, SHIELD, Slot, Token, tokens_on
from game.table.characters import Character
from game.table.layout import CARD, Layout
from game.table.narration import when

# Each token's size and its place from the middle of its card, whose edge it never crosses.
_PLACES = {OMEN: (60, 76, -84), SHIELD: (44, 82, -39)}
_REST_PLACE = (48, -80, -20)
_UNDER_REST = 42
"""A portrait that ends higher than this has no room for a badge under a rest marker."""
_MAP = 70
_GLOOM = "#080418"
BADGE = 38


def nearly_all(some: Sized, everyone: Sized) -> bool:
    """Whether a sign on these cards would stand on so many that it told nothing."""
    return 3 * len(some) > 2 * len(everyone)


class Tag(Enum):
    """A state that is written over a card: its colour, lettering and sign."""

    CHOSEN = (palette.TEXT, palette.INK, None)
    USING = (palette.PAPER_DARK, palette.INK, None)
    THEN = (palette.PAPER, palette.INK, None)
    VOTER = (palette.YELLOW, palette.INK, "hand")
    ACCUSED = (palette.INK, palette.TEXT, "cross")
    VICTIM = (palette.INK, palette.TEXT, "claws")
    TARGET = (palette.INK, palette.TEXT, "crosshair")
    ASKED = (palette.TEXT, palette.INK, "speech")
    COVERED = ("#3569d6", palette.TEXT, None)
    OMEN = (palette.OMEN, palette.INK, None)
    SUGGESTED = (palette.FOCUS, palette.INK, "star")
    WOLF = (palette.RED, palette.TEXT, None)
    IN_REACH = ("#ffb08f", palette.INK, "claws")
    OUT_OF_REACH = ("#5b5470", palette.TEXT, None)
    GHOST = (palette.GHOST, palette.INK, None)

    def pill(self, metrics: Metrics) -> Surface:
        """Its picture."""
        return shapes.pill(metrics, metrics.say(f"tag.{self.name.lower()}"), *self.value)


@dataclass
class Pose:
    """A card in this frame."""

    centre: Vector2
    appearance: Appearance
    dead: bool = False
    greyness: float = 0.0
    turned: float = 0.0
    """From 0, upright, to 1, on its side."""
    squeeze: float = 1.0
    """Its width while it flips over."""
    wolf: bool = False
    """Whether the viewer's notebook has it down as a wolf, and so it wears its wolf form."""
    raised: bool = False
    """Whether it lies over the others, and stays in the light when that goes down."""
    selectable: bool = False
    dimmed: bool = False
    lit: bool = False
    """Whether a clue or a hint is pointing at it."""
    tag: Tag | None = None
    swell: float = 1.0
    """The size of its tag."""
    badges: list[Surface] = field(default_factory=list)
    slips: list[Surface] = field(default_factory=list)
    """Words that lie on its portrait, from the foot up."""

    @property
    def settled(self) -> bool:
        """Whether it lies flat and face up, and so can wear rings and tags."""
        return not self.turned and self.squeeze == 1 and self.appearance is not Appearance.BACK


class Board:
    """Starts as the table at rest."""

    def __init__(self, layout: Layout, table: Table, wolves: Pair | None) -> None:
        self.layout, self.metrics, self.table = layout, layout.metrics, table
        self.wolves: tuple[Card, ...] = wolves or ()
        self.night = 1.0 if table.turn % 2 else 0.0
        self.gloom = 0.0
        self.poses = {
            card: Pose(layout.centre(cell), self._appearance(card), card in table.dead)
            for cell, card in enumerate(table.board)
            if card
        }
        self.tokens = tokens_on(table)
        self.sprites: list[tuple[Surface, Vector2]] = []
        """Pictures for the animation to lay over everything, each by its centre."""
        self.previewed = table
        """The table whose reach is shown: as it lies, or as the next click would leave it."""
        self.looking_back = False
        """Whether an omen on the dead still counts, as it does for the kill just made."""

    def _appearance(self, card: Card) -> Appearance:
        if any(ghost.card is card for ghost in self.table.ghosts):
            return Appearance.GHOST
        return Appearance.RESTING if self.table.rest_on(card) else Appearance.LIVING

    @property
    def threats(self) -> list[Card]:
        """The cards to wear an eye for reaching an omen: none, if nearly all do."""
        table = self.previewed
        reaching = outlook.threats(table, looking_back=self.looking_back)
        return [] if nearly_all(reaching, set(Card) - table.omens) else reaching

    @property
    def reach_tags(self) -> dict[Card, Tag]:
        """Those in the wolves' reach or, if that is nearly all, those out of it."""
        if not self.wolves:
            return {}
        prey = set(self.previewed.living).difference(self.wolves)
        hunted = prey.intersection(outlook.in_reach(self.previewed, self.wolves))
        if nearly_all(hunted, prey):
            return dict.fromkeys(prey - hunted, Tag.OUT_OF_REACH)
        return dict.fromkeys(hunted, Tag.IN_REACH)

    def light(self, lit: Collection[Card], *, dim_others: bool) -> None:
        """Pick some cards out."""
        for card, pose in self.poses.items():
            pose.lit, pose.dimmed = card in lit, pose.dimmed or (dim_others and card not in lit)

    def preview_swap(self, one: Card, other: Card) -> None:
        """Lean two cards toward each other, and mark reach as it would be after their swap."""
        self.previewed = WhatIf(self.table).swapped(one, other).table
        lean = (self.poses[other].centre - self.poses[one].centre).normalize() * self.metrics.px(10)
        self.poses[one].centre += lean
        self.poses[other].centre -= lean
        self.poses[other].tag = Tag.CHOSEN

    def token_place(self, token: Token) -> tuple[Vector2, int]:
        """A token's centre and size."""
        if isinstance(token.place, Slot):
            slot = self.layout.slot(*token.place)
            return Vector2(slot.center), slot.width
        pose, (size, x, y) = self.poses[token.place], _PLACES.get(token.art, _REST_PLACE)
        # A card on its side is lower.
        y = max(y, -70) if pose.dead else y
        return pose.centre + self.metrics.size(x, y), self.metrics.px(size)

    def draw(self, surface: Surface) -> None:
        """Draw the cards, then what lies on them, with raised ones last."""
        threats, tags = self.threats, self.reach_tags
        offered = [pose for pose in self.poses.values() if pose.selectable or pose.tag]
        bracketed = not nearly_all(offered, self.table.living)
        for raised in (False, True):
            if raised and self.gloom:
                shade = pygame.Color("white").lerp(_GLOOM, self.gloom)
                surface.fill(shade, self.layout.stage, pygame.BLEND_RGB_MULT)
            layer = {card: pose for card, pose in self.poses.items() if pose.raised is raised}
            for card, pose in layer.items():
                art.stamp(surface, self.picture(card), pose.centre)
            for card, pose in layer.items():
                if pose.settled:
                    self._draw_signs(surface, card, pose, threat=card in threats)
                    self._draw_state(surface, card, pose, tags.get(card), bracketed=bracketed)
            for token in self.tokens:
                if token.place in layer or (isinstance(token.place, Slot) and not raised):
                    centre, size = self.token_place(token)
                    art.stamp(surface, token_picture(token.art, size), centre)

    def picture(self, card: Card) -> Surface:
        """A card as it is posed."""
        face, pose = self.table.deck[card], self.poses[card]
        metrics = cards.as_wolf(self.metrics, card) if pose.wolf else self.metrics
        if pose.dead:
            grave = next(grave for grave in self.table.graves if grave.card is card)
            picture = cards.sideways(metrics, grave, face)
        else:
            picture = cards.on_table(metrics, card, face, pose.appearance, night=self.night == 1)
        if pose.greyness:
            picture = picture.copy()
            picture.blit(
                art.faded(cards.on_table(metrics, card, face, Appearance.GREY), pose.greyness)
            )
        if pose.turned:
            shrink = 1 - (1 - cards.DEAD_SCALE) * pose.turned
            picture = pygame.transform.rotozoom(picture, -90 * pose.turned, shrink)
        return art.squeezed(picture, pose.squeeze)

    def _draw_signs(self, surface: Surface, card: Card, pose: Pose, *, threat: bool) -> None:
        """Along the portrait's foot: what is known of the card, what it did, and its reach."""
        metrics = self.metrics
        foot = 36 if pose.dead else cards.portrait_foot(metrics) - CARD[1] / 2 - 3
        left, bottom = pose.centre + metrics.size(-101, foot)
        row = Rect((0, 0), metrics.size(202, _MAP)).move_to(bottomleft=(left, bottom))
        if not pose.dead and card in self.previewed.living:
            picture = reach_map.of_card(self.previewed, card, row.height)
            place = surface.blit(picture, picture.get_rect(bottomright=row.bottomright))
            if threat:
                art.stamp(
                    surface,
                    signs.threat(metrics.px(30)),
                    place.move(metrics.size(-14, 18)).bottomright,
                )
        badges = pose.badges
        if card in self.wolves and not (pose.wolf or pose.appearance is Appearance.WOLF):
            form = art.wolf_form(metrics.portrait(card))
            badges = [art.head(form, metrics.px(BADGE), palette.RED), *badges]
        if self.table.rest_on(card) and foot < _UNDER_REST:
            left += metrics.px(_REST_PLACE[0])
        for badge in badges:
            surface.blit(badge, badge.get_rect(bottomleft=(left, bottom)))
            left += badge.width
        ghosts = [ghost for ghost in self.table.ghosts if ghost.card is card]
        slips = [_ghost_slip(metrics, ghost.last_turn) for ghost in ghosts] + pose.slips
        bottom -= metrics.px(BADGE) * (len(badges) > 1)
        for slip in slips:
            surface.blit(slip, slip.get_rect(right=row.right - metrics.px(_MAP + 2), bottom=bottom))
            bottom -= slip.height

    def _draw_state(
        self, surface: Surface, card: Card, pose: Pose, reach: Tag | None, *, bracketed: bool
    ) -> None:
        """Its ring or brackets, and the one tag that matters most."""
        metrics = self.metrics
        ghost = any(ghost.card is card for ghost in self.table.ghosts)
        own = Tag.WOLF if card in self.wolves else Tag.GHOST if ghost else None
        ring, tag = pose.tag or own, pose.tag or reach or own
        width, height = (side * cards.DEAD_SCALE for side in CARD[::-1]) if pose.dead else CARD
        size = metrics.size(width, height)
        if pose.dimmed:
            art.stamp(surface, shapes.wash(size, metrics.px(12), palette.INK, 0.55), pose.centre)
        if pose.selectable and bracketed and not pose.tag:
            shapes.stamp_outline(surface, metrics, shapes.brackets(metrics, size), pose.centre)
        if pose.lit and not pose.tag:
            band = shapes.ring(metrics, size, palette.FOCUS)
            shapes.stamp_outline(surface, metrics, band, pose.centre)
        elif ring:
            band = shapes.ring(metrics, size, ring.value[0], dashed=ring is Tag.GHOST)
            shapes.stamp_outline(surface, metrics, band, pose.centre)
        if tag:
            pill = tag.pill(metrics)
            pill = pill if pose.swell == 1 else pygame.transform.smoothscale_by(pill, pose.swell)
            art.stamp(surface, pill, pose.centre + metrics.size(-6, 13 - height / 2))


def light_question(board: Board, use: Action | None) -> None:
    """Tag the card that a question names, light those that it covers, and dim the others."""
    if use is None:
        return
    covered = question_of(board.table, use).covered
    for card, pose in board.poses.items():
        if card in covered:
            pose.tag = Tag.COVERED
        elif card in use.cards[1:]:
            pose.tag = Tag.ASKED
        else:
            pose.dimmed = True


@cached(24)
def token_picture(name: str, size: int) -> Surface:
    """A token with its shadow."""
    return shapes.shadowed(art.picture(name, size), max(3, size // 12))


@cached(4)
def _ghost_slip(metrics: Metrics, last_turn: int) -> Surface:
    metrics = metrics._replace(large_text=False)
    text = metrics.say("tag.leaves", when=when(last_turn))
    words = typeset(metrics, text, Style(17, palette.INK, Lettering.BOLD, CENTRE), metrics.px(116))
    size = words.width + metrics.px(12), words.height + metrics.px(2)
    slip = shapes.new_box(size, metrics.px(6), palette.GHOST, palette.INK)
    art.stamp(slip, words, slip.get_rect().center)
    return slip


def seat_head(metrics: Metrics, seat: Seat, size: float, level: Level | None = None) -> Surface:
    """A player's portrait in a round frame: the seat's own, or that of an AI's character."""
    if level:
        return Character(seat, level).head(metrics, size)
    name = "wolf" if seat is Seat.ALPHA else "investigator"
    return art.head(name, metrics.px(size), palette.SEAT[seat])
