// What a stranger sees. A fact is the set of pairs with which something is true.
#pragma once
#include <cmath>

#include "layers.h"
#include "rules.h"

using ByPair = Vector<48>;  // A number for each pair, and zeros after the 36th.
constexpr int FACTS = 32, SHARED_FACTS = 24, CHOICE_INPUTS = 48, POSITION_INPUTS = 96;

// A public position, and each pair's probability if the Alpha plays as the stranger would.
struct State {
    Position position;
    ByPair belief;

    State(const Deck& deck, const int* deal) : position(deck, deal) {
        for (int pair = 0; pair < PAIRS; pair++) belief[pair] = 1.f / PAIRS;
    }
};

class Features {
public:
    float suspicion[10]{};  // Each card's chance to be a wolf.

    // The two values of `fact_set` differ in the last quarter of their facts.
    Features(const State& state, int fact_set) : p(state.position), belief(state.belief), fact_set(fact_set) {
        for (int chunk = 0; chunk < 9; chunk++) {
            constexpr Lanes holds[4] = {{0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1},
                                        {0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1},
                                        {0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1},
                                        {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1}};
            nibbles[chunk] = Lanes{};
            for (int n = 0; n < 4; n++) nibbles[chunk] += holds[n] * belief[chunk * 4 + n];
        }
        for (int card = 0; card < 9; card++) suspicion[card] = chance(wolf_among(bit(card)));
        FOR_EACH(card, p.alive)
            for (int rank = 0, moved = card; rank < 3; rank++)
                if (ranked[rank] == NONE || suspicion[moved] > suspicion[ranked[rank]])
                    std::swap(moved, ranked[rank]);
    }

    float chance(Pairs pairs) const {
        float total = 0;
        for (int chunk = 0; chunk < 9; chunk++) total += nibbles[chunk][pairs >> 4 * chunk & 15];
        return total;
    }

    void of_position(Pairs* facts, Vector<POSITION_INPUTS>& inputs) const {
        bool pending = p.step == Step::VOTERS || p.step == Step::VERDICT || p.step == Step::APPEAL
                    || p.step == Step::ANSWER;
        describe(p, pending ? p.subject : ranked[0], ranked[1], facts);
        facts[0] = wolf_among(bit(ranked[2])), facts[1] = standing(p).wanted[ranked[2]];
        inputs = {};
        float* next = averages(facts, 1, inputs.at);
        next[int(p.step)] = 1, next += 10;
        for (int kind = ASK_NEARBY; kind < KINDS; kind++) {
            Cards cards = p.deck->of_kind[kind];
            if (kind == COPY) continue;
            *next++ = (cards & p.ready()) != 0;
            *next++ = ((cards & p.resting[ALPHA]) != 0) - ((cards & p.resting[INVESTIGATOR]) != 0);
            *next++ = (cards & p.alive) != 0;
        }
        next = tokens(p, next);
        for (int card : ranked) *next++ = 2 * suspicion[card];
        *next++ = 3 * std::sqrt(belief.dot(belief));
        *next++ = std::log(count(p.suspects)) / 2 - 1;
        *next++ = count(p.alive) / 2.f - 3, *next++ = count(p.alive) % 2;
        *next++ = p.turn, *next++ = p.nights == 0, *next++ = p.voters_needed() / 2.f - 1.5f;
        *next++ = count(p.resting[ALPHA]) == p.deck->markers;
        *next++ = count(p.resting[INVESTIGATOR]) == p.deck->markers;
        *next++ = p.ghosts[0] != 0, *next++ = p.shields[ALPHA] != 0;
        *next++ = p.shields[INVESTIGATOR] != 0, *next++ = p.action_spent;
    }

    // The critic's view of one pair, beside the facts.
    void of_pair(int pair, float* next) const {
        Cards living = PAIR.cards[pair] & p.alive;
        float one = suspicion[lowest(living)], other = suspicion[lowest(living & (living - 1))];
        float more = std::max(one, other), less = std::min(one, other);
        *next++ = 2 * more, *next++ = 2 * less, *next++ = 3 * (suspicion[ranked[0]] - more);
        *next++ = 2 * belief[pair], *next++ = std::log(belief[pair] + 1e-3f) / 2 + 1.5f;
        for (Kind kind : {TAKE_PIPE, TAKE_BADGE, SHOOT, REVIVE, ASK_NEARBY, ASK_ATTACKERS, SHIELD})
            *next++ = (p.deck->of_kind[kind] & living) != 0;
    }

