"""The command that starts the game."""

import argparse
import gc
import io
import os
import sys
import traceback
from pathlib import Path
from threading import Thread

from game import __version__


def _arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="werewolf-village",
        description="Werewolf Village 狼人村落: a deduction game for one or two players.",
    )
    parser.add_argument("record", nargs="?", type=Path, help="a game record to review")
    parser.add_argument("--lang", choices=("en", "zh"), help="the language, for this run only")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument(
        "--smoke-test", action="store_true", help="let two AIs play one game, then exit"
    )
    # A pipe on Windows has the system's code page, which may have no Chinese.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return parser.parse_args(argv)


def main(argv: list[str] | None = None) -> int:
    """Open the window and run until it is closed. Returns the exit status."""
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    arguments = _arguments(argv)
    # pygame is imported only now, so that the AI's process never loads it.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if arguments.smoke_test:
        return _smoke_test(arguments.lang)
    try:
        return _play(arguments.lang, arguments.record)
    except Exception as error:  # noqa: BLE001
        from game.failure import explain_failed_start

        explain_failed_start(error, arguments.lang)
        return 1
    finally:
        gc.enable()


def _smoke_test(language: str | None) -> int:
    try:
        from game.smoke import smoke_test

        return smoke_test(language)
    except Exception:  # noqa: BLE001
        # A bundle would show an uncaught error in a dialog, and nobody is there to close it.
        traceback.print_exc()
        return 1


def _play(language: str | None, record: Path | None) -> int:
    gc.disable()  # Loading makes many objects and no garbage.
    from game.display import Display
    from game.look import art
    from game.storage import Storage, data_folder

    storage = Storage(data_folder())
    settings = storage.settings
    size = Display.fitting(settings.window_size)
    display = Display(size, full_screen=settings.full_screen, maximised=settings.maximised)
    # The title's backdrop is drawn on another core while the rest loads.
    drawing = Thread(target=art.backdrop, args=("night", display.surface.size))
    drawing.start()

    from game import failure
    from game.app import App
    from game.loop import Loop
    from game.scenes import routes
    from game.sound import Speaker

    app = App(storage, display, Speaker(), language)
    app.only_brokers = None
    try:
        routes.start(app, record)
        drawing.join()
        gc.enable()
        Loop(app).run()
    except Exception as error:  # noqa: BLE001
        failure.show(app.metrics.say("error.title"), app.metrics.say(app.report(error)))
        return 1
    finally:
        app.close()
    return 0
