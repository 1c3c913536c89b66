"""What a program could call in the first release, it can still call in the same way."""

from pathlib import Path

import pytest

from .interface import COMMANDS, command_facts, python_facts

RELEASED = Path(__file__).with_name("interface.txt").read_text("utf-8").splitlines()


def breaks(released, present):
    """Adding is no break, and neither is making something optional. Requiring more is."""
    lost = [fact for fact in released if fact not in present and ": requires " not in fact]
    demanded = [
        fact
        for fact in present
        if ": requires " in fact
        and fact not in released
        and f"{fact.partition(':')[0]}: exists" in released
    ]
    return [f"no longer {fact}" for fact in lost] + [f"now {fact}" for fact in demanded]


def test_the_python_interface_has_only_grown():
    released = [fact for fact in RELEASED if fact.startswith("engine.")]
    assert breaks(released, list(python_facts())) == []


@pytest.mark.parametrize("module", COMMANDS)
def test_a_command_still_takes_all_that_it_took(module):
    released = [fact for fact in RELEASED if fact.startswith(f"python -m {module}")]
    assert released
    assert breaks(released, command_facts(module)) == []


def test_a_lost_name_and_a_new_demand_are_breaks():
    released = ["f: exists", "f: requires a", "g: exists"]
    present = ["f: exists", "f: requires b", "h: exists", "h: requires c"]
    assert breaks(released, present) == ["no longer g: exists", "now f: requires b"]
