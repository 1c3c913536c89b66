"""What each wording in `assets/text/ideas.toml` says, as a check that asks only the referee."""

from dataclasses import replace
from functools import cached_property

from engine import Action, Card, Game, Phase, PublicGame, Seat, Verb
from engine.ai.search.proof import Finding, prove
from engine.rules.abilities import Effect
from engine.rules.effects import carry_out
from engine.rules.questions import pending_question
from engine.rules.secret import outcome

KILL, PASS, FAIL, VETO, YES, NO = (Verb.KILL, Verb.PASS, Verb.FAIL, Verb.VETO, Verb.YES, Verb.NO)


def allows(game, verb, *cards):
    return not game.outcome and game.objection(Action(verb, cards)) is None


def play(game, verb, *cards):
    return game.play(Action(verb, cards))


def at(table, wolves, **changes):
    """A game that starts on this table."""
    return Game(PublicGame(replace(table, pending=None, action_spent=False, **changes)), wolves)


def finished(game, turn):
    """Played on to the end of a turn, by first choices. It is for markers and answers only."""
    while not game.outcome and game.table.turn == turn:
        game = game.play(game.legal()[0])
    return game


def deaths_to_win(table, wolves):
    """By trying: innocents of one colour die first, and then any."""

    def count(colour):
        innocents = [card for card in table.living if card not in wolves]
        now = table
        innocents.sort(key=lambda card: colour not in table.deck[card].colours)
        for number, card in enumerate(innocents):
            left = (c for c in innocents[number:] if colour in table.deck[c].colours)
            if len(now.dead.difference(wolves)) >= table.deck.rules.deaths and not any(left):
                return number
            now = now.without(card)
        return len(innocents)

    return min(map(count, ("blue", "green")))


class Said:
    """A reason given for a move. Its `card`, `cards` and `other` are as the words name them."""

    def __init__(self, game, action, reason):
        self.game, self.action, self.reason = game, action, reason
        self.card, self.cards, self.other = reason.card, reason.cards, reason.other
        self.before, self.wolves, self.seat = game.table, game.wolves, game.table.to_move
        self.suspects = game.public.suspects
        self.after = carry_out(game.table, action).table

    @cached_property
    def worlds(self):
        """The game after the move, with each pair that the Investigator must reckon with."""
        return [replace(self.game, wolves=wolves).play(self.action) for wolves in self.suspects]

    @cached_property
    def nights(self):
        ends = (finished(world, self.before.turn) for world in self.worlds)
        return [night for night in ends if not night.outcome]

    @cached_property
    def played(self):
        return self.game.play(self.action)

    def guilt(self, card):
        return sum(card in wolves for wolves in self.suspects)

    def proven(self, card):
        return self.guilt(card) == len(self.suspects)

    def prime(self, card):
        return self.guilt(card) == max(map(self.guilt, self.before.living)) > 0

    def rivals(self):
        return sum(map(self.prime, self.before.living)) - 1

    def reaching(self, table, victim):
        return {card for card in table.living if table.reaches(card, victim)}

    def suspects_reach_only(self, victim, cards):
        """Whoever can kill there tonight without the Pipe has a wolf among these."""
        night = replace(self.after, omens=frozenset({victim}), shields=())
        for ghost in self.after.ghosts:
            night = night.without(ghost.card) if ghost.last_turn == self.before.turn else night
        return all(self.guilt(card) and self.after.reaches(card, victim) for card in cards) and all(
            victim in wolves or not set(cards).isdisjoint(wolves)
            for wolves in self.suspects
            if allows(at(night, wolves, phase=Phase.KILL, turn=3), KILL, victim)
        )

    def can_shoot(self, table, user, target, **changes):
        game = at(table, self.wolves, phase=Phase.ACTION, **changes)
        return allows(game, Verb.USE, user, target) and table.deck.abilities[user].kills

    def wolf_reaches(self, wolf, victim):
        return (
            wolf in self.wolves and victim not in self.wolves and self.after.reaches(wolf, victim)
        )

    def decoys(self, table):
        cards = set(self.cards)
        night = self.before.turn + (0 if self.before.phase == "kill" else 2)
        if any(ghost.card in cards and ghost.last_turn < night for ghost in table.ghosts):
            return False
        return cards and cards.isdisjoint(self.wolves) and cards <= self.reaching(table, self.card)

    def nearer(self):
        dead = self.before.without(self.card)
        return deaths_to_win(dead, self.wolves) < deaths_to_win(self.before, self.wolves)

    def prey(self, game):
        return [c for c in Card if c not in self.wolves and allows(game, KILL, c)]

    def prey_by_pipe(self, game):
        swaps = (game.play(each) for each in game.legal() if each.verb is Verb.PIPE)
        return {card for swapped in swaps for card in self.prey(swapped)}

    def wolf_votes(self):
        return allows(self.game, FAIL)

    def lies(self):
        truth = pending_question(self.before).truth(self.wolves)
        return truth != (self.action.verb is YES)

    def free_answer(self):
        return self.card in self.wolves and allows(self.game, YES) and allows(self.game, NO)

    def reach_at(self, action):
        return len(carry_out(self.before, action).table.reach(self.card))

    def targets(self, table):
        return sum(table.reaches(self.card, card) for card in table.living)


