"""Lists the public interface, a fact to a line. To pin a release, run this from its root:

python -m tests.released.interface > tests/released/interface.txt
"""

import argparse
import enum
import inspect
import runpy
import warnings
from unittest.mock import patch

import engine
from engine.ai import Level
from engine.ai.opponent import choose

_TOOLS = "arena bench build crash monkey puzzles shot sounds train"
COMMANDS = ("engine", "game", *(f"tools.{tool}" for tool in _TOOLS.split()))


def python_facts():
    for name in engine.__all__:
        yield from _facts(f"engine.{name}", getattr(engine, name))
    yield from _facts("engine.ai.Level", Level)
    yield from _facts("engine.ai.opponent.choose", choose)


def _facts(name, thing):
    yield f"{name}: exists"
    if isinstance(thing, enum.EnumType):
        yield from (f"{name}.{member.name}: equals {member.value!r}" for member in thing)
    elif callable(thing) and thing.__module__.startswith("engine"):
        yield from _parameters(name, thing)
    if inspect.isclass(thing):
        yield from _members(name, thing)


def _members(name, kind):
    for base in kind.__mro__[1:]:
        if base in (str, Exception, engine.Problem):
            yield f"{name}: is a {base.__name__}"
    fields = getattr(kind, "__dataclass_fields__", ())
    own = [vars(base) for base in kind.__mro__ if base.__module__.startswith("engine")]
    names = {*fields, *(member for members in own for member in members)}
    for member in sorted(names - set(getattr(kind, "__members__", ()))):
        if member.startswith("_"):
            continue
        if member not in fields and callable(method := getattr(kind, member)):
            yield from _facts(f"{name}.{member}", method)
        else:
            yield f"{name}.{member}: can be read"


def _parameters(name, function):
    parameters = inspect.signature(function).parameters.values()
    for at, each in enumerate(each for each in parameters if each.name != "self"):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name}: takes any {each.kind.description} arguments"
            continue
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name}: takes {each.name} in place {at}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{name}: takes {each.name} by name"
        if each.default is each.empty:
            yield f"{name}: requires {each.name}"
        elif isinstance(each.default, int | str | None):
            yield f"{name}: defaults {each.name} to {each.default}"


class _Parsing(BaseException):
    """Stops a command as soon as its parser is complete."""


def command_facts(module):
    def stop(parser, *_):
        raise _Parsing(parser)

    with patch.object(argparse.ArgumentParser, "parse_args", stop), warnings.catch_warnings():
        # runpy warns if another test has imported the module.
        warnings.simplefilter("ignore", RuntimeWarning)
        try:
            runpy.run_module(module, run_name="__main__")
        except _Parsing as parsing:
            return list(_options(f"python -m {module}", parsing.args[0]))
    return []


def _options(command, parser):
    yield f"{command}: exists"
    places = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        for name in action.option_strings or [f"argument {places.index(action)}"]:
            yield f"{command}: takes {name}, nargs {action.nargs}"
            yield from (f"{command}: takes {name} {choice}" for choice in action.choices or ())
            if action.required and action.nargs != "*":
                yield f"{command}: requires {name}"
            elif "tools" not in command and action.default not in (None, argparse.SUPPRESS):
                yield f"{command}: defaults {name} to {action.default}"
        if isinstance(action.choices, dict):
            for word, subparser in action.choices.items():
                yield from _options(f"{command} {word}", subparser)


if __name__ == "__main__":
    print(*python_facts(), *(fact for each in COMMANDS for fact in command_facts(each)), sep="\n")
