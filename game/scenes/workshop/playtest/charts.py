"""The figures of two decks, side by side. The first deck is gold, and the second blue."""

from collections.abc import Callable, Sequence

from pygame import Rect

from engine import PAIRS, Card, Phrase, Verb
from engine.ai.balance import MOST_ROUNDS, Balance, Score, Sort
from game.look import art, palette, shapes
from game.look.metrics import columns
from game.look.text import CENTRE, LEFT, RIGHT, Style, display
from game.ui.page import Page
from game.ui.spots import Spot

COLOURS = (palette.GOLD, "#7fb8ff")
FAIR = (0.45, 0.55)

_SMALL = Style(18, palette.QUIET, align=CENTRE)
_NAME = Style(19, elide=True)
_GROOVE = "#332c4c"
_ROW = 33
_LONGEST_BAR = 10
_PAIRS_AT_EACH_END = 4
_SORTS: tuple[Sort, ...] = (*Card, Verb.MOVE)


def verdict(balance: Balance) -> Phrase:
    """What the win rate shows so far, claiming no more than its interval does."""
    score = balance.alpha_score()
    low, high = score.interval()
    if score.overlong * 10 > balance.games:
        share = _percent(score.overlong / balance.games)
        return Phrase("playtest.verdict.unfinished", share=share, rounds=MOST_ROUNDS)
    if low > FAIR[1] or high < FAIR[0]:
        return Phrase(
            "playtest.verdict.alpha" if low > FAIR[1] else "playtest.verdict.investigator"
        )
    if FAIR[0] <= low and high <= FAIR[1]:
        return Phrase("playtest.verdict.fair")
    return Phrase("playtest.verdict.early" if high - low > 0.1 else "playtest.verdict.close")


def draw_win_rate(page: Page, rect: Rect, balances: Sequence[Balance]) -> None:
    metrics, surface = page.metrics, page.surface
    room = _panel(page, rect, "playtest.win_rate")
    plot = metrics.within(room, left=232, right=26, height=96)
    fair = _stretch(plot, *FAIR)
    surface.fill("#2c4a40", fair)
    for share in (0, 0.25, 0.5, 0.75, 1):
        x = _stretch(plot, share, share).left
        label = Rect(x - metrics.px(36), plot.bottom, metrics.px(72), metrics.px(26))
        page.write(_plain(_percent(share)), _SMALL, label)
    for index, (balance, colour) in enumerate(zip(balances, COLOURS, strict=True)):
        line, score = metrics.within(room, top=48 * index, height=48), balance.alpha_score()
        track = _thin(plot.clip(line), metrics.px(14))
        surface.fill(palette.BRASS, _thin(track, 1))
        if score.finished:
            rate = _plain(_percent(score.rate))
            page.write(rate, display(34, colour, RIGHT), metrics.within(line, width=104))
            page.write(
                _interval(score), Style(19, colour), metrics.within(line, left=116, width=116)
            )
            _draw_interval(page, track, score, colour)
    said = verdict(balances[0]) if balances[0].games else Phrase("playtest.waiting")
    page.write(said, Style(21, align=CENTRE), metrics.within(room, top=124))


def draw_lengths(page: Page, rect: Rect, balances: Sequence[Balance]) -> None:
    metrics = page.metrics
    room = _panel(page, rect, "playtest.length")
    lengths = range(2, _LONGEST_BAR + 1)
    shares = [[_share_lasting(each, length, lengths) for length in lengths] for each in balances]
    tallest = max(map(max, shares)) or 1
    places = columns(metrics.within(room, left=104, right=4), len(lengths), metrics.px(6))
    for at, (length, place) in enumerate(zip(lengths, places, strict=True)):
        label = _plain(f"{length}+" if length == lengths[-1] else str(length))
        page.write(
            label, _SMALL, metrics.within(place, bottom=0, height=26).inflate(metrics.px(12), 0)
        )
        bars = columns(metrics.within(place, top=4, bottom=28), len(balances), 1)
        for bar, share, colour in zip(bars, shares, COLOURS, strict=True):
            height = max(1, round(bar.height * share[at] / tallest))
            page.surface.fill(colour, (bar.left, bar.bottom - height, bar.width, height))
    for index, (balance, colour) in enumerate(zip(balances, COLOURS, strict=True)):
        if balance.games:
            mean = _plain(f"{balance.mean_rounds:.1f}")
            page.write(
                mean, display(34, colour), metrics.within(room, width=96, top=48 * index, height=48)
            )
    page.write("playtest.mean_rounds", _SMALL, metrics.within(room, width=96, top=96), 0.2)


