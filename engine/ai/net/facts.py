"""Facts that depend on the wolves. Each is a mask of the pairs with which it is true.

They come from colours and geometry, never from which card is which, so they carry over to any deck.
A card is "wanted" when its death would bring the Alpha's win nearer.
"""

import numpy as np

from engine.ai.batch.decks import DeckTables
from engine.ai.batch.masks import (
    ALL_PAIRS,
    ALPHA,
    BIT,
    INVESTIGATOR,
    IS_WOLF,
    LOWEST,
    NEIGHBOURS,
    NONE,
    WOLF_AMONG,
    Ints,
)
from engine.ai.batch.positions import Positions, Step
from engine.ai.batch.targets import swap_partners

NamedFacts = dict[str, Ints]


class Facts:
    """The facts of a batch of positions. Those about cards are indexed `[card, position]`."""

    def __init__(self, decks: DeckTables, positions: Positions) -> None:
        self._decks = decks
        self._p = p = positions
        self._rows = np.arange(len(p))
        self._living = p.deck * 512 + p.alive
        self._later = self._living & ~p.all_ghosts
        self._attackers = _pick(p.reached_by, p.cell, self._rows) & p.alive
        # Only the Investigator's shield, and only a new one, lasts until the next kill.
        new = (p.turn == INVESTIGATOR) | (p.step == Step.KILL)
        self._safe = p.shields[INVESTIGATOR] * new
        # `[card, position]`: the ready cards that are placed to shoot it.
        self._shooters = np.zeros_like(p.cell)
        for shooter in np.flatnonzero(np.bitwise_or.reduce(decks.shooters) & BIT).tolist():
            cells = decks.shots[p.deck, shooter, p.cell[shooter]]
            self._shooters |= (cells >> p.cell & 1) << shooter
        self._shooters &= p.ready
        self.wanted: Ints = decks.wanted_dead.take(self._living, axis=1)
        self.reached: Ints = WOLF_AMONG.take(self._attackers)

    def about(self, card: Ints) -> NamedFacts:
        """Facts about one card in each position."""
        without = self._living & ~BIT[card]
        return {
            "wolf": IS_WOLF[card],
            "wanted": _pick(self.wanted, card, self._rows),
            "reached": _pick(self.reached, card, self._rows),
            "death_wins": self._decks.alpha_has_won[without],
            "death_loses": self._decks.wolves_are_dead[without],
        }

    def after_death(self, card: Ints) -> NamedFacts:
        """How near the Alpha would be to winning."""
        without = self._living & ~BIT[card]
        return {f"needs_{n + 1}": self._decks.needs_at_most[n].take(without) for n in range(3)}

    def general(self) -> NamedFacts:
        """Facts about each position as a whole."""
        facts = self._standing() | self._coverage() | self._threats()
        return facts | self._strikes(facts)

    def _standing(self) -> NamedFacts:
        """How near each side is to winning, now and later, once the ghosts have left."""
        decks, living, later = self._decks, self._living, self._later
        return {
            "lone_wolf": decks.lone_wolf[living],
            **{f"needs_{n + 1}": decks.needs_at_most[n].take(living) for n in range(4)},
            "even_routes": decks.routes_are_even[living],
            "won_later": decks.alpha_has_won[later],
            "lost_later": decks.wolves_are_dead[later],
            "lone_wolf_later": decks.lone_wolf[later],
            "needs_2_later": decks.needs_at_most[1, later],
        }

    def _coverage(self) -> NamedFacts:
        """Whether the wolves reach one, two or all of the cards that they want."""
        one, two, missed = np.zeros((3, len(self._rows)), np.int64)
        for wanted, reached in zip(self.wanted[:NONE], self.reached[:NONE], strict=True):
            hit = wanted & reached
            two |= one & hit
            one |= hit
            missed |= wanted ^ hit
        return {"reaches_one": one, "reaches_two": two, "reaches_all": ALL_PAIRS ^ missed}

    def _threats(self) -> NamedFacts:
        """What the omens promise for the coming night, and for a shot."""
        p = self._p
        first, *others = _one_by_one(p.omens & p.alive)
        threats = self._threats_to(first, self._rows)
        for card in others:
            rows = np.flatnonzero(card != NONE)
            for name, fact in self._threats_to(card[rows], rows).items():
                threats[name][rows] |= fact
        return threats

    def _threats_to(self, card: Ints, rows: Ints) -> NamedFacts:
        p = self._p
        alive, bit = p.alive[rows], BIT[card]
        attackers = _pick(self._attackers, card, rows)
        wanted = _pick(self.wanted, card, rows)
        wolf = IS_WOLF[card]
        shielded = p.shielded[rows] & bit != 0
        kill = WOLF_AMONG[attackers] * (self._safe[rows] & bit == 0)
        shooters = _pick(self._shooters, card, rows) & self._decks.omen_shooters[p.deck[rows]]
        shot = ALL_PAIRS * ((shooters > 0) & ~shielded)

        # After a Move of the card itself. Its neighbour's new reach is guessed by symmetry.
        beside = NEIGHBOURS.take(_pick(p.cell, card, rows), axis=1)
        swapped = BIT.take(_pick(p.board, beside, rows)) & attackers
        dodged = WOLF_AMONG.take((_pick(p.reached_by, beside, rows) | swapped) & alive & ~bit)
        return {
            "omen_on_wolf": wolf,
            "omen_on_wanted": wanted,
            "can_kill": kill & ~wolf,
            "can_kill_wanted": kill & wanted,
            "can_win": kill & self._decks.alpha_has_won[self._living[rows] & ~bit],
            "no_dodge": kill & wanted & np.bitwise_and.reduce(dodged),
            "one_move_away": wanted & np.bitwise_or.reduce(dodged),
            "shot_aims_at_wolf": shot & wolf,
            "shot_aims_at_wanted": shot & wanted,
        }

    def _strikes(self, facts: NamedFacts) -> NamedFacts:
        """What the Alpha can do in one turn with the Pipe, and with a fresh omen and a shot."""
        p, decks = self._p, self._decks
        exposed = p.omens & p.alive & ~self._safe
        victims = _one_by_one(exposed)
        kill = facts["can_kill_wanted"].copy()
        for victim in victims:
            rows = np.flatnonzero((p.pipe == ALPHA) & (victim != NONE))
            kill[rows] |= self._piped(victim[rows], rows) & _pick(self.wanted, victim[rows], rows)

        prey = self.wanted[:NONE] * (self._shooters[:NONE] > 0)
        shot = np.bitwise_or.reduce(prey)
        # A lone omen is spent on the night's kill, and a shooter who dies by it cannot shoot.
        other_shot = np.bitwise_or.reduce(prey * (exposed != BIT[:NONE, None]))
        costly = decks.costly_pipes[p.deck] & BIT[p.pipe_giver]
        free_kill = np.where(costly, facts["can_kill_wanted"], kill)
        both = free_kill & other_shot * (
            (exposed != decks.shooters[p.deck]) & (p.action_spent == 0)
        )
        return {
            "strikes": kill,
            "strike_wins": kill & facts["needs_1"],
            "shoots": shot,
            "shot_wins": shot & facts["needs_1"],
            "strikes_twice": both,
            # Only a guide: the two may be wanted for different colours.
            "two_strikes_win": both & facts["needs_2"],
            "needs_1_later": decks.needs_at_most[0, self._later],
            "omen_on_wanted_later": decks.wanted_dead[victims[0], self._later],
        }

    def _piped(self, victim: Ints, rows: Ints) -> Ints:
        """The pairs that one swap by the Pipe would bring within reach of a card."""
        p, decks, cards = self._p, self._decks, np.arange(NONE)[:, None]
        attackers = np.zeros(len(rows), np.int64)
        for swap, giver, has in decks.pipes:
            if len(index := np.flatnonzero(has[p.deck[rows]] & (p.pipe_giver[rows] == giver))):
                own, count = rows[index], np.arange(len(index))
                partners, deck = swap_partners(decks, p, own, swap, giver), p.deck[own]
                here, there = p.cell[:NONE, own], p.cell[victim[index], own]
                goes = partners[here, count] & decks.sources[deck, cards, there]
                comes = partners[there, count] & decks.reach[deck, cards, here]
                trades = partners[there, count] & decks.reach[deck, cards, there] & BIT[here]
                attackers[index] = BIT[:NONE] @ (goes | comes | trades > 0)
        pairs: Ints = WOLF_AMONG[attackers & p.alive[rows] & ~BIT[victim]]
        return pairs


def _one_by_one(cards: Ints) -> list[Ints]:
    """Each set's first card, its second and so on, with NONE where it has no more."""
    found = [LOWEST[cards]]
    while (cards := cards & cards - 1).any():
        found.append(LOWEST[cards])
    return found


def _pick(table: Ints, index: Ints, rows: Ints) -> Ints:
    """`table[index, rows]`, but quicker."""
    picked: Ints = table.take(index * table.shape[1] + rows)
    return picked
