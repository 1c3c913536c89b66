"""Groups code points into what a reader takes for one character."""

import unicodedata
from collections.abc import Iterable

_JOINER, _NON_JOINER = "\u200d", "\u200c"
_FIRST_SYMBOL = "\u2190"


def clusters(parts: Iterable[str]) -> list[str]:
    """Text, or pieces of it, with accents, skin tones and the halves of a flag kept together.

    >>> [len(cluster) for cluster in clusters("e\\u0301👍🏽🇨🇳🇫🇷狼")]
    [2, 2, 2, 2, 1]
    """
    found: list[str] = []
    for part in parts:
        if found and _continues(found[-1], part[0]):
            found[-1] += part
        else:
            found.append(part)
    return found


def modifies(sign: str) -> bool:
    """Whether a code point only changes the character before it."""
    return (
        unicodedata.category(sign).startswith("M")
        or sign in (_JOINER, _NON_JOINER)
        or "\U0001f3fb" <= sign <= "\U0001f3ff"  # Skin tones.
        or "\U000e0020" <= sign <= "\U000e007f"  # The letters that name a region's flag.
    )


def _continues(cluster: str, sign: str) -> bool:
    return (
        modifies(sign)
        or (cluster.endswith(_JOINER) and sign >= _FIRST_SYMBOL)
        or (len(cluster) == 1 and _half_a_flag(cluster) and _half_a_flag(sign))
    )


def _half_a_flag(sign: str) -> bool:
    return "\U0001f1e6" <= sign <= "\U0001f1ff"
