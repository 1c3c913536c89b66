"""A sample of every sign at the table, for the rules to explain."""

from pygame import Surface

from engine import Seat
from engine.rules.forecast import Forecast
from engine.rules.table import Cause
from game.look import art
from game.look.cache import cached
from game.look.metrics import Metrics
from game.table.board import cards, reach_map, signs, tokens
from game.table.board.board import Tag
from game.table.changes import Change


@cached(1)
def samples(metrics: Metrics) -> dict[str, list[Surface]]:
    """The pictures that go with each text under `signs`, in the order of reading."""
    size = metrics.px(40)

    def tiles(*states: str) -> list[Surface]:
        return [signs.tile(metrics, size, state) for state in states]

    wounds = (cards.WOUNDS[cause] for cause in (Cause.KILL, Cause.VOTE, Cause.SHOT, Cause.TIME))
    return {
        "reach": [reach_map.picture(0, frozenset({1, 3, 4}), frozenset({4}), metrics.px(60))],
        "marks": [signs.innocent(size), signs.wolf(size)],
        "rest": [art.picture(tokens.rest_marker(seat), metrics.px(50)) for seat in Seat],
        "omen": [art.picture(tokens.OMEN, metrics.px(54)), signs.threat(size)],
        "change": [signs.change(metrics, Change.MOVED, Seat.ALPHA)],
        "accused": [Tag.ACCUSED.pill(metrics)],
        "covered": [Tag.COVERED.pill(metrics)],
        "wolf": [Tag.WOLF.pill(metrics)],
        "dead": [art.sign(sign, metrics.px(34), colour) for sign, colour in wounds],
        "count": [signs.count(metrics, 3, size)],
        "pairs": tiles("open", "out", "doomed"),
        "answers": tiles(Forecast.YES, Forecast.NO, Forecast.EITHER),
        "verdicts": tiles(Forecast.WINS, Forecast.FAILS, Forecast.LOSES),
        "warning": [signs.warning(size)],
    }
