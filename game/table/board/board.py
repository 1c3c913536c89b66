"""The cards and tokens of one frame. An animation poses them; `draw` puts them on the screen."""

from dataclasses import dataclass, field
from enum import Enum

import pygame
from pygame import Surface, Vector2

from engine import Action, Card, Pair, Seat, Table
from engine.rules import outlook
from engine.rules.questions import question_of
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.fonts import Face
from game.look.metrics import Metrics
from game.look.text import Style, typeset
from game.table.board import cards, signs
from game.table.board.cards import Appearance
from game.table.board.tokens import OMEN, SHIELD, Slot, Token, tokens_on
from game.table.layout import CARD, Layout
from game.table.narration import when

# Each token's size and its place from the middle of a card; on a wolf, the medallion comes first.
_PLACES = {OMEN: (72, 100, -84), SHIELD: (58, 110, -12)}
_WOLF_PLACES = {OMEN: (72, 106, -34), SHIELD: (58, 118, 18)}
_REST_PLACE = (62, -106, 10)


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
    BLIND_SPOT = ("#5b5470", palette.TEXT, None)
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
    raised: bool = False
    selectable: bool = False
    dimmed: bool = False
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
        self.poses = {
            card: Pose(layout.centre(cell), self._appearance(card), card in table.dead)
            for cell, card in enumerate(table.board)
            if card
        }
        self.tokens = tokens_on(table)
        self.sprites: list[tuple[Surface, Vector2]] = []
        """Pictures for the animation to lay over everything, each by its centre."""
        self.threats: frozenset[Card] = frozenset()
        """The cards that reach an omen."""
        self.in_wolf_reach: frozenset[Card] = frozenset()
        """The cards in a wolf's reach."""
        self.blind_spots: frozenset[Card] = frozenset()
        """The cards that the one pointed at does not reach."""
        self._measure_reach(table)

    def _appearance(self, card: Card) -> Appearance:
        if any(ghost.card is card for ghost in self.table.ghosts):
            return Appearance.GHOST
        return Appearance.RESTING if self.table.rest_on(card) else Appearance.LIVING

    def _measure_reach(self, table: Table) -> None:
        self.threats = frozenset(outlook.threats(table))
        self.in_wolf_reach = frozenset(outlook.in_reach(table, self.wolves))

    def mark_blind_spots(self, card: Card) -> None:
        """Tag the few whom a wide reach misses: its shading alone would cover nearly all."""
        table = self.table
        if 2 * len(table.reach(card)) > len(table.board):
            missed = (each for each in table.living if each in self.poses and each is not card)
            self.blind_spots = frozenset(each for each in missed if not table.reaches(card, each))

    def preview_swap(self, one: Card, other: Card) -> None:
        """Lean two cards toward each other, and mark reach as it would be after their swap."""
        self._measure_reach(outlook.after_swap(self.table, one, other))
        lean = (self.poses[other].centre - self.poses[one].centre).normalize() * self.metrics.px(10)
        self.poses[one].centre += lean
        self.poses[other].centre -= lean
        self.poses[other].tag = Tag.CHOSEN

    def token_place(self, token: Token) -> tuple[Vector2, int]:
        """A token's centre and size."""
        if isinstance(token.place, Slot):
            slot = self.layout.slot(*token.place)
            return Vector2(slot.center), slot.width
        places = _WOLF_PLACES if token.place in self.wolves else _PLACES
        size, *offset = places.get(token.art, _REST_PLACE)
        return self.poses[token.place].centre + self.metrics.size(*offset), self.metrics.px(size)

    def draw(self, surface: Surface) -> None:
        """Draw the cards, then what lies on them, with raised ones last."""
        for raised in (False, True):
            layer = {card: pose for card, pose in self.poses.items() if pose.raised is raised}
            for card, pose in layer.items():
                art.stamp(surface, self._picture(card, pose), pose.centre)
            for card, pose in layer.items():
                if pose.settled:
                    self._highlight(surface, card, pose)
            for token in self.tokens:
                if token.place in layer or (isinstance(token.place, Slot) and not raised):
                    centre, size = self.token_place(token)
                    art.stamp(surface, token_picture(token.art, size), centre)

    def _picture(self, card: Card, pose: Pose) -> Surface:
        face = self.table.deck[card]
        if pose.dead:
            grave = next(grave for grave in self.table.graves if grave.card is card)
            picture = cards.sideways(self.metrics, grave, face)
        else:
            picture = cards.upright(
                self.metrics, card, face, pose.appearance, night=self.night == 1
            )
        if pose.greyness:
            picture = picture.copy()
            picture.blit(
                art.faded(cards.upright(self.metrics, card, face, Appearance.GREY), pose.greyness)
            )
        if pose.turned:
            shrink = 1 - (1 - cards.DEAD_SCALE) * pose.turned
            picture = pygame.transform.rotozoom(picture, -90 * pose.turned, shrink)
        if pose.squeeze != 1:
            width = max(1, round(picture.width * pose.squeeze))
            picture = pygame.transform.scale(picture, (width, picture.height))
        return picture

    def _highlight(self, surface: Surface, card: Card, pose: Pose) -> None:
        metrics = self.metrics

        def put(picture: Surface, x: float = 0, y: float = 0) -> None:
            art.stamp(surface, picture, pose.centre + metrics.size(x, y))

        ghost = next((ghost for ghost in self.table.ghosts if ghost.card is card), None)
        wolf, hunted = card in self.wolves, card in self.in_wolf_reach
        tag = pose.tag or (Tag.BLIND_SPOT if card in self.blind_spots else None)
        tag = tag or (
            Tag.WOLF if wolf else Tag.IN_REACH if hunted else Tag.GHOST if ghost else None
        )
        width, height = (side * cards.DEAD_SCALE for side in CARD[::-1]) if pose.dead else CARD
        ring = pose.tag or (Tag.WOLF if wolf else Tag.GHOST if ghost else None)
        if pose.dimmed:
            put(shapes.wash(metrics.size(width, height), metrics.px(12), palette.INK, 0.5))
        if pose.selectable and not pose.tag:
            size = metrics.size(width + (12 if ring else 0), height + (4 if ring else 0))
            shapes.stamp_outline(surface, metrics, shapes.brackets(metrics, size), pose.centre)
        if ring:
            size, dashed = metrics.size(width, height), ring is Tag.GHOST
            band = shapes.ring(metrics, size, ring.value[0], dashed=dashed)
            shapes.stamp_outline(surface, metrics, band, pose.centre)
        foot = pose.centre.y + metrics.px(38 if pose.dead else 53)
        if ghost:
            slip = _ghost_slip(metrics, ghost.last_turn)
            surface.blit(slip, slip.get_rect(left=pose.centre.x - metrics.px(102), bottom=foot))
            foot -= slip.height
        for slip in pose.slips:
            surface.blit(slip, slip.get_rect(centerx=pose.centre.x - metrics.px(15), bottom=foot))
            foot -= slip.height
        if tag:
            pill = tag.pill(metrics)
            pill = pill if pose.swell == 1 else pygame.transform.smoothscale_by(pill, pose.swell)
            put(pill, 0, -height / 2)
        if wolf and pose.appearance is not Appearance.WOLF:
            put(art.head("wolf", metrics.px(56), palette.RED), 102, -94)
        if card in self.threats:
            put(signs.threat(metrics.px(34)), 117, 62)
        for row, badge in enumerate(pose.badges):
            put(badge, -119, 98 - 35 * row)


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
    words = typeset(metrics, text, Style(17, palette.INK, Face.BOLD))
    size = words.width + metrics.px(12), words.height + metrics.px(2)
    slip = shapes.box(size, metrics.px(6), palette.GHOST, palette.INK).copy()
    art.stamp(slip, words, slip.get_rect().center)
    return slip


def seat_head(metrics: Metrics, seat: Seat, size: float) -> Surface:
    """A player's portrait in a round frame."""
    name = "wolf" if seat is Seat.ALPHA else "investigator"
    return art.head(name, metrics.px(size), palette.SEAT[seat])
