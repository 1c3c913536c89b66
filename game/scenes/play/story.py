"""The pictures in which the end screen tells the game's story."""

from pathlib import Path

import pygame
from pygame import Rect, Surface

from engine import Game, Happening, Pair, Phrase, PublicGame, Seat
from engine.coach.clues import Clue
from engine.coach.retelling import Moment, Role, retell
from engine.rules.events import DEATHS
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics, columns
from game.look.text import CENTRE, LEFT, Style, display, write
from game.table.animation import sprites
from game.table.board import cards
from game.table.narration import bubble, when

PANEL = (384, 350)

_PICTURE_HEIGHT = 212
_NIGHT = (156, 146, 206)


def words(moment: Moment, game: Game) -> tuple[Phrase, Phrase]:
    """A moment's heading, and what happened."""
    role, event, card, before = moment.role, moment.event, moment.card, moment.position.previous
    won = game.outcome.winner if game.outcome else None
    if moment.clue and before:
        had = before.suspects
        left = len(moment.clue.pairs.intersection(had))
        told = Phrase("retold.clue", clue=moment.clue.words, before=len(had), after=left)
        return Phrase(f"retold.heading.clue.{won}"), told
    if event is None:
        one, other = game.wolves
        return Phrase("retold.heading.hiding"), Phrase("retold.hiding", one=one, other=other)
    if event.kind is Happening.RESIGNED:
        return Phrase("retold.heading.resigned"), Phrase("ending.resigned", seat=event.seat)
    if role is Role.LIE:
        # A lie held if it did not give its teller away at once.
        held = "held" if card not in moment.position.certain_wolves else "found"
        answer = Phrase(f"retold.{event.kind}", card=card)
        return Phrase(f"retold.heading.lie.{held}"), answer
    if role in (Role.BLUFFED_PEACE, Role.SACRIFICE):
        return Phrase(f"retold.heading.{role}"), Phrase(f"retold.{role}", card=card)
    truth = Phrase("retold.wolf" if card in game.wolves else "retold.innocent")
    told = Phrase(f"retold.death.{DEATHS[event.kind]}", card=card, truth=truth)
    return Phrase(f"retold.heading.{role}" + (f".{won}" if role is Role.END else "")), told


@cached(1)
def panels(metrics: Metrics, public: PublicGame) -> list[Surface]:
    """The story of a finished game."""
    game = Game(public, public.suspects[0])
    return [_panel(metrics, moment, game) for moment in retell(game)]


def _panel(metrics: Metrics, moment: Moment, game: Game) -> Surface:
    """A picture over its heading, its time and a sentence."""
    metrics = metrics._replace(large_text=False)
    sheet = Surface(metrics.size(*PANEL), pygame.SRCALPHA)
    sheet.fill(palette.PAPER)
    whole = sheet.get_rect()
    _paint(sheet.subsurface(metrics.within(whole, height=_PICTURE_HEIGHT)), metrics, moment, game)
    band = metrics.within(whole, top=_PICTURE_HEIGHT, height=36)
    sheet.fill(palette.PANEL, band)
    heading, told = map(metrics.say, words(moment, game))
    write(
        sheet,
        metrics,
        heading,
        display(20, palette.GOLD, LEFT),
        metrics.within(band, left=14, right=14),
    )
    if turn := (moment.position.previous or moment.position).table.turn:
        time = shapes.pill(metrics, metrics.say(when(turn)), palette.PAPER, palette.INK)
        sheet.blit(time, metrics.size(12, 12))
    style = Style(20, palette.INK, align=CENTRE, stress=palette.DARK_RED, elide=bool(metrics.names))
    write(
        sheet,
        metrics,
        told,
        style,
        metrics.within(whole, left=14, right=14, top=_PICTURE_HEIGHT + 38, bottom=8),
    )
    return shapes.shadowed(cards.frame(metrics, sheet), metrics.px(cards.SHADOW))


def _paint(canvas: Surface, metrics: Metrics, moment: Moment, game: Game) -> None:
    event, card, middle = moment.event, moment.card, canvas.get_rect().center
    if moment.clue:
        _paint_clue(canvas, metrics, moment.clue, game.wolves)
    elif event is None:
        _paint_hiding(canvas, metrics, game.wolves)
    elif card is None:
        loser = "wolf" if event.seat is Seat.ALPHA else "investigator"
        canvas.blit(art.greyed(_close_up(loser, canvas)))
    elif moment.role is Role.LIE:
        canvas.blit(_close_up(art.wolf_form(metrics.portrait(card)), canvas))
        said = sprites.answer(metrics, metrics.say(bubble(event)), palette.TEXT)
        said = sprites.grown(said, 0.8)
        canvas.blit(said, said.get_rect(topright=(canvas.width - metrics.px(6), metrics.px(6))))
    elif moment.role is Role.BLUFFED_PEACE:
        canvas.blit(_close_up(metrics.portrait(card), canvas))
        canvas.fill(_NIGHT, special_flags=pygame.BLEND_RGB_MULT)
        for place in ((62, 120), (322, 60)):
            art.stamp(canvas, art.picture("eyes", metrics.px(150)), metrics.size(*place))
    else:
        shown = cards.as_wolf(metrics, card) if card in game.wolves else metrics
        canvas.blit(_close_up(shown.portrait(card), canvas))
        if card not in game.wolves:
            canvas.fill(_NIGHT, special_flags=pygame.BLEND_RGB_MULT)
        if event.kind is Happening.KILLED:
            art.stamp(
                canvas, art.picture("slash", metrics.px(200)), (canvas.width * 0.76, middle[1])
            )
        else:
            wound = cards.wound(metrics._replace(scale=metrics.scale * 1.7), DEATHS[event.kind])
            art.stamp(canvas, wound, metrics.size(314, 146))


def _close_up(name: str | Path, canvas: Surface) -> Surface:
    """The band of a portrait that holds the face."""
    whole = art.passing_portrait(name, canvas.width)
    return whole.subsurface(Rect(0, canvas.width // 15, *canvas.size).clip(whole.get_rect()))


def _paint_hiding(canvas: Surface, metrics: Metrics, wolves: Pair) -> None:
    """The two as the village knew them."""
    for wolf, half in zip(wolves, columns(canvas.get_rect(), 2, metrics.line(3)), strict=True):
        canvas.blit(art.portrait(metrics.portrait(wolf), half.size), half)


def _paint_clue(canvas: Surface, metrics: Metrics, clue: Clue, wolves: Pair) -> None:
    """The Investigator, over the faces that the clue spoke of, with the wolves among them shown."""
    canvas.blit(_close_up("investigator", canvas))
    # The subject stands last and a little apart, as on the clue's card.
    faces = sorted(clue.cards, key=lambda face: face is clue.subject)
    apart = metrics.px(20) if clue.subject and clue.group else 0
    size = min(metrics.px(76), (canvas.width - metrics.px(40)) // len(faces))
    for index, face in enumerate(faces):
        shown, rim = metrics, palette.PAPER
        if face in wolves:
            shown, rim = cards.as_wolf(metrics, face), palette.RED
        x = (canvas.width - apart) / 2 + size * (index - (len(faces) - 1) / 2)
        x += apart * (face is clue.subject)
        head = art.head(shown.portrait(face), size - metrics.px(3), rim)
        art.stamp(canvas, head, (x, canvas.height - size / 2 - metrics.px(4)))
