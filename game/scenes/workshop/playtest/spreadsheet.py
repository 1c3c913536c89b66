"""A playtest's figures as a CSV file, one figure to a row."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO

from engine import PAIRS, Card, Deck, Phrase, Verb
from engine.ai.balance import Balance, Score, Sort, first_actions

_COLUMNS = ("deck", "figure", "subject", "value", "low", "high", "count")

_Row = tuple[str, Phrase | None, float, float | None, float | None, int]
"""A figure's name, what it is of, its value, its 95% interval, and how many cases it rests on."""


def spreadsheet(tested: Iterable[tuple[Phrase, Deck, Balance]], language: str) -> bytes:
    """With a byte order mark, without which Excel misreads Chinese.

    Words of ours begin every cell with a player's text, so none is taken as a formula or a date.
    """
    file = StringIO()
    writer = csv.writer(file)
    writer.writerow(Phrase(f"spreadsheet.columns.{name}").say(language) for name in _COLUMNS)
    for number, (title, deck, balance) in enumerate(tested, start=1):
        name = Phrase("spreadsheet.deck", number=number, name=title).say(language)
        for figure, subject, *numbers in _rows(deck, balance):
            words = [Phrase(f"spreadsheet.figures.{figure}"), subject]
            rounded = [None if each is None else round(each, 4) for each in numbers]
            writer.writerow([name, *(each and each.say(language) for each in words), *rounded])
    return file.getvalue().encode("utf-8-sig")


def _rows(deck: Deck, balance: Balance) -> Iterator[_Row]:
    def named(sort: Sort) -> Phrase:
        if isinstance(sort, Verb):
            return Phrase("playtest.move")
        name = deck[sort].name or Phrase(f"name.{sort}")
        return Phrase("spreadsheet.card", number=list(Card).index(sort) + 1, name=name)

    games, kills = balance.games, balance.kills.total()
    if not games:
        return
    yield from _scored("win_rate", None, balance.alpha_score())
    yield "unfinished", None, balance.alpha_score().overlong / games, None, None, games
    yield "mean_rounds", None, balance.mean_rounds, None, None, games
    for rounds, count in sorted(balance.rounds.items()):
        yield "length", Phrase("spreadsheet.rounds", count=rounds), count / games, None, None, games
    if kills:
        yield "telling_kills", None, balance.telling_kills, None, None, kills
        yield "ruled_out", None, balance.ruled_out_by_a_kill, None, None, kills
    for sort in first_actions(deck):
        yield "uses", named(sort), balance.uses_a_game(sort), None, None, games
    for sort in first_actions(deck):
        yield from _scored("opening", named(sort), balance.opening_score(sort))
    for card in Card:
        yield from _scored("as_wolf", named(card), balance.alpha_score(card))
    for one, other in PAIRS:
        pair = Phrase("playtest.pair", one=named(one), other=named(other))
        yield from _scored("as_wolves", pair, balance.alpha_score(one, other))


def _scored(figure: str, subject: Phrase | None, score: Score) -> Iterator[_Row]:
    if score.finished:
        yield figure, subject, score.rate, *score.interval(), score.finished
