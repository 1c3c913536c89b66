"""How each event is acted out. Times are in milliseconds, and none depends on a secret."""

from collections.abc import Callable
from functools import partial

from pygame import Vector2

from engine import Event, Happening, Table
from engine.rules.table import round_of
from game.look import palette
from game.sound import SoundEffect
from game.table.animation import moments, sprites
from game.table.animation.clip import Animation
from game.table.animation.easing import hump, in_out_cubic, in_out_sine, out_cubic, span
from game.table.animation.flights import FLIGHT, fly
from game.table.board.board import Board
from game.table.board.cards import Appearance

_SWAP = 380
_FLIP = 220
_DEAL = 70 * 8 + 420 + _FLIP
_BANNER = 900


def animation_for(event: Event, before: Table, dropped: Vector2 | None = None) -> Animation:
    """The animation of an event. `dropped` is where a dragged card was let go."""
    kind = event.kind
    if staged := moments.staged(event, before):
        return staged
    if kind in _BANNERS:
        sign, colour, sound = _BANNERS[kind]
        announce = partial(_announce, sign, colour, event, before)
        return Animation(_BANNER, announce, ((0, sound),) if sound else ())
    if before.board != event.table.board and kind is not Happening.PLACED:
        swap = partial(_swap, event, before, dropped)
        return Animation(_SWAP, swap, ((0, SoundEffect.CARD),), _SWAP)
    length, sound, pose = _ANIMATIONS.get(kind, (FLIGHT, SoundEffect.TOKEN, fly))
    return Animation(length, partial(pose, event, before), ((0, sound),) if sound else (), length)


def _swap(event: Event, before: Table, dropped: Vector2 | None, board: Board, time: float) -> None:
    t = in_out_cubic(span(time, 0, _SWAP))
    for card in event.cards:
        pose = board.poses[card]
        start = board.layout.centre(before.cell(card))
        arc = (pose.centre - start).rotate(90).normalize() * board.metrics.px(46) * hump(t)
        if dropped and dropped.distance_to(pose.centre) < dropped.distance_to(start):
            start, arc = dropped, Vector2()
        pose.centre, pose.raised = start.lerp(pose.centre, t) + arc, True
    fly(event, before, board, time)


def _revive(event: Event, _: Table, board: Board, time: float) -> None:
    pose = board.poses[event.cards[0]]
    pose.turned = pose.greyness = 1 - hump(span(time, 0, 650) / 2)
    pose.raised = True


def _place(event: Event, _: Table, board: Board, time: float) -> None:
    pose = board.poses[event.cards[0]]
    start = Vector2(board.layout.detail.center)
    pose.centre, pose.raised = start.lerp(pose.centre, out_cubic(span(time, 0, 420))), True


def _do_nothing(event: Event, _: Table, board: Board, time: float) -> None:
    moments.stamp(board, event.kind, board.poses[event.cards[0]].centre, time, palette.TEXT)


def _announce(
    sign: str, colour: str, event: Event, before: Table, board: Board, time: float
) -> None:
    metrics = board.metrics
    if event.table.turn != before.turn:
        dusk = in_out_sine(span(time, 0, _BANNER))
        board.night = dusk if board.night else 1 - dusk
    text = metrics.say(f"banner.{event.kind}", round=round_of(event.table.turn))
    opacity = min(span(time, 0, 160), 1 - span(time, 740, 160))
    banner = sprites.grown(sprites.banner(metrics, text, sign, colour), 1, opacity)
    board.sprites.append((banner, Vector2(board.layout.board.center)))


def _deal(board: Board, time: float) -> None:
    middle = Vector2(board.layout.board.center)
    for order, pose in enumerate(board.poses.values()):
        pose.centre = middle.lerp(pose.centre, out_cubic(span(time, 70 * order, 420)))
        turn = span(time, 70 * order + 420, _FLIP)
        pose.squeeze = abs(1 - 2 * turn)
        if turn < 0.5:
            pose.appearance = Appearance.BACK


DEAL = Animation(_DEAL, _deal, ((0, SoundEffect.DEAL),), _DEAL)

_BANNERS = {
    Happening.NIGHTFALL: ("moon", palette.SALMON, SoundEffect.NIGHTFALL),
    Happening.DAWN: ("sun", palette.YELLOW, SoundEffect.DAWN),
    Happening.VOTE_BARRED: ("bar", palette.SALMON, SoundEffect.FAILED),
    Happening.RESIGNED: ("times", palette.TEXT, None),
}
_ANIMATIONS: dict[
    Happening, tuple[float, SoundEffect | None, Callable[[Event, Table, Board, float], None]]
] = {
    Happening.PLACED: (420, SoundEffect.CARD, _place),
    Happening.NO_VOTE: (200, None, fly),
    Happening.ACCEPTED: (200, None, fly),
    Happening.OMEN: (FLIGHT, SoundEffect.OMEN, fly),
    Happening.OMEN_SHIFTED: (FLIGHT, SoundEffect.OMEN, fly),
    Happening.OMEN_COPIED: (FLIGHT, SoundEffect.OMEN, fly),
    Happening.SHIELDED: (FLIGHT, SoundEffect.SHIELD, fly),
    Happening.SHIELD_GONE: (FLIGHT, None, fly),
    Happening.DID_NOTHING: (700, None, _do_nothing),
    Happening.NO_ACTION: (700, None, fly),
    Happening.REVIVED: (650, SoundEffect.GHOST, _revive),
}
