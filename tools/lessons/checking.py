"""Takes every way through a lesson's steps, and says where the words and the table disagree."""

from collections.abc import Iterator, Mapping, Sequence

from engine import Card, Game, Seat
from engine.words import LANGUAGES
from game.lessons import LessonStep
from game.lessons.conditions import Pick, Try, figures
from game.lessons.script import NoMatch, Text, play_out, worded
from game.session.session import Mark


def faults(steps: Sequence[LessonStep]) -> Iterator[str]:
    """What is wrong with steps, of which the first has a position."""
    games: list[Game] = []
    marks: dict[Card, Mark] = {}
    seat = None
    for number, step in enumerate(steps, 1):
        if step.record:
            games, marks, seat = [step.position()], {}, step.seat
        marks |= step.marks
        try:
            tries = [Try(game, choice) for game in games for choice in step.choices(game, marks)]
            found = [*_in_text(step, games), *_in_feedback(step, seat, tries)]
            yield from (f"step {number}: {fault}" for fault in found)
            right = [tried for tried in tries if not step.feedback_on(tried).again]
            if step.feedback:
                games = [play_out(tried.after, step.feedback_on(tried).then) for tried in right]
            games = list({(each := play_out(g, step.then)).table: each for g in games}.values())
        except NoMatch as problem:
            yield f"step {number}: {problem}"
            return
        picks = (tried.choice for tried in right if isinstance(tried.choice, Pick))
        marks |= {pick.card: pick.mark for pick in picks if pick.mark}


def _in_text(step: LessonStep, games: list[Game]) -> Iterator[str]:
    for found in map(figures, games):
        for name, value in step.given.items():
            if found[name] != value:
                yield f"{name} is {found[name]}, but the text takes it for {value}"
        yield from _blanks(step.text, found)


def _in_feedback(step: LessonStep, seat: Seat | None, tries: list[Try]) -> Iterator[str]:
    if not step.feedback:
        return
    had = [step.feedback_on(tried) for tried in tries]
    if len(tries) < 2 or not (step.pick or all(t.game.table.to_move is seat for t in tries)):
        yield "the learner has no choice"
    if not all(step.solutions(game) for game in {tried.game for tried in tries}):
        yield "no choice is right"
    yield from (f"no choice gets {each.to!r}" for each in step.feedback if each not in had)
    for tried, feedback in zip(tries, had, strict=True):
        if feedback.say:
            after = play_out(tried.after, feedback.then)
            yield from _blanks(feedback.say, figures(after) | tried.figures())
        elif feedback.again:
            yield f"{tried.choice} is taken back without a reason"


def _blanks(text: Text, quoted: Mapping[str, object]) -> Iterator[str]:
    for language in LANGUAGES:
        worded(text, language, quoted)
    empty = (name for name, value in quoted.items() if value == [] and f"{{{name}}}" in text["en"])
    yield from (f"there is no {name} for {text['en']!r}" for name in empty)
