"""How each event is acted out. Times are in milliseconds, and none depends on a secret."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Vector2

from engine import Card, Event, Happening, Pair, Table
from engine.coach.clues import Clue
from engine.rules.events import DEATHS
from engine.rules.questions import pending_question
from engine.rules.table import round_of
from game.look import palette
from game.sound import SoundEffect
from game.table.animation import sprites
from game.table.animation.easing import hump, in_out_cubic, in_out_sine, out_back, out_cubic, span
from game.table.board import cards
from game.table.board.board import Board, Pose, Tag, light_question, token_picture
from game.table.board.cards import Appearance
from game.table.board.tokens import OMEN, Slot, Token, tokens_on
from game.table.narration import ANSWERS, bubble
from game.table.panels import clue_cards

_FLIGHT = 360
_SWAP = 380
_FLIP = 220


class Animation(NamedTuple):
    """One animation. `pose` gets the table as it will be afterwards, and the time."""

    length: float
    sound: SoundEffect | None
    pose: Callable[[Board, float], None]


def animation_for(event: Event, before: Table, dropped: Vector2 | None = None) -> Animation:
    """The animation of an event. `dropped` is where a dragged card was let go."""
    kind = event.kind
    if kind in DEATHS:
        sound = SoundEffect.GHOST if kind is Happening.GHOST_LEFT else SoundEffect.KILL
        return Animation(900, sound, partial(_die, event, before))
    if before.board != event.table.board and kind is not Happening.PLACED:
        return Animation(_SWAP, SoundEffect.CARD, partial(_swap, event, before, dropped))
    length, effect, pose = _ANIMATIONS.get(kind, (_FLIGHT, SoundEffect.TOKEN, _fly))
    return Animation(length, effect, partial(pose, event, before))


def _fly(event: Event, before: Table, board: Board, time: float) -> None:
    """Move whichever tokens lie elsewhere than they did."""
    t = span(time, 0, _FLIGHT)
    earlier = tokens_on(before)
    left = [token for token in earlier if token not in board.tokens]
    for token in [token for token in board.tokens if token not in earlier]:
        origin = next((each for each in left if each.art == token.art), None)
        if origin:
            left.remove(origin)
        start, first_size = board.token_place(
            origin or Token(token.art, _source(event, before, token))
        )
        end, size = board.token_place(token)
        board.tokens.remove(token)
        centre = start + (end - start) * out_back(t) - (0, board.metrics.px(40) * hump(t))
        scale = (first_size / size * (1 - t) + t) * (1 + 0.25 * hump(t))
        board.sprites.append((sprites.grown(token_picture(token.art, size), scale), centre))
    for token in left:
        centre, size = board.token_place(token)
        board.sprites.append(
            (sprites.grown(token_picture(token.art, size), 1 + t / 2, 1 - t), centre)
        )


def _source(event: Event, before: Table, token: Token) -> Card | Slot:
    """Where a piece that was not in play comes from."""
    if event.kind is Happening.OMEN_COPIED:
        return min(before.omens)
    return Slot(event.seat, 0) if token.art == OMEN else event.table.pending_cards[0]


def _swap(event: Event, before: Table, dropped: Vector2 | None, board: Board, time: float) -> None:
    t = in_out_cubic(span(time, 0, _SWAP))
    for card in event.cards:
        pose = board.poses[card]
        start = board.layout.centre(before.cell(card))
        arc = (pose.centre - start).rotate(90).normalize() * board.metrics.px(46) * hump(t)
        if dropped and dropped.distance_to(pose.centre) < dropped.distance_to(start):
            start, arc = dropped, Vector2()
        pose.centre, pose.raised = start.lerp(pose.centre, t) + arc, True
    _fly(event, before, board, time)


def _die(event: Event, before: Table, board: Board, time: float) -> None:
    card = event.cards[0]
    pose = board.poses[card]
    turned = in_out_cubic(span(time, 180, 520))
    if turned == 1:
        return
    ghost = any(each.card is card for each in before.ghosts)
    pose.appearance = Appearance.GHOST if ghost else pose.appearance
    pose.dead, pose.raised, pose.turned, pose.greyness = False, True, turned, turned
    cut = out_cubic(span(time, 0, 180))
    wound = sprites.grown(
        cards.wound(board.metrics, DEATHS[event.kind]), 3 - 1.2 * cut - 0.8 * turned, cut
    )
    board.sprites.append((wound, pose.centre + Vector2(board.metrics.size(-4, -50)) * turned))


def _revive(event: Event, _: Table, board: Board, time: float) -> None:
    pose = board.poses[event.cards[0]]
    pose.turned = pose.greyness = 1 - hump(span(time, 0, 650) / 2)
    pose.raised = True


def _place(event: Event, _: Table, board: Board, time: float) -> None:
    pose = board.poses[event.cards[0]]
    start = Vector2(board.layout.detail.center)
    pose.centre, pose.raised = start.lerp(pose.centre, out_cubic(span(time, 0, 420))), True


def _call_vote(event: Event, before: Table, board: Board, time: float) -> None:
    tag_vote(board, event.cards)
    _fly(event, before, board, time)
    for order, voter in enumerate(event.cards[1:]):
        board.poses[voter].swell = 1 + 0.4 * hump(span(time, 90 * order, 260))


def tag_vote(board: Board, vote: tuple[Card, ...]) -> None:
    """Tag a vote's target and voters."""
    for order, card in enumerate(vote):
        board.poses[card].tag = Tag.VOTER if order else Tag.ACCUSED


