"""Turns a deck file, however it was typed, into TOML. Comments and shown texts stay as typed."""

import json
import re

from engine.formats.reading import LINE_END, plain
from engine.problems import Unreadable

MAX_LINE = 500

_QUOTE = "[\"'“”‘’「」＂＇]"
_STAND_IN = "\ue000"
_FREE_TEXT = rf"""(?imx)
      [#＃](?P<comment>.*)
    | (?P<key>(?:name|名称|short|简述){_QUOTE}?[^\S\n]*[=＝][^\S\n]*)
      (?: (?P<toml>"(?:\\.|[^"\\\n])*"|'[^'\n]*') | {_QUOTE}(?!["'])(?P<typed>.*?){_QUOTE} )
      (?=[^\S\n]*(?:[#＃,}}]|$))
    | {_STAND_IN}
"""
_CHINESE_KEY = r"[一-鿿]+(?= *[=\]])"
_CONTROL = "[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]"


def as_toml(text: str) -> str:
    """Lines keep their numbers. Raises `Unreadable`.

    >>> print(as_toml("名称＝“老王（村长）”　＃ 好人？"))
    "名称"="老王（村长）" # 好人？
    """
    text = re.sub(LINE_END, "\n", text)
    for number, line in enumerate(text.split("\n"), start=1):
        # The patterns here and the TOML parser take time by the square of a line's length.
        if len(line) > MAX_LINE:
            raise Unreadable("deck.long_line", limit=MAX_LINE).on_line(number)
    kept: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        if match["comment"] is not None:
            kept.append("#" + match["comment"])
        elif match["typed"] is not None:
            kept.append(json.dumps(match["typed"], ensure_ascii=False))
        else:
            kept.append(match["toml"] or _STAND_IN)
        return (match["key"] or "") + _STAND_IN

    syntax = plain(re.sub(_FREE_TEXT, set_aside, text))
    pieces = (re.sub(_CONTROL, "?", piece) for piece in kept)
    return re.sub(_STAND_IN, lambda _: next(pieces), re.sub(_CHINESE_KEY, r'"\g<0>"', syntax))
