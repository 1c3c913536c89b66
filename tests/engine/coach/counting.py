"""What a position can come to, found by trying every move on the referee."""

from functools import cache
from itertools import combinations

from engine import Action, Card, Game, Phase, PublicGame, Seat, Verb
from engine.rules.legality import options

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


def kills(night, *, piping=True):
    """The game after each kill of a non-wolf that is open."""
    if night.outcome:
        return
    victims = night.table.omens.difference(night.wolves)
    yield from map(night.play, allowed(night, (Action(Verb.KILL, (each,)) for each in victims)))
    if piping and victims and night.table.pipe is ALPHA:
        for swap in allowed(night, (Action(Verb.PIPE, each) for each in SWAPS)):
            yield from kills(night.play(swap), piping=False)


def shoots(table, action):
    return action.verb is Verb.USE and table.deck.abilities[action.cards[0]].kills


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
