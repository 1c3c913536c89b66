"""The engine's command line. It needs no display."""

import argparse
import os
import sys
from pathlib import Path

from engine.ai import Level
from engine.cli.deal import deal
from engine.cli.trace import trace


def main() -> int:
    """Run the command given on the command line, and return its exit status."""
    parser = argparse.ArgumentParser(prog="python -m engine", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    tracer = commands.add_parser("trace", help="print every position of full records as JSON")
    tracer.add_argument("files", nargs="+", metavar="FILE", help="a record; - is standard input")
    bot = commands.add_parser("bot", help="answer each record on standard input with an action")
    bot.add_argument("--level", type=Level, choices=list(Level), default=Level.NORMAL)
    bot.add_argument("--seed", type=int, default=0)
    dealer = commands.add_parser("deal", help="print the header of a new full record")
    dealer.add_argument("--deck", type=Path, metavar="FILE", help="default: a new player's deck")
    dealer.add_argument("--seed", type=int, help="default: a random one")
    arguments = parser.parse_args()
    if arguments.command == "deal":
        return deal(arguments.deck, arguments.seed)
    if arguments.command == "trace":
        return trace(arguments.files)
    from engine.cli.bot import serve  # tracing should not wait for numpy

    return serve(arguments.level, arguments.seed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
