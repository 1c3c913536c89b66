"""Every string that a player sees, in both languages."""

import re
import tomllib
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from fontTools.ttLib import TTFont

from engine.words import LANGUAGES, Phrase, catalogue
from game.campaign.cases import Text, load_cases
from game.lessons import load_lessons
from game.look.fonts import Lettering, runs
from game.look.wrapping import CLOSING, OPENING, wrap

ROOT = Path(__file__).parent.parent
# What an ability does completes these.
STEMS = {"order.answer"}
STEPS = [step for lesson in load_lessons() for step in lesson.steps]
LESSONS = [
    *(lesson.title for lesson in load_lessons()),
    *(text for step in STEPS for text in (step.text, step.order) if text),
    *(each.say for step in STEPS for each in step.feedback if each.say),
]
CASES = [
    vars(text)
    for case in load_cases().values()
    for text in vars(case).values()
    if isinstance(text, Text)
]


def texts(language):
    forms = [*catalogue().values(), *LESSONS, *CASES]
    return [text for each in forms for form, text in each.items() if form.startswith(language)]


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@cache
def glyphs(file):
    with TTFont(file, lazy=True) as font:
        return set(map(chr, font.getBestCmap()))


def test_every_key_is_found_by_itself():
    for key, forms in catalogue().items():
        if not fields(forms["en"]):
            assert Phrase(key).say("en") == forms["en"].format()


def test_every_text_exists_in_both_languages_with_the_same_details():
    for forms in [*catalogue().values(), *LESSONS, *CASES]:
        assert all(forms[language] for language in LANGUAGES), forms
        assert fields(forms["en"]) == fields(forms["zh"]), forms
        assert all(text.count("*") % 2 == 0 for text in forms.values()), forms


def test_no_topic_is_split_between_files():
    paths = (ROOT / "assets" / "text").glob("*.toml")
    topics = [topic for path in paths for topic in tomllib.loads(path.read_text(encoding="utf-8"))]
    assert len(topics) == len(set(topics))


def test_every_key_that_the_code_spells_out_has_a_text():
    topics = "|".join({key.partition(".")[0] for key in catalogue()})
    spelled = {
        key
        for package in ("engine", "game")
        for path in (ROOT / package).rglob("*.py")
        for key in re.findall(
            rf'(?<![f\w])"((?:{topics})(?:\.\w+)+)"', path.read_text(encoding="utf-8")
        )
        if not key.endswith((".json", ".toml", ".txt", ".log", ".gz"))
    }
    assert len(spelled) > 100
    stems = {key.rpartition(".")[0] for key in catalogue()}
    assert spelled - catalogue().keys() - (stems & STEMS) == set()


@pytest.mark.parametrize("face", Lettering)
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_glyph_is_missing(language, face):
    signs = set("".join(texts(language))) - set("\n*{}_")
    assert {sign for sign in signs if sign not in glyphs(runs(sign, language, face)[0][1])} == set()


@pytest.mark.parametrize(
    ("language", "misleading"),
    [
        ("zh", "够[得不]着"),  # The rulebook's term is 攻击范围.
        ("zh", "可能[^。；]*种可能"),  # A noun and a verb, read as the same word.
        ("zh", "处境|牌面是.*还原"),  # Translated English.
        ("zh", "种组合|AI"),  # One thing has one word: 对组合, and 电脑.
        ("en", "(?<!Little )Girl"),  # One card has one name.
        ("en", r"\bDoubt\b"),  # As a mark, it is read as "suspect".
    ],
)
def test_no_text_has_words_that_are_known_to_mislead(language, misleading):
    assert [text for text in texts(language) if re.search(misleading, text)] == []


def test_english_uses_straight_quotes():
    assert [text for text in texts("en") if set(text) & set("“”‘’…")] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_width_strands_punctuation_or_loses_a_character(language):
    for text in texts(language):
        plain = re.sub(r"{\w+}", "x", "x" + text)
        for width in (17, 20, 23, 31):
            lines = [line.strip("*") for line in wrap(plain, width, len)]
            assert "".join(lines).replace("*", "").replace(" ", "") == re.sub(r"[*\n ]", "", plain)
            if max(map(len, plain.split())) <= width or language == "zh":
                assert not any(
                    line[:1] in set(CLOSING) - {"."} or line[-1:] in set(OPENING) for line in lines
                ), lines
