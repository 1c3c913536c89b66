"""Where puzzles are looked for: in self-play, and one decision aside from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from engine import Action, Card, Colour, Deck, Game, Phase, Seat, Verb
from engine.ai import Level
from engine.ai.opponent import choose
from engine.rules.forecast import ruled_out
from engine.rules.outlook import attackers, deaths_needed, next_night, prey
from engine.rules.questions import question_of
from engine.rules.whatif import WhatIf

# In actions. A story from which the wolves are named has to be read through.
LONGEST_STORY, LONGEST_STORY_TO_READ = 60, 32
# The decisions in which the Alpha can leave a clue.
_TELLING = (Phase.KILL, Phase.VERDICT, Phase.ANSWER)
# With more alive, a win two turns away is rare, and slow to prove.
_MOST_LIVING = 5
# How many random ends of a night are tried.
_SLIPS = 5


def self_play(deck: Deck, seed: int, longest: int = LONGEST_STORY) -> list[Game]:
    """The positions of a game. In every other one, both sides bring out all the clues they can.

    Normal has no weights, so training anew changes no puzzle.
    """
    games = [Game.shuffled(Random(seed), deck)]
    while (game := games[-1]).table.to_move and game.public.number < longest:
        telling = _most_telling(game) if seed % 2 else None
        games.append(game.play(telling or choose(game, Level.NORMAL, seed)))
    return [game for game in games if not game.outcome]


def _most_telling(game: Game) -> Action | None:
    """The Investigator's best question, or what leaves the fewest suspects of the Alpha's."""
    if _may_ask(game):
        gain = partial(ruled_out, game.table, game.public.suspects)
        return max(filter(gain, sorted(game.legal(), key=str)), key=gain, default=None)
    if game.table.phase not in _TELLING:
        return None
    own_kills = {Action(Verb.KILL, (wolf,)) for wolf in game.wolves}
    plain = [each for each in game.legal() if each.verb is not Verb.PIPE and each not in own_kills]
    safe = [action for action in plain if not game.play(action).outcome] or plain
    return min(
        safe, key=lambda action: (len(WhatIf.at(game.public).played(action).suspects), str(action))
    )


def _may_ask(game: Game) -> bool:
    return game.table.phase is Phase.ACTION and game.table.to_move is Seat.INVESTIGATOR


def _asides(game: Game) -> Iterator[Game]:
    """Each way on from a decision of the Alpha's, with some pair that could have taken it."""
    for action in game.public.legal():
        if action.verb is not Verb.PIPE and (
            left := WhatIf.at(game.public).played(action).suspects
        ):
            yield replace(game, wolves=left[0]).play(action)


def stories(games: Sequence[Game]) -> Iterator[Game]:
    """Short games that end with a clue, perhaps from a question that was not asked in play."""
    for game in games:
        table, room = game.table, LONGEST_STORY_TO_READ - game.public.number
        if table.phase in _TELLING and room > 0:
            yield from _asides(game)
        elif _may_ask(game) and room > 1:
            for action in game.legal():
                if _may_leave_one_pair(game, action):
                    yield from _asides(game.play(action))


def _may_leave_one_pair(game: Game, action: Action) -> bool:
    if not ruled_out(game.table, suspects := game.public.suspects, action):
        return False
    question = question_of(game.table, action)
    return any(sum(question.allows(w, yes=yes) for w in suspects) == 1 for yes in (True, False))


def alphas_chances(games: Sequence[Game], random: Random) -> Iterator[tuple[Game, int]]:
    """Nights on which one death is missing, each with the turns in which to try for it."""
    for night in _nights(games):
        for later in _asides(night):
            # A lone wolf is simply voted out before the next night.
            near = _one_death_away(later) if len(later.table.living) <= _MOST_LIVING else []
            if both := [each for each in near if each.table.dead.isdisjoint(each.wolves)]:
                yield random.choice(both), 2
    for night in _nights(games):
        if near := _one_death_away(night):
            yield random.choice(near), 1


def _one_death_away(game: Game) -> list[Game]:
    return [
        replace(game, wolves=wolves)
        for wolves in game.public.suspects
        if deaths_needed(game.table, wolves) == 1
    ]


def investigators_chances(games: Sequence[Game], random: Random) -> Iterator[tuple[Game, int]]:
    """Days whose vote is over and has left one suspect alive, to be caught on the next."""
    for night in _nights(games):
        near = [each for each in _asides(night) if len(each.table.living) <= _MOST_LIVING]
        for game in [each for each in near if len(_accused(each)) <= 2] * _SLIPS:
            for day in _after_votes(_at_dawn(game, random), random):
                few = len(day.table.living) < _MOST_LIVING and len(_accused(day)) == 1
                if few and day.table.phase is Phase.ACTION and _in_danger(day):
                    yield day, 2


def _in_danger(day: Game) -> bool:
    """Whether some pair could win tonight. If none can, most actions do, and take long to prove."""
    night = next_night(day.table, day.table)
    return night is None or any(
        deaths_needed(night.without(victim), wolves, colour) <= 0
        for wolves in day.public.suspects
        for victim in prey(attackers(night, piping=True), wolves)
        for colour in Colour
    )


def _nights(games: Sequence[Game]) -> list[Game]:
    return [game for game in games if game.table.phase is Phase.KILL]


def _at_dawn(game: Game, random: Random) -> Game:
    """After a night that the Alpha finishes at random: a slip is what makes a puzzle."""
    while game.table.whose_turn is Seat.ALPHA and not game.outcome:
        game = game.play(random.choice(game.legal()))
    return game


def _after_votes(day: Game, random: Random) -> Iterator[Game]:
    for card in _accused(day):
        votes = [each for each in day.legal() if each.verb is Verb.VOTE and each.cards[0] is card]
        if votes:
            yield from _asides(day.play(random.choice(votes)))


def _accused(game: Game) -> list[Card]:
    return [card for card in game.table.living if card not in game.public.certain_innocents]
