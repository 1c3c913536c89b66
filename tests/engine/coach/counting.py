"""Every measure of the coach's, counted a second way: by playing the referee with each pair.

Nothing here uses the coach, the prover or `rules.outlook`.
"""

from dataclasses import replace
from functools import cache
from itertools import combinations

from engine import Action, Card, Game, Happening, Phase, PublicGame, Seat, Verb
from engine.rules.legality import options
from engine.rules.secret import outcome
from engine.rules.table import Cause, Grave

ALPHA, INVESTIGATOR = Seat.ALPHA, Seat.INVESTIGATOR
PASS, YES, NO = Action(Verb.PASS), Action(Verb.YES), Action(Verb.NO)
SWAPS = list(combinations(Card, 2))
options = cache(options)


def alone(table, wolves):
    """A game with no other suspects to keep up, which plays much faster."""
    return Game(PublicGame(table, (wolves,)), wolves)


def each_pair(game):
    return [alone(game.table, wolves) for wolves in game.public.suspects]


def allowed(game, actions):
    return (action for action in actions if not game.objection(action))


def winner(game):
    return game.outcome and game.outcome.winner


def finished(game, action):
    """Each way to see a move through. The Investigator's vote passes."""
    mine = game.table.to_move is game.table.whose_turn
    found, waiting = [], [game.play(action)]
    while waiting:
        game = waiting.pop()
        if game.table.phase is Phase.VERDICT:
            waiting.append(game.play(PASS))
        elif mine and game.table.phase in (Phase.ANSWER, Phase.SERVE, Phase.LIFT):
            steps = list(allowed(game, options(game.table)))
            waiting += map(game.play, steps[:1] if game.table.phase is Phase.SERVE else steps)
        else:
            found.append(game)
    return found


def wait_for(game, phase, turn):
    """Play on, putting back whatever a player is obliged to move."""
    while not game.outcome and (game.table.phase, game.table.turn) != (phase, turn):
        table = game.table
        steps = {
            Phase.KILL: [Action(Verb.PEACE)],
            Phase.VOTE: [Action(Verb.NOVOTE)],
            Phase.ACTION: (Action(Verb.MOVE, swap) for swap in SWAPS),
        }
        game = game.play(next(allowed(game, steps.get(table.phase) or options(table))))
        if not game.outcome:
            game = alone(replace(game.table, board=table.board, omens=table.omens), game.wolves)
    return game


def night_after(before, game):
    return wait_for(game, Phase.KILL, before.table.turn + 1 + before.table.turn % 2)


def kills(night, *, piping=True):
    """The game after each kill of a non-wolf that is open."""
    if night.outcome:
        return
    victims = night.table.omens.difference(night.wolves)
    yield from map(night.play, allowed(night, (Action(Verb.KILL, (each,)) for each in victims)))
    if piping and victims and night.table.pipe is ALPHA:
        for swap in allowed(night, (Action(Verb.PIPE, each) for each in SWAPS)):
            yield from kills(night.play(swap), piping=False)


def shots(game):
    """Who can be shot with the action that is due."""
    uses = (each for each in options(game.table) if each.verb is Verb.USE and each.cards[1:])
    told = (game.play(use).public.events[0] for use in uses if shoots(game.table, use))
    return [event.cards[0] for event in told if event.kind is Happening.SHOT]


def shoots(table, action):
    return action.verb is Verb.USE and table.deck.abilities[action.cards[0]].kills


def deaths_needed(table, wolves, *dead):
    others = [card for card in table.living if card not in (*wolves, *dead)]
    for count in range(len(others) + 1):
        for cards in combinations(others, count):
            graves = (Grave(card, Cause.KILL, 0) for card in (*dead, *cards))
            ending = outcome(replace(table, graves=(*table.graves, *graves)), wolves)
            if ending:
                return count
    raise AssertionError("the Alpha wins when no other villager is left")


def ruled_out(games, action):
    if games[0].play(action).table.phase is not Phase.ANSWER:
        return 0
    asked = [game.play(action) for game in games]
    return min(sum(bool(game.objection(answer)) for game in asked) for answer in (YES, NO))


def is_forced(games, seat, turn):
    """Whether `seat` wins all these games by the end of a turn, whatever the opponent does."""
    if any(winner(game) is seat.opponent for game in games):
        return False
    going = [game for game in games if not game.outcome]
    return not going or _forced(going[0].table, tuple(game.wolves for game in going), seat, turn)


@cache
def _forced(table, pairs, seat, turn):
    if table.turn > turn:
        return False
    games, actions = [alone(table, wolves) for wolves in pairs], options(table)
    if table.turn == turn and table.phase is Phase.ACTION and not table.ghosts:
        actions = [action for action in actions if shoots(table, action)]
    results = ([game.play(each) for game in games if not game.objection(each)] for each in actions)
    verdicts = (is_forced(after, seat, turn) for after in results if after)
    return any(verdicts) if table.to_move is seat else all(verdicts)