def alpha_can_win(game, turn):
    if game.outcome:
        return game.outcome.winner is Seat.ALPHA
    return prove(game, Seat.ALPHA, turn).finding is Finding.WIN


def wins_by_force(s):
    last = 2 * s.reason.clause.details["round"] - (s.seat is Seat.ALPHA)
    games = [s.played] if s.seat is Seat.ALPHA else s.worlds
    return all(prove(game, s.seat, last).finding is Finding.WIN for game in games)


def answer_tells(s):
    """With every pair that leaves the one asked innocent, the answer is the truth of `cards`."""
    honest = [world for world in s.worlds if s.card not in world.wolves]
    left = [{world.wolves for world in s.worlds if allows(world, verb)} for verb in (YES, NO)]
    return all(len(pairs) < len(s.suspects) for pairs in left) and all(
        world.legal() == [Action(NO if set(s.cards).isdisjoint(world.wolves) else YES)]
        for world in honest
    )


def last_to_die(s):
    table = s.before
    for card in s.cards:
        table = table.without(card)
    return outcome(table, s.wolves).winner is Seat.ALPHA and wins_by_force(s)


def hanging_may_lose(s):
    endings = (outcome(s.before.without(c), w) for c in s.before.living for w in s.suspects)
    return any(ending and ending.winner is Seat.ALPHA for ending in endings)


def no_proof(s):
    return not any(map(s.proven, s.before.living))


def ghost_delays(s):
    return s.card in s.before.dead and all(
        deaths_to_win(night.table, night.wolves) > deaths_to_win(s.before, night.wolves)
        for night in s.nights
        if s.card not in night.wolves and len(night.table.dead) < len(s.before.dead)
    )


def no_bars_vote(game, turn):
    day = finished(play(game, NO), turn)
    return day.outcome or not any(each.verb is Verb.VOTE for each in day.legal())


def marked(s):
    return s.card in s.before.omens and s.card in s.before.living


def shifted(s):
    return marked(s) and s.after.omens == {s.other}


def shields(s):
    return s.after.shielded(s.card) and s.action.cards[-1] is s.card


def threatens(s):
    return s.card in s.after.omens and s.wolf_reaches(s.other, s.card)


def out_of_wolves_reach(s):
    return s.card not in s.wolves and s.reaching(s.played.table, s.card).isdisjoint(s.wolves)


def takes(s, token, holder):
    return getattr(s.after, token) is s.seat and getattr(s.before, token) is holder


def stops(s):
    return s.action.verb in (FAIL, VETO) and s.before.pending_cards[0] is s.card


def rested(s):
    """The turn can be finished so that the card is resting, with the move promised if any."""
    games = [s.played.play(then) for then in s.reason.then] if s.reason.then else [s.played]

    def can_end_resting(game):
        if game.outcome or game.table.turn > s.before.turn:
            return game.outcome or game.table.rest_on(s.card)
        return any(can_end_resting(game.play(each)) for each in game.legal())

    return any(map(can_end_resting, games))


def only(s, verb):
    return s.game.legal() == [s.action] and verb in (None, s.action.verb)


def next_night(s):
    return at(s.after, s.wolves, phase=Phase.KILL, turn=3, shields=())


