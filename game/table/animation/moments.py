"""The four moments that the game is about, each a build-up, a beat and a result.

A build-up is a clip of its own, made from the table before the event: it cannot give the beat away.
"""

import math
from collections.abc import Collection
from functools import partial

import pygame
from pygame import Surface, Vector2

from engine import Card, Event, Happening, Pair, Phrase, Seat, Table
from engine.coach.clues import Clue
from engine.rules.events import DEATHS
from engine.rules.questions import pending_question
from game.look import art, palette
from game.sound import SoundEffect
from game.table.animation import sprites
from game.table.animation.clip import Animation
from game.table.animation.easing import hump, in_out_cubic, jolt, out_back, out_cubic, span
from game.table.animation.flights import fly
from game.table.board import cards
from game.table.board.board import Board, Tag, light_question
from game.table.board.cards import Appearance
from game.table.narration import ANSWERS, bubble
from game.table.panels import clue_cards

UNMASKED = 1.5
"""How much larger the wolves' cards are as they are shown."""

_GLOOM = 0.62
_BUILD_UP = 400
_CLUE_SHOWN, _CLUE_DEALT = 900, 240
_HAND = (-58, -46)
_VERDICTS = {
    Happening.PASSED: (340, SoundEffect.PASSED),
    Happening.OVERRULED: (700, SoundEffect.PASSED),
    Happening.FAILED: (900, SoundEffect.FAILED),
    Happening.VETOED: (900, SoundEffect.FAILED),
    Happening.SPARED: (900, SoundEffect.SHIELD),
}
_ENDINGS = {Seat.ALPHA: SoundEffect.ALPHA_WINS, Seat.INVESTIGATOR: SoundEffect.INVESTIGATOR_WINS}


def build_up(kind: Happening) -> tuple[Animation, Phrase] | None:
    """What comes before an event, with its caption. It is the same for either way that it goes."""
    if kind in (Happening.KILLED, Happening.PEACE):
        pose, sound, caption = _prowl, SoundEffect.PROWL, "caption.night"
    elif kind in (Happening.PASSED, Happening.FAILED):
        pose, sound, caption = _count_hands, SoundEffect.DRUM_ROLL, "caption.verdict"
    elif kind in ANSWERS:
        pose, sound, caption = _draw_breath, SoundEffect.HUSH, "caption.answer"
    else:
        return None
    return Animation(_BUILD_UP, pose, ((0, sound),), _BUILD_UP, _GLOOM), Phrase(caption)


def staged(event: Event, before: Table) -> Animation | None:
    """The beat and the result of an event, if it belongs to one of the moments."""
    kind = event.kind
    if kind in DEATHS:
        sound = SoundEffect.GHOST if kind is Happening.GHOST_LEFT else SoundEffect.KILL
        length = 900 if kind is Happening.KILLED else 700
        return Animation(length, partial(_die, event, before), ((0, sound),), length, _GLOOM)
    if kind in _VERDICTS:
        length, sound = _VERDICTS[kind]
        return Animation(length, partial(_give_verdict, event, before), ((0, sound),), 480, _GLOOM)
    if kind in ANSWERS:
        sound = SoundEffect.YES if kind is Happening.SAID_YES else SoundEffect.NO
        return Animation(1200, partial(_answer, event), ((0, sound),), 600, _GLOOM)
    match kind:
        case Happening.PEACE:
            sounds = ((0, SoundEffect.PEACE),)
            return Animation(1100, partial(_slink_off, before), sounds, 700, _GLOOM)
        case Happening.VOTE_CALLED:
            return Animation(760, partial(_call_vote, event, before), ((0, SoundEffect.VOTE),), 760)
        case Happening.ASKED:
            return Animation(900, partial(_ask, event), ((0, SoundEffect.QUESTION),), 600)
    return None


def _raise(board: Board, actors: Collection[Card]) -> None:
    for card in actors:
        board.poses[card].raised = True


def _show(board: Board, picture: Surface, centre: Vector2, scale: float, opacity: float) -> None:
    if opacity > 0:
        board.sprites.append((sprites.grown(picture, scale, opacity), centre))