def _stamp(event: Event, before: Table, board: Board, time: float) -> None:
    """Stamp a word on the first card of the event."""
    if len(event.cards) > 1:
        tag_vote(board, event.cards)
    deadly = event.kind in (Happening.PASSED, Happening.OVERRULED)
    word = board.metrics.say(f"seal.{event.kind}")
    seal = sprites.seal(board.metrics, word, palette.SALMON if deadly else palette.TEXT)
    t = out_cubic(span(time, 0, 300))
    board.sprites.append(
        (sprites.grown(seal, 1.8 - 0.8 * t, t), board.poses[event.cards[0]].centre)
    )
    _fly(event, before, board, time)


def _speak(event: Event, _: Table, board: Board, time: float) -> None:
    """A question, or its answer, in a bubble over whoever says it."""
    table, metrics, answering = event.table, board.metrics, event.kind in ANSWERS
    light_question(board, table.pending)
    words = bubble(event)
    speaker = board.poses[pending_question(table).asked if answering else table.pending_cards[0]]
    t = span(time, 0, 240)
    centre = speaker.centre - (0, metrics.px(20 + 45 * out_back(t)))
    leaving = in_out_cubic(span(time, 1440, 260))
    centre = centre.lerp(board.layout.log.center, leaving)
    picture = sprites.bubble(metrics, metrics.say(words), loud=answering)
    board.sprites.append(
        (sprites.grown(picture, out_back(t) * (1 - leaving / 2), 1 - leaving), centre)
    )


def _announce(
    sign: str, colour: str, event: Event, before: Table, board: Board, time: float
) -> None:
    metrics = board.metrics
    if event.table.turn != before.turn:
        dusk = in_out_sine(span(time, 0, 900))
        board.night = dusk if board.night else 1 - dusk
    text = metrics.say(f"banner.{event.kind}", round=round_of(event.table.turn))
    opacity = min(span(time, 0, 160), 1 - span(time, 740, 160))
    banner = sprites.grown(sprites.banner(metrics, text, sign, colour), 1, opacity)
    board.sprites.append((banner, Vector2(board.layout.board.center)))


def _flip(pose: Pose, t: float) -> bool:
    """Narrow a card and widen it again. Returns whether it still shows its first side."""
    pose.squeeze = abs(1 - 2 * t)
    return t < 0.5


def _deal(board: Board, time: float) -> None:
    middle = Vector2(board.layout.board.center)
    for order, pose in enumerate(board.poses.values()):
        pose.centre = middle.lerp(pose.centre, out_cubic(span(time, 70 * order, 420)))
        if _flip(pose, span(time, 70 * order + 420, _FLIP)):
            pose.appearance = Appearance.BACK