IDEAS = {
    "catch_wolf.proven": lambda s: s.proven(s.card),
    "catch_wolf.shot": lambda s: s.proven(s.card) and s.can_shoot(s.after, s.other, s.card),
    "best_suspect.most": lambda s: s.prime(s.card) and not s.rivals(),
    "best_suspect.tied": lambda s: s.prime(s.card) and s.rivals(),
    "best_suspect.possible": lambda s: s.guilt(s.card),
    "best_suspect.shot": lambda s: s.prime(s.card) and s.can_shoot(s.after, s.other, s.card),
    "test_vote.no_lead": lambda s: all(map(s.prime, s.before.living)),
    "test_vote.suspect": lambda s: s.guilt(s.card) and not s.before.shielded(s.card),
    "test_vote.marked": lambda s: marked(s) and not s.before.shielded(s.card),
    "test_vote.shielded": lambda s: (
        s.card in play(s.played, PASS).table.living or s.before.action_spent
    ),
    "hold_back.no_proof": no_proof,
    "hold_back.fatal": lambda s: no_proof(s) and hanging_may_lose(s),
    "hold_back.innocent": lambda s: not s.guilt(s.card),
    "hold_back.unproven": lambda s: not s.proven(s.card),
    "question.innocent": lambda s: not s.guilt(s.card) and s.cards and answer_tells(s),
    "question.unproven": lambda s: s.cards and answer_tells(s),
    "out_of_reach.safe": lambda s: (
        marked(s) and s.after.pipe is not Seat.ALPHA and s.suspects_reach_only(s.card, ())
    ),
    "out_of_reach.safe_pipe": lambda s: (
        marked(s) and s.after.pipe is Seat.ALPHA and s.suspects_reach_only(s.card, ())
    ),
    "out_of_reach.suspect": lambda s: (
        marked(s) and all(s.prime(card) and not s.after.reaches(card, s.card) for card in s.cards)
    ),
    "trap.few": lambda s: s.after.pipe is not Seat.ALPHA and s.suspects_reach_only(s.card, s.cards),
    "trap.few_pipe": lambda s: (
        s.after.pipe is Seat.ALPHA and s.suspects_reach_only(s.card, s.cards)
    ),
    "trap.shifted": lambda s: shifted(s) and s.suspects_reach_only(s.other, s.cards),
    "protect.shield": lambda s: (
        marked(s) and not any(allows(night, KILL, s.card) for night in s.nights)
    ),
    "protect.onto_wolf": lambda s: shifted(s) and s.proven(s.other),
    "protect.far": lambda s: shifted(s) and s.suspects_reach_only(s.other, ()),
    "protect.onto_suspect": lambda s: shifted(s) and s.guilt(s.other) > s.guilt(s.card),
    "protect.shot": lambda s: not any(allows(n, KILL, card) for n in s.nights for card in Card),
    "buy_time.survive": lambda s: not any(alpha_can_win(n, s.before.turn + 1) for n in s.nights),
    "buy_time.ghost": lambda s: not s.guilt(s.card) and ghost_delays(s),
    "buy_time.ghost_if_innocent": ghost_delays,
    "buy_time.voter": lambda s: (
        not s.guilt(s.card) and all(s.card in night.table.living for night in s.nights)
    ),
    "buy_time.shield": lambda s: (
        not s.guilt(s.card)
        and shields(s)
        and s.can_shoot(s.before, s.other, s.card, omens=frozenset({s.card}))
    ),
    "line_up.wolf": lambda s: s.proven(s.card) and s.can_shoot(s.after, s.other, s.card),
    "line_up.suspect": lambda s: s.prime(s.card) and s.can_shoot(s.after, s.other, s.card),
    "disarm.wolf": lambda s: s.proven(s.card) and s.targets(s.after) < s.targets(s.before),
    "disarm.suspect": lambda s: s.prime(s.card) and s.targets(s.after) < s.targets(s.before),
    "opening.omen": lambda s: (
        s.card not in s.wolves and play(s.played, Verb.USE, s.other).table.pipe is Seat.ALPHA
    ),
    "opening.pipe": lambda s: takes(s, "pipe", None) and s.after.rest_on(s.card),
    "kill.free": lambda s: s.nearer() and s.played.public.suspects == s.suspects,
    "kill.hidden": lambda s: s.nearer() and s.decoys(s.before),
    "kill.open": lambda s: s.nearer() and s.played.public.suspects != s.suspects,
    "kill.voter": lambda s: s.card not in s.wolves and s.card in s.after.dead,
    "kill.shot": lambda s: s.nearer() and s.card in s.after.dead,
    "lie_low.clue": lambda s: (
        s.card in s.prey(s.game) and set(s.cards) == s.reaching(s.before, s.card)
    ),
    "lie_low.useless": lambda s: s.card in s.prey(s.game) and not s.nearer(),
    "lie_low.keep_pipe": lambda s: not s.prey(s.game) and s.prey_by_pipe(s.game),
    "lie_low.no_prey": lambda s: not s.prey(s.game) and not s.prey_by_pipe(s.game),
    "threat.hidden": lambda s: threatens(s) and s.decoys(s.after),
    "threat.open": threatens,
    "threat.pipe": lambda s: out_of_wolves_reach(s) and s.card in s.prey_by_pipe(next_night(s)),
    "threat.shot": lambda s: (
        s.card not in s.wolves and s.card in play(s.played, Verb.USE, s.other, s.card).table.dead
    ),
    "threat.swap": lambda s: (
        out_of_wolves_reach(s)
        and all(
            any(s.played.play(swap).table.reaches(wolf, s.card) for wolf in s.wolves)
            for swap in s.reason.then
        )
    ),
    "threat.second": lambda s: threatens(s) and len(s.prey(next_night(s))) > 1,
    "threat.moved": threatens,
    "into_reach.pipe": lambda s: threatens(s) and s.card in s.prey(s.played),
    "into_reach.pipe_hidden": lambda s: s.card in s.prey(s.played) and s.decoys(s.after),
    "into_reach.swap": lambda s: threatens(s) and not s.before.reaches(s.other, s.card),
    "bluff.sacrifice": lambda s: s.card in s.wolves and s.decoys(s.before),
    "bluff.own_wolf": lambda s: s.card in s.wolves and s.card in s.after.omens,
    "bluff.omen": lambda s: out_of_wolves_reach(s) and s.decoys(s.after),
    "bluff.keep_victim": lambda s: stops(s) and marked(s) and not out_of_wolves_reach(s),
    "bluff.keep_shooter": lambda s: (
        stops(s) and s.card not in s.wolves and s.before.deck.abilities[s.card].kills
    ),
    "bluff.frame": lambda s: stops(s) and s.card not in s.wolves and s.guilt(s.card),
    "cover.swap": lambda s: s.decoys(s.after) and not out_of_wolves_reach(s),
    "pass_to_hide.hides": lambda s: s.nearer() and s.wolf_votes(),
    "pass_to_hide.helps": lambda s: s.nearer() and s.card in s.after.dead,
    "pass_to_hide.shielded": lambda s: s.before.shielded(s.card),
    "pass_to_hide.give_up": lambda s: s.card in s.wolves and s.wolf_votes(),
    "pass_to_hide.spare": lambda s: s.card not in s.wolves and s.wolf_votes(),
    "pass_to_hide.keep_badge": lambda s: not s.wolf_votes() and allows(s.game, VETO),
    "save_wolf.block": lambda s: (
        stops(s) and s.card in s.wolves and s.after.phase is not Phase.APPEAL
    ),
    "save_wolf.costs_badge": lambda s: s.card in s.wolves and allows(s.played, Verb.OVERRULE),
    "save_wolf.veto": lambda s: stops(s) and s.card in s.wolves and s.action.verb is VETO,
    "save_wolf.shield": lambda s: s.card in s.wolves and shields(s),
    "save_wolf.revive": lambda s: s.card in s.wolves and s.card in s.before.dead - s.after.dead,
    "save_wolf.dodge": lambda s: (
        s.card in s.wolves
        and s.can_shoot(s.before, s.other, s.card)
        and not s.can_shoot(s.after, s.other, s.card)
    ),
    "answer.frame": lambda s: (
        s.free_answer() and s.lies() and s.action.verb is YES and set(s.cards).isdisjoint(s.wolves)
    ),
    "answer.clear": lambda s: (
        s.free_answer() and s.lies() and s.action.verb is NO and {s.card, s.other} == set(s.wolves)
    ),
    "answer.wider": lambda s: (
        s.free_answer()
        and len(s.played.public.suspects)
        > min(len(play(s.game, verb).public.suspects) for verb in (YES, NO))
    ),
    "answer.truth": lambda s: s.free_answer() and not s.lies(),
    "bar_vote.wolf": lambda s: s.card in s.wolves and no_bars_vote(s.played, s.before.turn),
    "bar_vote.true": lambda s: not allows(s.played, YES) and no_bars_vote(s.played, s.before.turn),
    "bar_vote.answer": lambda s: s.free_answer() and no_bars_vote(s.game, s.before.turn),
    "win.now": lambda s: s.played.outcome.winner is Seat.ALPHA,
    "win.last": last_to_die,
    "win.forced": wins_by_force,
    "pipe.alpha": lambda s: s.seat is Seat.ALPHA and takes(s, "pipe", None),
    "pipe.alpha_back": lambda s: takes(s, "pipe", Seat.INVESTIGATOR),
    "pipe.investigator": lambda s: s.seat is Seat.INVESTIGATOR and takes(s, "pipe", None),
    "pipe.investigator_back": lambda s: takes(s, "pipe", Seat.ALPHA),
    "badge.take": lambda s: takes(s, "badge", None),
    "badge.back": lambda s: takes(s, "badge", s.seat.opponent),
    "rest.use": rested,
    "rest.put": rested,
    "rest.next": rested,
    "rest.keep": lambda s: s.before.rest_on(s.card) and rested(s),
    "rest.dead": lambda s: s.card in s.before.dead and not s.after.rest_on(s.card),
    "rest.free": lambda s: s.before.rest_on(s.card) and not s.after.rest_on(s.card),
    "rest.release": lambda s: s.before.rest_on(s.card) and not s.after.rest_on(s.card),
    "place.wolf": lambda s: (
        s.card in s.wolves and s.reach_at(s.action) == max(map(s.reach_at, s.game.legal()))
    ),
    "place.decoy": lambda s: (
        s.card not in s.wolves and s.reach_at(s.action) == max(map(s.reach_at, s.game.legal()))
    ),
    "place.narrow": lambda s: s.reach_at(s.action) == min(map(s.reach_at, s.game.legal())),
    "only_move.kill": lambda s: only(s, Verb.PEACE),
    "only_move.vote": lambda s: only(s, Verb.NOVOTE),
    "only_move.verdict": lambda s: only(s, PASS),
    "only_move.answer": lambda s: (
        only(s, None) and pending_question(s.before).asked not in s.wolves
    ),
    "only_move.other": lambda s: only(s, None),
    "judgement.best": lambda s: s.game.objection(s.action) is None,
}


