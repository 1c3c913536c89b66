"""The code that one player gives the other: twelve random digits and a check digit."""

import re
import secrets
import unicodedata

from engine import Unreadable
from engine.formats.reading import plain

LENGTH = 13
MAX_TYPED = 1000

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
    joined = re.sub(r"[\s\-_.·ー]", "", plain(text[:MAX_TYPED]))
    runs = [
        "".join(str(unicodedata.decimal(sign)) for sign in run)
        for run in re.findall(r"\d+", joined)
    ]
    codes = [run for run in runs if len(run) == LENGTH]
    if not codes:
        raise Unreadable("online.code.length", found=max(map(len, runs), default=0), length=LENGTH)
    if _check_digit(codes[0]) != "0":
        raise Unreadable("online.code.mistyped")
    return codes[0]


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