def _flash(board: Board, colour: str, centre: Vector2, time: float) -> None:
    """The rays of a beat, which fly out from behind whatever is shown next."""
    if 0 < (t := span(time, 0, 380)) < 1:
        _show(board, sprites.rays(board.metrics, colour), centre, 0.55 + out_cubic(t) / 2, 1 - t)


def _threatened(table: Table) -> list[Card]:
    return sorted(table.omens)


def _watch(board: Board, prey: list[Card], *, opened: float, opacity: float) -> None:
    """Eyes in the dark. They are over the omens, and so point to no attacker."""
    eyes = sprites.eyes(board.metrics)
    if opened < 1:
        eyes = pygame.transform.smoothscale(eyes, (eyes.width, max(1, eyes.height * opened)))
    places = [board.poses[card].centre - (0, board.metrics.px(124)) for card in prey]
    for place in places or [Vector2(board.layout.board.center)]:
        _show(board, eyes, place, 1, opacity)


def _prowl(board: Board, time: float) -> None:
    _raise(board, prey := _threatened(board.table))
    _watch(board, prey, opened=out_cubic(span(time, 60, 260)), opacity=span(time, 0, 160))
    for card in prey:
        board.poses[card].centre.x += board.metrics.px(3) * math.sin(time / 12) * time / _BUILD_UP


def _slink_off(before: Table, board: Board, time: float) -> None:
    metrics, prey = board.metrics, _threatened(before)
    _raise(board, prey)
    _watch(board, prey, opened=1 - span(time, 0, 260), opacity=1 - span(time, 140, 160))
    place = _clear_of(board, prey, metrics.px(60))
    opacity = span(time, 120, 200) - span(time, 940, 160)
    banner = sprites.banner(metrics, metrics.say("banner.peace"), "moon", palette.TEXT)
    _show(
        board,
        banner,
        place + Vector2(0, metrics.px(24) * (1 - out_cubic(span(time, 120, 400)))),
        1,
        opacity,
    )


def _clear_of(board: Board, actors: Collection[Card], margin: float) -> Vector2:
    """The middle of the board or, if the actors are in that row, the line above it."""
    middle = Vector2(board.layout.board.center)
    in_the_way = any(abs(board.poses[card].centre.y - middle.y) < margin for card in actors)
    return middle - (0, board.metrics.px(200) * in_the_way)


def _die(event: Event, before: Table, board: Board, time: float) -> None:
    metrics, card = board.metrics, event.cards[0]
    pose, clawed = board.poses[card], event.kind is Happening.KILLED
    middle, pose.raised = pose.centre.copy(), True
    turned = in_out_cubic(span(time, 300 if clawed else 140, 420))
    if turned == 1:
        return
    ghost = any(each.card is card for each in before.ghosts)
    pose.appearance = Appearance.GHOST if ghost else pose.appearance
    pose.dead, pose.turned, pose.greyness = False, turned, min(1, 2.5 * turned)
    place = middle + Vector2(metrics.size(-4, -50)) * turned
    if clawed:
        pose.centre += Vector2(metrics.size(-16, 12)) * jolt(span(time, 40, 300))
        _flash(board, palette.RED, middle, time)
        slash = sprites.slash(metrics, out_cubic(span(time, 0, 130)))
        _show(board, slash, place, 1 - 0.7 * turned, 1)
    else:
        cut = out_cubic(span(time, 0, 160))
        _show(board, cards.wound(metrics, DEATHS[event.kind]), place, 3 - cut - turned, cut)
    if event.kind is Happening.VOTED_OUT:
        seal = sprites.seal(metrics, metrics.say("seal.passed"), palette.SALMON)
        _show(board, seal, middle, 1, 1 - span(time, 200, 200))


def tag_vote(board: Board, vote: tuple[Card, ...]) -> None:
    """Tag a vote's target and voters."""
    for order, card in enumerate(vote):
        board.poses[card].tag = Tag.VOTER if order else Tag.ACCUSED


def _hand_of(board: Board, voter: Card) -> Vector2:
    return board.poses[voter].centre + board.metrics.size(*_HAND)