DEAL = Animation(70 * 8 + 420 + _FLIP, SoundEffect.DEAL, _deal)


def dealing(learned: tuple[Clue, ...]) -> Animation:
    """New clue cards rise beside the cards that they speak of, and go into the notebook."""

    def pose(board: Board, time: float) -> None:
        layout, rising, leaving = board.layout, span(time, 0, 220), span(time, 1560, 340)
        board.light(learned[0].cards, dim_others=True)
        larger = board.metrics._replace(scale=board.metrics.scale * 1.3)
        picture = clue_cards.hand(larger, learned, board.metrics.px(600))
        start = Vector2(layout.board.centerx, layout.prompt.bottom - picture.height / 2)
        end = Vector2(layout.notebook.centerx, layout.notebook.top + board.metrics.px(290))
        centre = start.lerp(end, in_out_cubic(leaving))
        board.sprites.append((sprites.grown(picture, out_back(rising) - leaving / 3), centre))

    return Animation(1900, SoundEffect.CARD, pose)


def unmask(board: Board, wolves: Pair, time: float = float("inf")) -> None:
    """Turn the wolves' cards over, one after the other."""
    for order, wolf in enumerate(wolves):
        if (pose := board.poses.get(wolf)) and not _flip(
            pose, in_out_cubic(span(time, 300 + 400 * order, 700))
        ):
            pose.appearance, pose.dead, pose.tag = Appearance.WOLF, False, Tag.WOLF


def reveal(wolves: Pair, sound: SoundEffect) -> Animation:
    """The end of a game."""
    return Animation(2600, sound, lambda board, time: unmask(board, wolves, time))


_ANIMATIONS: dict[
    Happening, tuple[float, SoundEffect | None, Callable[[Event, Table, Board, float], None]]
] = {
    Happening.PLACED: (420, SoundEffect.CARD, _place),
    Happening.NIGHTFALL: (900, SoundEffect.NIGHTFALL, partial(_announce, "moon", palette.SALMON)),
    Happening.DAWN: (900, SoundEffect.DAWN, partial(_announce, "sun", palette.YELLOW)),
    Happening.PEACE: (900, None, partial(_announce, "moon", palette.TEXT)),
    Happening.VOTE_BARRED: (900, SoundEffect.FAILED, partial(_announce, "bar", palette.SALMON)),
    Happening.RESIGNED: (900, None, partial(_announce, "times", palette.TEXT)),
    Happening.NO_VOTE: (200, None, _fly),
    Happening.ACCEPTED: (200, None, _fly),
    Happening.OMEN: (_FLIGHT, SoundEffect.OMEN, _fly),
    Happening.OMEN_SHIFTED: (_FLIGHT, SoundEffect.OMEN, _fly),
    Happening.OMEN_COPIED: (_FLIGHT, SoundEffect.OMEN, _fly),
    Happening.SHIELDED: (_FLIGHT, SoundEffect.SHIELD, _fly),
    Happening.SHIELD_GONE: (_FLIGHT, None, _fly),
    Happening.VOTE_CALLED: (760, SoundEffect.VOTE, _call_vote),
    Happening.PASSED: (900, SoundEffect.PASSED, _stamp),
    Happening.OVERRULED: (900, SoundEffect.PASSED, _stamp),
    Happening.FAILED: (1100, SoundEffect.FAILED, _stamp),
    Happening.VETOED: (1100, SoundEffect.FAILED, _stamp),
    Happening.SPARED: (900, SoundEffect.SHIELD, _stamp),
    Happening.DID_NOTHING: (700, None, _stamp),
    Happening.ASKED: (900, SoundEffect.QUESTION, _speak),
    Happening.NO_ACTION: (700, None, _fly),
    Happening.SAID_YES: (1700, SoundEffect.ANSWER, _speak),
    Happening.SAID_NO: (1700, SoundEffect.ANSWER, _speak),
    Happening.REVIVED: (650, SoundEffect.GHOST, _revive),
}
