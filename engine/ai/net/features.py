"""The net's inputs: about each position, each pair still possible in it, and each choice."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from engine.ai.batch.decks import DeckTables
from engine.ai.batch.legal import legal_choices
from engine.ai.batch.masks import (
    ALL_CARDS,
    ALL_PAIRS,
    ALPHA,
    BIT,
    CARD_SETS,
    COUNT,
    INVESTIGATOR,
    IS_WOLF,
    LOWEST,
    NONE,
    PAIR_CARDS,
    PAIRS,
    WOLF_AMONG,
    Flags,
    Floats,
    Ints,
    unpack,
)
from engine.ai.batch.positions import QUESTIONS, Choices, Kind, Positions, Step
from engine.ai.batch.transition import Transition
from engine.ai.net.facts import Facts, NamedFacts
from engine.ai.net.kernels import Kernels
from engine.ai.net.traits import traits_of

_RANKS = 6
_CARDS = np.ascontiguousarray(unpack(CARD_SETS, 9).T, np.float32)
_PAIR_HOLDS = _CARDS[:, PAIR_CARDS].T
_PAIR_NUMBER = np.zeros((9, 9), np.int64)
_PAIR_NUMBER[PAIRS[:, 0], PAIRS[:, 1]] = _PAIR_NUMBER[PAIRS[:, 1], PAIRS[:, 0]] = np.arange(36)


def _among(*members: int) -> Flags:
    return np.isin(np.arange(len(Kind)), members)


_VOTES = _among(Kind.TARGET, Kind.VOTERS)
_REPLIES = _among(Kind.PASS, Kind.FAIL, Kind.VETO, Kind.OVERRULE, Kind.ACCEPT, Kind.YES, Kind.NO)
_INFORMATIVE = _VOTES | _REPLIES | _among(Kind.KILL, Kind.SHOOT, *QUESTIONS)
_HAS_SUBJECT = _among(Step.PLACE, Step.VOTERS, Step.VERDICT, Step.APPEAL, Step.ANSWER)


class Features:
    """Inputs for a batch of positions. Matrices are `[feature, row]`, but for `of_pairs`."""

    def __init__(
        self, decks: DeckTables, positions: Positions, belief: Floats, kernels: Kernels
    ) -> None:
        self.decks, self.positions, self.belief, self.kernels = decks, positions, belief, kernels
        # `[card, position]`: the chance that it is a wolf.
        self.suspicion: Floats = _PAIR_HOLDS.T @ self.belief.T
        self._living_suspicion = self.suspicion * _CARDS.take(positions.alive, axis=1)

        p = positions
        self._facts = facts = Facts(decks, p)
        self.general_facts = facts.general()
        self._subject = np.where(_HAS_SUBJECT[p.step], p.subject, NONE)
        self._traits = traits_of(decks)
        # `[group, position]`: the cards of each group.
        groups = self._traits.groups[:, p.deck]
        living = _CARDS.take(p.alive, axis=1) > 0
        self._position_facts = np.vstack(
            [
                *self.general_facts.values(),
                *facts.about(self._subject).values(),
                ALL_PAIRS ^ p.may_agree,
                ALL_PAIRS ^ p.may_deny,
                WOLF_AMONG[groups & p.alive],
                WOLF_AMONG[groups & ~p.alive],
                self._traits.facts_by_group(facts.wanted[:NONE], p.deck),
                self._traits.facts_by_group(facts.reached[:NONE] * living, p.deck),
            ]
        )

    @cached_property
    def _ranking(self) -> Ints:
        """`[rank, position]`: the most suspected living cards, and NONE when they run out."""
        living = _CARDS.take(self.positions.alive, axis=1)
        order = (-self._living_suspicion - living).argsort(axis=0, kind="stable")[:_RANKS]
        return np.where(np.take_along_axis(living, order, 0) > 0, order, NONE)

    @cached_property
    def _ranked_facts(self) -> Ints:
        """Votes go down the ranking, so these say what the next few will do to each pair."""
        facts = self._facts
        return np.vstack(
            [
                *facts.about(self._ranking).values(),
                *facts.after_death(np.stack([self._ranking[0], self._subject])).values(),
                WOLF_AMONG[self.positions.ready],
                WOLF_AMONG[self.positions.all_ghosts],
            ]
        )

    @cached_property
    def of_positions(self) -> Floats:
        p, belief = self.positions, self.belief
        ranked, rows = BIT[self._ranking], np.arange(len(p))
        groups = self._traits.groups[:, p.deck]
        return _stack(
            self.kernels.average(self._position_facts, belief, rows),
            np.sort(self._living_suspicion, axis=0)[3:],
            np.sort(belief, axis=1)[:, -3:].T,
            -(belief * np.log(belief + 1e-9)).sum(axis=1) / 3,
            np.log(np.bitwise_count(p.suspects) + 1e-9) / 3,
            p.step == np.arange(len(Step))[:, None],
            *(groups & cards != 0 for cards in (p.alive, *p.resting, p.omens)),
            groups & (BIT[self._subject] | p.unmarked) != 0,
            groups & BIT[p.board[4]] != 0,
            p.shielded & BIT[self._subject] != 0,
            *_markers(self.decks, p),
            p.action_spent,
            self.kernels.average(self._ranked_facts, belief, rows),
            *(ranked & cards != 0 for cards in (p.omens, p.ready, p.shielded, p.all_ghosts)),
            ranked & BIT[self._subject] != 0,
            self._traits.of_positions(p),
        )

    def of_pairs(self, owner: Ints, pair: Ints) -> Floats:
        """`[row, feature]`, a row for each position and pair given."""
        chance, wolves = self.belief[owner, pair], PAIRS[pair].T
        one, other = self._living_suspicion[wolves, owner]
        more, less = np.maximum(one, other), np.minimum(one, other)
        ever = np.sort(self.suspicion[wolves, owner], axis=0) + 1e-6
        return np.hstack(
            [
                self.kernels.spread(self._position_facts, owner, pair),
                _stack(
                    chance,
                    np.log(chance + 1e-3) / 4 + 1,
                    more,
                    less,
                    self._living_suspicion.max(axis=0)[owner] - more,
                    np.log(np.stack([more, less]) + 0.01) / 2 + 1,
                    ever,
                    chance / ever,
                ).T,
                self.kernels.spread(self._ranked_facts, owner, pair),
            ]
        )

    @cached_property
    def choices(self) -> Choices:
        return legal_choices(self.decks, self.positions)

    @cached_property
    def successors(self) -> tuple[Transition, Ints]:
        """What would follow each choice, and the card that it is chiefly about."""
        choices, before = self.choices, self.positions
        owner, kind = choices.owner, choices.kind
        transition = Transition(self.decks, before, choices)
        after = transition.after

        named = (kind != Kind.PLACE) & (kind != Kind.VOTERS) & ~_REPLIES[kind]
        subject = np.where(named, choices.first, before.subject[owner])
        subject = np.where(kind == Kind.ASK_LINE, choices.user, subject)
        # A vote is judged as if it passed, with the voters least likely to spoil it.
        if len(votes := np.flatnonzero(_VOTES[kind])):
            transition.kill_cards(votes, BIT[subject[votes]] & ~after.shielded[votes])
            targets = votes[kind[votes] == Kind.TARGET]
            after.may_deny[targets] = WOLF_AMONG[self._voters(owner[targets], subject[targets])]
        if len(replies := np.flatnonzero(_REPLIES[kind])):
            after.may_agree[replies] = before.may_agree[owner[replies]]
            after.may_deny[replies] = before.may_deny[owner[replies]]

        return transition, subject

    def choice_facts(self) -> NamedFacts:
        """Facts about each choice and what would follow it. They may hold pairs that forbid it."""
        choices, (transition, subject) = self.choices, self.successors
        after, wanted_now = transition.after, self._facts.wanted
        future = Facts(self.decks, after)
        about = future.about(subject) | {"wanted": wanted_now[subject, choices.owner]}
        must_agree, shooters = ~after.may_deny, after.ready & self.decks.shooters[after.deck]
        return {
            "wins": transition.alpha_wins,
            "loses": transition.investigator_wins,
            **future.general(),
            **about,
            "second_wolf": IS_WOLF[choices.second],
            "second_wanted": wanted_now[choices.second, choices.owner],
            "wolf_ready": WOLF_AMONG[after.ready],
            "reached_with_wolf_shooter": WOLF_AMONG[shooters] & about["reached"],
            "must_deny": ~after.may_agree,
            "must_agree": must_agree,
            "must_give_up_wolf": must_agree & about["wolf"],
            "must_win": must_agree & transition.alpha_wins,
            "must_lose": must_agree & transition.investigator_wins,
            "wolf_shielded": WOLF_AMONG[after.shielded],
            "allowed": choices.allowed,
        }

    @cached_property
    def of_choices(self) -> tuple[Ints, Floats]:
        """The facts of each choice, and its public features."""
        choices, before, (transition, subject) = self.choices, self.positions, self.successors
        owner, kind, after = choices.owner, choices.kind, transition.after
        facts = np.stack(list(self.choice_facts().values()))
        facts &= choices.allowed
        groups = self._traits.groups[:, after.deck]
        chances = self.kernels.average(facts, self.belief, owner)
        chances[:-1] /= chances[-1] + 1e-20
        return facts, _stack(
            chances,
            self._suspicion_after_replies(after),
            kind == np.arange(Kind.ASK_LINE)[:, None],
            groups & BIT[subject] != 0,
            groups & after.ready != 0,
            after.omens & BIT[subject] != 0,
            before.alive[owner] & BIT[subject] != 0,
            before.resting[ALPHA, owner] & BIT[subject] != 0,
            self.decks.same_colour[after.deck * 512 + BIT[LOWEST[after.omens]]] == ALL_CARDS,
            after.cell[LOWEST[after.omens], np.arange(len(kind))] % 2,
            *_markers(self.decks, after),
            after.action_spent,
            kind == Kind.ASK_LINE,
        )

    def _voters(self, owner: Ints, target: Ints) -> Ints:
        """The voters least likely to be the target's partner, if it is a wolf."""
        others = self.positions.alive[owner] & ~BIT[target]
        risk = self.belief[owner[:, None], _PAIR_NUMBER[target]] + self.suspicion.T[owner] / 100
        order = np.where(unpack(others, 9), risk, 9).argsort(axis=1, kind="stable")
        needed = np.arange(9) < self.positions.voters_needed(self.decks, owner)[:, None]
        voters: Ints = (BIT[order] * needed).sum(axis=1)
        return voters

    def _suspicion_after_replies(self, after: Positions) -> Floats:
        """How sharply suspicion would fall on the living, after a yes and after a no."""
        choices = self.choices
        result = np.zeros((2, 2, len(choices)), np.float32)
        if len(rows := np.flatnonzero(_INFORMATIVE[choices.kind])):
            sides = np.stack([after.may_agree[rows], after.may_deny[rows]]) & after.suspects[rows]
            holders = np.append(IS_WOLF[:NONE], ALL_PAIRS)
            facts = (sides[:, None] & holders[:, None]).reshape(-1, len(rows))
            chances = self.kernels.average(facts, self.belief, choices.owner[rows])
            chances = chances.reshape(2, NONE + 1, -1)
            suspicion = chances[:, :NONE] / (chances[:, NONE:] + 1e-20)
            suspicion *= _CARDS.take(after.alive[rows], axis=1)
            result[0][:, rows] = suspicion.max(axis=1)
            result[1][:, rows] = (suspicion**2).sum(axis=1)
        return result.reshape(4, -1)


def _markers(decks: DeckTables, p: Positions) -> list[ArrayLike]:
    return [
        *(holder == seat for holder in (p.pipe, p.badge) for seat in (ALPHA, INVESTIGATOR)),
        p.ghosts[0] | p.brief_ghost != 0,
        *(p.ghosts[1:] != 0),
        *(1 - np.minimum(decks.markers[p.deck] - COUNT[p.resting], 2) / 2),
        p.barred,
        p.shielded != 0,
        COUNT[p.omens & p.alive] / 2,
        COUNT[p.alive] / 4 - 1.5,
        COUNT[p.alive] % 2,
        p.turn,
    ]


def _stack(*parts: ArrayLike) -> Floats:
    return np.vstack(parts, dtype=np.float32, casting="unsafe")