def hold_hands_up(board: Board, vote: tuple[Card, ...], time: float = math.inf) -> None:
    """The voters raise their hands, one after another."""
    tag_vote(board, vote)
    for order, voter in enumerate(vote[1:]):
        t = span(time, 120 + 400 * order / len(vote), 240)
        place = _hand_of(board, voter) + Vector2(0, board.metrics.px(60) * (1 - out_back(t)))
        _show(board, sprites.hand(board.metrics), place, 1, 2 * t)


def _call_vote(event: Event, before: Table, board: Board, time: float) -> None:
    hold_hands_up(board, event.cards, time)
    accused = board.poses[event.cards[0]]
    accused.swell = 1 + 0.6 * hump(span(time, 0, 300))
    accused.centre.x += board.metrics.px(7) * jolt(span(time, 0, 300))
    fly(event, before, board, time)


def _count_hands(board: Board, time: float) -> None:
    """Every hand wavers alike."""
    vote = board.table.pending_cards
    tag_vote(board, vote)
    _raise(board, vote)
    waver = board.metrics.px(4) * math.sin(time / 18) * time / _BUILD_UP
    for voter in vote[1:]:
        _show(board, sprites.hand(board.metrics), _hand_of(board, voter) + Vector2(waver, 0), 1, 1)


def _give_verdict(event: Event, before: Table, board: Board, time: float) -> None:
    """The hands all fall on the accused, or all sink."""
    metrics, accused = board.metrics, board.poses[event.cards[0]]
    deadly, middle = event.kind in (Happening.PASSED, Happening.OVERRULED), accused.centre.copy()
    _raise(board, event.cards)
    if event.cards[1:]:
        tag_vote(board, event.cards)
    t = span(time, 0, 160 if deadly else 380)
    for voter in event.cards[1:]:
        start = _hand_of(board, voter)
        place = start.lerp(middle if deadly else start + Vector2(0, metrics.px(90)), t * t)
        _show(board, sprites.hand(metrics), place, 1, 1 - t**3)
    if deadly:
        accused.centre.y += metrics.px(12) * jolt(span(time, 120, 220))
    _flash(board, palette.SALMON if deadly else palette.TEXT, middle, time - 120)
    stamp(board, event.kind, middle, time, palette.SALMON if deadly else palette.TEXT)
    fly(event, before, board, time)


def stamp(board: Board, kind: Happening, centre: Vector2, time: float, colour: str) -> None:
    """Bring a word down on a card."""
    t = span(time, 0, 150)
    seal = sprites.seal(board.metrics, board.metrics.say(f"seal.{kind}"), colour)
    _show(board, seal, centre, 2 - t * t, t)


def _say(board: Board, speaker: Card, picture: Surface, scale: float, opacity: float) -> None:
    """A bubble grows from its tail, which is at the speaker's brow unless there is no room."""
    x, y = board.poses[speaker].centre
    rise = picture.height / 2
    _show(
        board,
        picture,
        Vector2(x, max(y - board.metrics.px(40) - rise * scale, rise)),
        scale,
        opacity,
    )


def _ask(event: Event, board: Board, time: float) -> None:
    metrics, asker = board.metrics, event.table.pending_cards[0]
    light_question(board, event.table.pending)
    board.poses[asker].dimmed = False
    board.poses[asker].centre.y -= metrics.px(10) * hump(span(time, 0, 240))
    picture = sprites.bubble(metrics, metrics.say(bubble(event)))
    _say(board, asker, picture, out_back(span(time, 0, 240)), 1 - span(time, 800, 100))


def _face_question(board: Board, table: Table) -> Card:
    """Leave in the light whoever answers, and those whom the answer covers."""
    question = pending_question(table)
    light_question(board, table.pending)
    for pose in board.poses.values():
        pose.dimmed = False
    _raise(board, {question.asked, *question.covered})
    return question.asked


def _draw_breath(board: Board, time: float) -> None:
    asked = _face_question(board, board.table)
    dots = sprites.pause(board.metrics, 1 + round(2 * span(time, 60, 280)))
    _say(board, asked, dots, out_back(span(time, 0, 160)), 1)