    void of_choice(const Choice& choice, Pairs* facts, Vector<CHOICE_INPUTS>& inputs) const {
        Position after = p;
        after.play(choice);
        bool reply = choice.kind >= VOTERS && choice.kind <= NO;
        int subject = reply ? p.subject : choice.kind == ASK_LINE ? choice.user : choice.first;
        // A vote is judged as if it passed.
        if (choice.kind == TARGET || choice.kind == VOTERS) after.kill(bit(subject) & ~after.shielded());
        if (reply && choice.kind != VOTERS) after.may_agree = p.may_agree, after.may_deny = p.may_deny;
        describe(after, subject, choice.second, facts);

        float allowed = chance(choice.allowed);
        for (int fact = 0; fact < FACTS; fact++) facts[fact] &= choice.allowed;
        float* next = tokens(after, averages(facts, 1 / (allowed + 1e-12f), inputs.at));
        *next++ = allowed;
        *next++ = (after.omens & bit(subject)) != 0, *next++ = (p.alive & bit(subject)) != 0;
        *next++ = 4 * std::min(chance(~after.may_agree), chance(~after.may_deny));
        for (Kind kind : {TAKE_PIPE, TAKE_BADGE, SHOOT, REVIVE})
            *next++ = ((p.deck->of_kind[kind] & after.ready()) != 0) - ((p.deck->of_kind[kind] & bit(subject)) != 0) / 2.f;
    }

private:
    const Position& p;
    const ByPair& belief;
    int fact_set, ranked[3] = {NONE, NONE, NONE};  // The most suspected of the living.
    Lanes nibbles[9];  // The belief summed over each subset of four pairs.

    static const Deck::Standing& standing(const Position& at) { return at.deck->standing[at.alive]; }

    float* averages(const Pairs* facts, float scale, float* next) const {
        for (int start = 0; start < FACTS; start += 16) {
            IntLanes low, high;
            for (int n = 0; n < 16; n++) low[n] = facts[start + n], high[n] = facts[start + n] >> 32;
            Lanes total = __builtin_shuffle(nibbles[8], high);
            for (int chunk = 0; chunk < 8; chunk++) total += __builtin_shuffle(nibbles[chunk], low >> 4 * chunk);
            total *= scale;
            std::memcpy(next + start, &total, sizeof total);
        }
        return next + FACTS;
    }

    static float* tokens(const Position& at, float* next) {
        for (int seat : {ALPHA, INVESTIGATOR}) *next++ = at.pipe == seat, *next++ = at.badge == seat;
        *next++ = at.barred, *next++ = count(at.omens & at.alive) > 1;
        *next++ = at.all_ghosts() != 0, *next++ = (at.omens & at.shielded()) != 0;
        return next;
    }

    void describe(const Position& at, int subject, int second, Pairs* next) const {
        const auto &now = standing(at), &later = at.deck->standing[at.alive & ~at.all_ghosts()];
        Cards safe = at.turn == INVESTIGATOR || at.step == Step::KILL ? at.shields[INVESTIGATOR] : 0;
        Cards targets = 0;
        FOR_EACH(card, at.deck->of_kind[SHOOT] & at.ready())
            targets |= at.cards_on(at.deck->faces[card].reach[at.cell[card]]) & at.alive;

        Pairs one = 0, two = 0, shootable = 0, kill = 0, exposed = 0, steady = 0, near = 0, shot = 0;
        FOR_EACH(card, at.alive) {
            Pairs hit = now.wanted[card] & wolf_among(at.attackers(card));
            two |= one & hit, one |= hit;
            if (targets & bit(card)) shootable |= now.wanted[card];
            if (!(at.omens & bit(card))) continue;
            if (targets & ~at.shielded() & bit(card)) shot |= now.wanted[card];
            if (safe & bit(card)) continue;
            Pairs always = hit;
            FOR_EACH(cell, BESIDE[at.cell[card]]) {
                Cards swapped = at.attackers(card) & bit(at.board[cell]);
                Pairs reached = wolf_among((at.reached_by[cell] | swapped) & at.alive & ~bit(card));
                always &= reached, near |= reached & now.wanted[card];
            }
            kill |= hit, exposed |= now.wanted[card], steady |= always;
        }
        Pairs strike = at.pipe == ALPHA ? exposed : kill, wolf = wolf_among(bit(subject));
        Pairs shared[SHARED_FACTS] = {
            at.wins[ALPHA], at.wins[INVESTIGATOR], later.needs[1], later.needs[2], later.needs[3],
            later.lone_wolf, later.needs[0], later.lost, wolf, standing(p).wanted[subject],
            wolf_among(bit(second)), ~at.may_agree, ~at.may_deny, ~at.may_deny & wolf,
            wolf_among(at.omens & at.alive), exposed, kill, strike, strike & now.needs[1], shot,
            wolf_among(at.omens & targets & ~at.shielded()), steady, shootable, wolf_among(bit(ranked[0])),
        };
        Pairs own[2][FACTS - SHARED_FACTS] = {
            {one, two, wolf_among(at.attackers(subject)), shot & now.needs[1], later.needs[4],
             standing(p).wanted[second], wolf_among(at.shielded()), ~at.may_deny & at.wins[INVESTIGATOR]},
            {near, one, shootable & strike & now.needs[2], shootable & now.needs[1], now.lone_wolf,
             now.wanted[ranked[0]], wolf_among(at.all_ghosts()), wolf_among(bit(ranked[1]))},
        };
        std::copy_n(own[fact_set], FACTS - SHARED_FACTS, std::copy_n(shared, SHARED_FACTS, next));
    }
};