def count(game, action, fact):
    """The value of a fact's measure for one move. For the Investigator, no true pair is used."""
    seat, measure = game.table.to_move, str(fact.measure)
    games = [game] if seat is ALPHA else each_pair(game)
    if measure == "sure_win":
        return is_forced([each.play(action) for each in games], seat, fact.turn)
    if measure == "sure_loss":
        return is_forced(each_pair(game.play(action)), INVESTIGATOR, fact.turn)
    if measure in ("pipe", "badge", "shooter_blocked", "pipe_blocked"):
        ends = [end for each in games for end in finished(each, action) if not end.outcome]
        return max(_on_the_table(end.table, seat, measure, fact.card) for end in ends)
    if seat is INVESTIGATOR:
        return _for_investigator(games, action, measure)
    values = [_for_alpha(game, action, end, measure) for end in finished(game, action)]
    wants_less = measure in ("lost", "deaths_needed", "escapes", "wolf_exposed", "best_question")
    return min(values) if wants_less else max(values)


def _on_the_table(table, seat, measure, card):
    if measure.endswith("blocked"):
        acting = replace(table, phase=Phase.ACTION)
        return not any(use.verb is Verb.USE and use.cards[0] is card for use in options(acting))
    return {seat: 1, None: 0, seat.opponent: -1}[getattr(table, measure)]


def _for_investigator(games, action, measure):
    if measure == "rules_out":
        return ruled_out(games, action)
    if measure == "shot_at_wolf":
        after = [game.play(action) for game in games]
        acting = wait_for(after[0], Phase.ACTION, games[0].table.turn) if _acts(after[0]) else None
        targets = shots(acting) if acting else []
        return max((sum(card in game.wolves for game in games) for card in targets), default=0)
    return sum(bool(_holds(game, action, measure)) for game in games)


def _acts(game):
    return not game.table.action_spent and game.table.whose_turn is INVESTIGATOR


def _holds(game, action, measure):
    end = finished(game, action)[0]
    events = [event for position in end.public.history() for event in position.events]
    aimed = [e.cards[0] for e in events if e.kind in (Happening.VOTED_OUT, Happening.SHOT)]
    match measure:
        case "wins":
            return winner(end) is INVESTIGATOR and not _can_refuse(game.play(action))
        case "loses":
            return winner(end) is ALPHA
        case "aims_at_wolf":
            return set(aimed) & set(game.wolves)
        case "catches_wolf":
            return set(aimed) & set(game.wolves) and game.play(action).objection(Action(Verb.FAIL))
        case "helps_alpha" if end.outcome:
            return winner(end) is ALPHA
        case "helps_alpha":
            return deaths_needed(end.table, game.wolves) < deaths_needed(game.table, game.wolves)
        case "night_kills":
            return any(kills(night_after(game, end)))
        case "night_wins":
            return any(winner(each) is ALPHA for each in kills(night_after(game, end)))
    raise AssertionError(measure)


def _can_refuse(called):
    if called.table.phase is not Phase.VERDICT:
        return False
    refusals = allowed(called, (Action(Verb.FAIL), Action(Verb.VETO)))
    return any(called.play(each).table.phase is not Phase.APPEAL for each in refusals)


def _for_alpha(game, action, end, measure):
    wolves, table = game.wolves, end.table
    quick = end if end.outcome else alone(table, wolves)
    at_once = {
        "won": lambda: winner(end) is ALPHA,
        "lost": lambda: winner(end) is INVESTIGATOR,
        "kill_tonight": lambda: (
            any(kills(quick)) if action.verb is Verb.PIPE else bool(set(action.cards) - set(wolves))
        ),
        "shot_tonight": lambda: bool(set(shots(quick)) - set(wolves)),
        "deaths_needed": lambda: deaths_needed(table, wolves),
        "wolves_alive": lambda: len(set(wolves) - table.dead),
        "pairs_left": lambda: len(end.public.suspects),
        "bars_vote": lambda: all(each.verb is not Verb.VOTE for each in options(table)),
        "shields_wolf": lambda: any(map(table.shielded, wolves)),
        "costs_badge": lambda: Action(Verb.OVERRULE) in options(table),
        "wolf_reach": lambda: len(table.reach(game.table.drawn)),
    }
    if measure in at_once:
        return at_once[measure]()
    if measure in ("wolf_exposed", "best_question", "escapes"):
        return _by_day(end, wait_for(quick, Phase.ACTION, game.table.turn + 1), measure)
    return _by_night(game, night_after(game, quick), measure)


def _by_day(end, day, measure):
    if measure == "wolf_exposed":
        return bool(set(shots(day)) & set(day.wolves))
    if measure == "best_question":
        games = [alone(day.table, wolves) for wolves in end.public.suspects]
        return max(ruled_out(games, action) for action in options(day.table))
    nights = (finished(day, action)[0] for action in options(day.table))
    return sum(winner(night) is not ALPHA and not any(kills(night)) for night in nights)


def _by_night(game, night, measure):
    table, wolves = night.table, game.wolves
    match measure:
        case "threat":
            return any(kills(night))
        case "omen_in_reach":
            return any(kills(night, piping=False))
        case "omen_feared":
            return sum(any(kills(alone(table, w), piping=False)) for w in game.public.suspects)
        case "omen_counts":
            marked = [kill.cards[0] for kill in options(table) if kill.verb is Verb.KILL]
            needed = deaths_needed(table, wolves)
            return any(deaths_needed(table, wolves, c) < needed for c in marked if c not in wolves)
    raise AssertionError(measure)