def draw_kills(page: Page, rect: Rect, balances: Sequence[Balance]) -> None:
    """How much the Investigator learns from a night's kill, by logic alone."""
    metrics = page.metrics
    room = _panel(page, rect, "playtest.kills")
    page.spot(Spot(("about", "kills"), rect, tip=Phrase("playtest.about.kills")))
    figures = {
        "telling_kills": [each.telling_kills for each in balances],
        "ruled_out": [each.ruled_out_by_a_kill for each in balances],
    }
    for place, (name, shares) in zip(
        columns(room, 2, metrics.px(30)), figures.items(), strict=True
    ):
        for index, (balance, colour) in enumerate(zip(balances, COLOURS, strict=True)):
            if balance.kills:
                line = metrics.within(place, top=48 * index, height=48)
                page.write(_plain(_percent(shares[index])), display(34, colour), line)
        page.write(f"playtest.{name}", _SMALL, metrics.within(place, top=96), 0.2)


def draw_cards(page: Page, rect: Rect, balances: Sequence[Balance]) -> None:
    """A row for each card: its uses, its worth as the first action, and its wins as a wolf."""
    metrics = page.metrics
    shapes.panel(page.surface, metrics, rect)
    room = metrics.within(rect, left=16, right=16, top=52, bottom=8)
    for index, sort in enumerate(_SORTS):
        line = metrics.within(room, width=180, top=_ROW * index, height=_ROW)
        if isinstance(sort, Card):
            art.stamp(
                page.surface,
                art.head(metrics.portrait(sort), metrics.px(30)),
                _first(page, line).center,
            )
        label = f"name.{sort}" if isinstance(sort, Card) else "playtest.move"
        page.write(label, _NAME, metrics.within(line, left=38))
    parts = columns(metrics.within(rect, left=196, right=16), 3, metrics.px(22))
    for part, name in zip(parts, ("uses", "opening", "as_wolf"), strict=True):
        heading = metrics.within(part, top=9, height=36)
        page.write(f"playtest.{name}", display(20, palette.GOLD, LEFT), heading)
        page.spot(Spot(("about", name), heading, tip=Phrase(f"playtest.about.{name}")))
    most = max(1, *(each.uses_a_game(sort) for each in balances for sort in _SORTS))
    for index, sort in enumerate(_SORTS):
        uses, opening, as_wolf = (
            metrics.within(part, top=52 + _ROW * index, height=_ROW) for part in parts
        )
        means = [each.uses_a_game(sort) if each.games else None for each in balances]
        _draw_bars(page, uses, means, most)
        _draw_scores(page, opening, [each.opening_score(sort) for each in balances])
        if isinstance(sort, Card):
            _draw_scores(page, as_wolf, [each.alpha_score(sort) for each in balances])