def verdicts(s, *, if_wolf=False):
    """All that the Alpha could say to the vote."""
    worlds = (world for world in s.worlds if s.card in world.wolves or not if_wolf)
    return {each.verb for world in worlds for each in world.legal()}


def failure_tells(s):
    failed = [world for world in s.worlds if allows(world, FAIL)]
    return 0 < len(failed) < len(s.worlds)


def touch(table, *cards):
    one, other = (divmod(table.cell(card), 3) for card in cards)
    return max(abs(a - b) for a, b in zip(one, other, strict=True)) == 1


def denies(effect):
    def check(s):
        details = s.reason.clause.details
        named = (details["card"], details["seat"]) == (s.card, s.seat.opponent)
        return named and s.before.deck.abilities[s.card].effect is effect

    return check


def badge_power(seat, *, quorum):
    return lambda s: s.seat is seat and bool(s.after.quorum) is quorum


CLAUSES = {
    "means.innocent": lambda s: not any(map(s.guilt, s.cards)) and verdicts(s) == {PASS},
    "means.innocent_veto": lambda s: not any(map(s.guilt, s.cards)) and verdicts(s) == {PASS, VETO},
    "covered.neighbours": lambda s: all(s.before.adjacent(c, s.action.cards[-1]) for c in s.cards),
    "covered.touching": lambda s: all(touch(s.before, c, s.action.cards[-1]) for c in s.cards),
    "covered.attackers": lambda s: set(s.cards) <= s.reaching(s.before, s.action.cards[-1]),
    "covered.wolf": lambda s: s.cards == s.action.cards[-1:],
    "covered.line": lambda s: all(s.before.cell(c) in s.action.line.cells for c in s.cards),
    "means.no_partner": lambda s: verdicts(s, if_wolf=True) == {PASS},
    "means.veto": lambda s: verdicts(s, if_wolf=True) == {PASS, VETO},
    "means.badge": lambda s: all(
        allows(play(world, FAIL), Verb.OVERRULE) for world in s.worlds if allows(world, FAIL)
    ),
    "means.test": lambda s: failure_tells(s) and VETO not in verdicts(s),
    "means.test_or_veto": lambda s: failure_tells(s) and VETO in verdicts(s),
    "means.free": lambda s: verdicts(s) != {PASS},
    "means.shot": lambda s: s.action.verb is Verb.USE and s.card in s.after.dead,
    "means.overrule": lambda s: s.action.verb is Verb.OVERRULE and s.card in s.after.dead,
    **{
        f"badge_power.{kind}.{seat}": badge_power(seat, quorum=kind == "quorum")
        for kind in ("veto", "quorum")
        for seat in Seat
    },
    **{
        f"denied.{effect}": denies(Effect(effect))
        for effect in ("ask", "kill", "shield", "revive", "omen", "pipe", "badge")
    },
}
