"""Seat an AI in an online game. It ends by printing the full record."""

import argparse
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine import Problem, Seat, load_deck
from engine.ai import Level
from engine.ai.worker import use_one_thread
from engine.formats.deckfile import default_deck
from game.remote.brokers import read_brokers
from game.remote.channel import Channel
from game.remote.code import new_code, read_code, write_code
from game.remote.keys import Room
from game.remote.lobby import Lobby
from game.remote.logs import Stage
from game.remote.mailbox import Mailbox
from game.remote.match import Match
from game.remote.store import Store
from game.remote.terms import Terms
from game.storage import data_folder
from tools.remote.player import await_offer, play_out, record, see_delivered


def main(command_line: list[str] | None = None) -> int:
    """Returns 0 for a game that was finished and checked, 1 for any other, 2 for bad input."""
    options = _parser().parse_args(command_line)
    store = Store(options.data or data_folder())
    try:
        stored = _stored_game(store, options) if options.command != "host" else None
        bot = _bot(stored, options)
        if not (brokers := read_brokers(bot.get("brokers", ""))):
            raise Problem("online.brokers.address", word="")
        lobby = Lobby(store, Mailbox(brokers))
        try:
            return _play(lobby, _sit_down(lobby, stored, bot, options), bot, options.wait)
        finally:
            lobby.close(seconds=2)
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("The game is saved. Go on with: python -m tools.remote resume", file=sys.stderr)
        return 1


def _stored_game(store: Store, options: argparse.Namespace) -> Match | None:
    """The newest game that this tool began and no other copy holds, an unsettled one first."""
    code = read_code(" ".join(options.code)) if options.code else None
    matches, problem = [], None
    for game_id in store.ids():
        try:
            match = Match(store.read(game_id), store.save)
        except Problem as unreadable:
            problem = unreadable
            continue
        file = match.file
        if "bot" in file.private and code in (None, file.code):
            matches += [match] if file.invited or options.command == "resume" else []
    matches.sort(key=lambda each: (not each.stage.over, each.file.saved_at), reverse=True)
    for match in matches:
        with suppress(Problem):
            store.claim(match.file.id)
            return match
    if options.command == "resume":
        raise Problem("online.open_elsewhere") if matches else problem or Problem("online.no_game")
    return None


def _bot(stored: Match | None, options: argparse.Namespace) -> dict[str, Any]:
    # The seed is secret, or the friend could work out what the AI would do with each pair.
    bot: dict[str, Any] = {"level": Level.NORMAL, "seed": secrets.randbits(63)}
    bot |= stored.file.private["bot"] if stored else {}
    given = {"level": options.level, "brokers": ",".join(options.broker or ())}
    return bot | {name: value for name, value in given.items() if value}


def _sit_down(
    lobby: Lobby, stored: Match | None, bot: dict[str, Any], options: argparse.Namespace
) -> Channel:
    if stored:
        channel = lobby.open(stored.file.id)
        channel.match.keep(bot=bot)
        channel.match.flush()
    elif options.command == "host":
        deck = load_deck(options.deck) if options.deck else default_deck()
        code, terms = new_code(), Terms(options.seat, deck, options.draft)
        channel = lobby.host(code, Room.of_code(code), terms, options.name, bot=bot)
    else:
        code = read_code(" ".join(options.code))
        invitation = lobby.look_for(code, Room.of_code(code))
        offer = await_offer(lobby, invitation, options.wait)
        channel = lobby.accept(invitation, offer, options.name, bot=bot)
    if channel.match.stage is Stage.INVITING and not channel.match.file.invited:
        print(write_code(channel.match.file.code), flush=True)
    return channel


def _play(lobby: Lobby, channel: Channel, bot: dict[str, Any], wait: float) -> int:
    use_one_thread()
    from engine.ai.opponent import choose  # numpy reads its thread limit as it loads.

    match = channel.match
    play_out(lobby, match, lambda game: choose(game, Level(bot["level"]), bot["seed"]))
    sys.stdout.buffer.write(record(match).encode())
    sys.stdout.flush()
    see_delivered(lobby, channel, wait)
    if match.stage is Stage.FINISHED:
        return 0
    print(match.trouble.say("en") if match.trouble else "The game was left.", file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.remote", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    host = commands.add_parser("host", help="begin a game, and print its code on the first line")
    join = commands.add_parser("join", help="accept the game that has this code")
    resume = commands.add_parser("resume", help="go on with the latest game, or this code's")
    host.add_argument("--seat", type=Seat, choices=list(Seat), default=Seat.ALPHA)
    host.add_argument("--deck", type=Path, metavar="FILE")
    host.add_argument("--draft", action="store_true", help="place the cards in turn")
    join.add_argument("code", nargs="+", metavar="CODE")
    resume.add_argument("code", nargs="*", metavar="CODE")
    for command in (host, join, resume):
        command.add_argument(
            "--broker",
            action="append",
            metavar="HOST:PORT",
            required=command is not resume,
            help="an MQTT broker, also as mqtts://USER:PASSWORD@HOST; may be repeated",
        )
        command.add_argument("--level", type=Level, choices=list(Level), help="normal at first")
        command.add_argument("--data", type=Path, metavar="FOLDER", help="the data folder")
        command.add_argument(
            "--wait",
            type=float,
            default=30,
            metavar="SECONDS",
            help="how long to look for a code's game, and to stay until the last move arrives",
        )
        if command is not resume:
            command.add_argument("--name", default="")
    return parser


if __name__ == "__main__":
    sys.exit(main())