def draw_pairs(page: Page, rect: Rect, balances: Sequence[Balance]) -> None:
    """The first deck's best and worst wolves, and how the same wolves do in the second."""
    metrics = page.metrics
    room = _panel(page, rect, "playtest.pairs")
    scores = {wolves: balances[0].alpha_score(*wolves) for wolves in PAIRS}
    ranked = sorted(
        (each for each in PAIRS if scores[each].finished), key=lambda w: -scores[w].rate
    )
    if len(ranked) < 2 * _PAIRS_AT_EACH_END:
        return
    ends = {"best": ranked[:_PAIRS_AT_EACH_END], "worst": ranked[-_PAIRS_AT_EACH_END:]}
    for half, (end, pairs) in enumerate(ends.items()):
        block = metrics.within(room, top=166 * half, height=166)
        page.write(f"playtest.{end}", _SMALL._replace(align=LEFT), metrics.within(block, height=28))
        for index, wolves in enumerate(pairs):
            line = metrics.within(block, top=28 + _ROW * index, height=_ROW)
            named = Phrase("playtest.pair", one=wolves[0], other=wolves[1])
            page.write(named, _NAME, metrics.within(line, width=232))
            both = [each.alpha_score(*wolves) for each in balances]
            tip = Phrase(
                "playtest.about.pair", pair=named, count=both[0].finished, range=_interval(both[0])
            )
            page.spot(Spot(("pair", *wolves), line, tip=tip))
            _draw_scores(page, metrics.within(line, left=236), both)


def _share_lasting(balance: Balance, length: int, lengths: range) -> float:
    counts = balance.rounds.items()
    games = sum(n for rounds, n in counts if max(lengths[0], min(rounds, lengths[-1])) == length)
    return games / max(balance.games, 1)


def _draw_scores(page: Page, line: Rect, scores: Sequence[Score]) -> None:
    rates = [score.rate if score.finished else None for score in scores]
    tracks = _draw_numbers(page, line, rates, _percent)
    for track, score, colour in zip(tracks, scores, COLOURS, strict=True):
        if score.finished:
            _draw_interval(page, track, score, colour)


def _draw_bars(page: Page, line: Rect, values: Sequence[float | None], longest: float) -> None:
    tracks = _draw_numbers(page, line, values, "{:.2f}".format)
    for track, value, colour in zip(tracks, values, COLOURS, strict=True):
        if value:
            page.surface.fill(colour, _stretch(track, 0, value / longest))


def _draw_numbers(
    page: Page, line: Rect, values: Sequence[float | None], spell: Callable[[float], str]
) -> list[Rect]:
    """Write a number for each deck, and return the track that each has beside them."""
    metrics, tracks = page.metrics, []
    for index, (value, colour) in enumerate(zip(values, COLOURS, strict=True)):
        tracks.append(metrics.within(line, right=136, top=6 + 11 * index, height=9))
        if value is not None:
            page.surface.fill(_GROOVE, tracks[-1])
            place = metrics.within(line, right=68 - 68 * index, width=60)
            page.write(_plain(spell(value)), Style(19, colour, align=RIGHT), place)
    return tracks


def _draw_interval(page: Page, track: Rect, score: Score, colour: str) -> None:
    page.surface.fill(colour, _thin(_stretch(track, *score.interval()), track.height // 2))
    size = round(track.height * 1.4)
    dot = shapes.box((size, size), size, colour, palette.INK)
    art.stamp(page.surface, dot, _stretch(track, score.rate, score.rate).center)


def _panel(page: Page, rect: Rect, title: str) -> Rect:
    shapes.panel(page.surface, page.metrics, rect)
    shapes.heading(page.surface, page.metrics, rect, page.metrics.say(title))
    return page.metrics.within(rect, left=16, right=16, top=52, bottom=8)


def _first(page: Page, line: Rect) -> Rect:
    return page.metrics.within(line, width=32)


def _stretch(track: Rect, start: float, end: float) -> Rect:
    width = max(1, round(track.width * (end - start)))
    return Rect(track.left + round(track.width * start), track.top, width, track.height)


def _thin(rect: Rect, height: int) -> Rect:
    return rect.inflate(0, height - rect.height)


def _interval(score: Score) -> Phrase:
    low, high = score.interval()
    return _plain(f"{100 * low:.0f}–{100 * high:.0f}%")


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _plain(text: str) -> Phrase:
    return Phrase("plain", text=text)
