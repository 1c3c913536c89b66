"""The code that one player gives the other: twelve random digits and a check digit."""

import re
import secrets
import unicodedata
from collections.abc import Iterator

from engine import Unreadable
from engine.formats.reading import plain

LENGTH = 13
MAX_TYPED = 20_000
_GROUPS = [4, 4, 5]

# Damm's check digit notices any one wrong digit, and any two neighbours swapped.
_DAMM = (
    "0317598642",
    "7092154863",
    "4206871359",
    "1750983426",
    "6123045978",
    "3674209581",
    "5869720134",
    "8945362017",
    "9438617205",
    "2581436790",
)


def new_code() -> str:
    digits = "".join(secrets.choice("0123456789") for _ in range(LENGTH - 1))
    return digits + _check_digit(digits)


def read_code(text: str) -> str:
    """The digits of a code as it was typed, or pasted with words around it. Raises `Unreadable`.

    >>> read_code("邀请码：１２３４－５６７８ 9012 3。")
    '1234567890123'
    """
    # A full stop or a space may part a code's groups, or part it from a time or a date.
    runs = [
        [
            "".join(str(unicodedata.decimal(sign)) for sign in group)
            for group in re.findall(r"\d+", run)
        ]
        for run in re.findall(r"\d[\d\s\-_.·ー]*", plain(text[-MAX_TYPED:]))
    ]
    found = [groups for run in runs for groups in _of_a_codes_length(run)]
    if not found:
        longest = max((sum(map(len, run)) for run in runs), default=0)
        raise Unreadable("online.code.length", found=longest, length=LENGTH)
    # One number in ten passes the check by chance, so one that looks like a code goes first.
    likely = [groups for groups in found if list(map(len, groups)) == _GROUPS] or found
    codes = [code for code in map("".join, likely) if _check_digit(code) == "0"]
    if not codes:
        raise Unreadable("online.code.mistyped")
    return codes[-1]


def _of_a_codes_length(groups: list[str]) -> Iterator[list[str]]:
    for first in range(len(groups)):
        for end in range(first + 1, min(first + LENGTH, len(groups)) + 1):
            if sum(map(len, groups[first:end])) == LENGTH:
                yield groups[first:end]


def write_code(code: str) -> str:
    """The code in groups, to be read aloud.

    >>> write_code("1234567890123")
    '1234-5678-90123'
    """
    return f"{code[:4]}-{code[4:8]}-{code[8:]}"


def _check_digit(digits: str) -> str:
    check = "0"
    for digit in digits:
        check = _DAMM[int(check)][int(digit)]
    return check