def _answer(event: Event, board: Board, time: float) -> None:
    metrics, asked = board.metrics, _face_question(board, event.table)
    colour = palette.SALMON if event.kind is Happening.SAID_YES else sprites.CALM
    _flash(board, colour, board.poses[asked].centre - (0, metrics.px(90)), time)
    board.poses[asked].centre.y -= metrics.px(14) * hump(span(time, 0, 220))
    picture = sprites.answer(metrics, metrics.say(bubble(event)), colour)
    _say(board, asked, picture, 1 + 0.35 * hump(span(time, 0, 220)), 1 - span(time, 1080, 120))


def with_clues(animation: Animation, event: Event, learned: tuple[Clue, ...]) -> Animation:
    """An event whose result is also its clues: they rise as it ends, and go into the notebook."""
    asked = event.kind in ANSWERS
    actor = pending_question(event.table).asked if asked else event.cards[0]
    # A vote's beat, its verdict, has come already.
    rises = 100 if event.kind is Happening.VOTED_OUT else 420
    leaves = rises + _CLUE_SHOWN

    def pose(board: Board, time: float) -> None:
        animation.pose(board, time)
        metrics, layout = board.metrics, board.layout
        rising, leaving = span(time, rises, 180), span(time, leaves, _CLUE_DEALT)
        if not rising:
            return
        board.light(learned[0].cards, dim_others=False)
        _raise(board, learned[0].cards)
        picture = clue_cards.hand(sprites.for_clues(metrics), learned, metrics.px(600))
        start = Vector2(layout.board.centerx, layout.prompt.bottom - picture.height / 2)
        if board.poses[actor].centre.y > start.y - picture.height / 2 - metrics.px(60):
            start.y = picture.height / 2
        end = Vector2(layout.notebook.centerx, layout.notebook.top + metrics.px(290))
        centre = start.lerp(end, in_out_cubic(leaving))
        _show(board, picture, centre, out_back(rising) - leaving / 3, 1)

    sounds = (*animation.sounds, (leaves, SoundEffect.CLUE))
    return Animation(leaves + _CLUE_DEALT, pose, sounds, 900, _GLOOM)


def unmask(board: Board, wolves: Pair) -> None:
    """Show the wolves for what they are."""
    for wolf in wolves:
        if pose := board.poses.get(wolf):
            pose.appearance, pose.dead, pose.wolf, pose.tag = (
                Appearance.WOLF,
                False,
                False,
                Tag.WOLF,
            )


def unmasking(wolves: Pair, winner: Seat) -> Animation:
    """The two are brought forward, shudder, and turn, one after the other."""
    beats = 620, 920

    def pose(board: Board, time: float) -> None:
        metrics, middle = board.metrics, Vector2(board.layout.board.center)
        large = metrics._replace(scale=metrics.scale * UNMASKED)
        forward, shown = in_out_cubic(span(time, 0, 380)), []
        # They take the side that is nearer, so that their paths do not cross.
        ordered = sorted(
            wolves, key=lambda card: card in board.poses and board.poses[card].centre.x
        )
        for wolf, side, beat in zip(ordered, (-1, 1), beats, strict=True):
            place, turn = middle + Vector2(side * metrics.px(180), 0), span(time, beat - 90, 180)
            _flash(board, palette.RED, place, time - beat)
            if turn < 0.5 and wolf in board.poses:
                if (risen := board.poses[wolf]).dead and forward:
                    risen.dead, risen.turned, risen.greyness = (
                        False,
                        1 - forward,
                        min(1, 3 - 3 * forward),
                    )
                picture = sprites.grown(board.picture(wolf), 1 + (UNMASKED - 1) * forward)
                shudder = metrics.px(5) * math.sin(time / 11) * span(time, 300, beat - 300)
                place = board.poses[wolf].centre.lerp(place, forward) + Vector2(shudder, 0)
            else:
                side_up = Appearance.BACK if turn < 0.5 else Appearance.WOLF
                picture = cards.on_table(large, wolf, board.table.deck[wolf], side_up)
                place.y -= metrics.px(22) * hump(span(time, beat, 260))
            board.poses.pop(wolf, None)
            shown.append((art.squeezed(picture, abs(1 - 2 * turn)), place))
        board.sprites += shown

    snarls = ((beat, SoundEffect.SNARL) for beat in beats)
    sounds = ((0, SoundEffect.PROWL), *snarls, (beats[-1], _ENDINGS[winner]))
    return Animation(1950, pose, sounds, 1950, 0.78)
