"""Carrying invitations and moves through the clipboard."""

from contextlib import suppress
from functools import partial

import pygame

from engine import Phrase, Problem
from game.app import App
from game.remote.channel import Channel, Delivery
from game.remote.chat import Invited, Pasted, Sealed, find_messages
from game.remote.code import read_code
from game.scenes import routes
from game.scenes.dialogs import Dialog
from game.scenes.online.parts import button
from game.scenes.online.service import Online, friend_of
from game.scenes.routes import Screen
from game.ui.buttons import Button, Tone

_TITLE = "online.message.title"


def read() -> str:
    with suppress(pygame.error, UnicodeError):  # Another program may hold the clipboard.
        return pygame.scrap.get_text()
    return ""


def write(app: App, words: Phrase, message: str) -> bool:
    """Copy a message after a few words that say what it is. Returns whether it was copied."""
    try:
        pygame.scrap.put_text(f"{app.metrics.say(words)} {message}")
    except pygame.error:
        app.stack.notify(Phrase("online.message.not_copied"))
        return False
    return True


def copy_move(app: App, channel: Channel) -> None:
    if write(app, Phrase("online.message.before_move"), channel.copy()):
        app.stack.notify(Phrase("online.message.copied", name=friend_of(channel.match)))


def copy_button(app: App, channel: Channel, key: str = "copy_move") -> Button:
    """It stands out while nothing else has taken the move."""
    tone = Tone.GOLD if channel.delivery is Delivery.UNSENT else Tone.PLAIN
    return button(key, partial(copy_move, app, channel), tone)


def paste_button(app: App, shown: Channel | None = None, key: str = "paste") -> Button:
    """It takes any game's message, and leads to that game unless it is the one `shown`."""
    awaited = shown and shown.delivery is Delivery.COPIED and not shown.match.my_turn
    tone = Tone.GOLD if awaited else Tone.PLAIN
    return button(key, partial(paste, app, shown), tone)


def paste(app: App, shown: Channel | None = None) -> None:
    text = read()
    try:
        found = find_messages(text)
        moves = [each for each in found if isinstance(each, Sealed)]
        if _play(app, moves, shown) or _offer_rematch(app, moves):
            return
        if not any(isinstance(each, Invited) for each in found):
            _require_code(text, "online.message.no_game" if moves else "online.message.none")
    except Problem as problem:
        routes.tell(app, _TITLE, problem.phrase)
    else:
        Screen.JOIN.go(app, text)


def _require_code(text: str, key: str) -> None:
    try:
        read_code(text)
    except Problem:
        raise Problem(key) from None


def _play(app: App, moves: list[Sealed], shown: Channel | None) -> bool:
    """Returns whether any move was for a game of this computer's."""
    online = Online.of(app)
    online.open_all()
    results, problem = [], None
    for move in moves:
        try:
            if channel := online.lobby.addressee(move):
                results.append((channel.paste(move), channel))
        except Problem as unreadable:
            problem = unreadable
    if not results:
        if problem:
            raise problem
        return False
    online.look_for_news(own_doing=True)
    # Of several messages, such as a whole chat, the one that says most is reported.
    order = Pasted.OWN, Pasted.BEHIND, Pasted.KNOWN, Pasted.MISSED, Pasted.PLAYED, Pasted.ASKED
    pasted, channel = max(reversed(results), key=lambda each: order.index(each[0]))
    if channel is not shown:
        Screen.ONLINE_GAME.go(app, channel)
    words = Phrase(f"online.message.{pasted}", name=friend_of(channel.match))
    if pasted in (Pasted.BEHIND, Pasted.MISSED, Pasted.ASKED):
        again = button("copy_move", partial(copy_move, app, channel), Tone.GOLD)
        app.stack.open(Dialog(app, _TITLE, words, again))
    else:
        app.stack.notify(words)
    return True


def _offer_rematch(app: App, moves: list[Sealed]) -> bool:
    online = Online.of(app)
    before = next(filter(None, map(online.lobby.rematch_asked_by, moves)), None)
    if not before:
        return False

    def accept() -> None:
        try:
            online.lobby.rematch(before.match)
            _play(app, moves, None)
        except Problem as problem:
            routes.tell(app, "online.cannot_begin", problem.phrase)

    question = Phrase("online.news.rematch", name=friend_of(before.match))
    app.stack.open(Dialog(app, _TITLE, question, button("accept_rematch", accept, Tone.GOLD)))
    return True
