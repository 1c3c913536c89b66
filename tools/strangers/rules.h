// The rules once more, compiled, for any deck and all 36 pairs at once. A draft is left out.
// Choices are numbered as in engine/ai/batch/positions.py, and a test holds the two together.
#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

using Cards = unsigned;   // A set of cards, or of cells.
using Pairs = uint64_t;   // A set of pairs of wolves.
constexpr int NONE = 9, PAIRS = 36;
constexpr Cards ALL_CARDS = 511;
constexpr Pairs ALL_PAIRS = (1ull << PAIRS) - 1;

enum Seat { ALPHA, INVESTIGATOR, NOBODY };
enum class Step { KILL, OMEN, TARGET, VOTERS, VERDICT, APPEAL, ACTION, ANSWER, SERVE, LIFT };
enum Kind {
    PLACE, PIPE, PEACE, KILL, OMEN, NOVOTE, TARGET, VOTERS, PASS, FAIL, VETO, OVERRULE, ACCEPT,
    YES, NO, SERVE, LIFT, MOVE, ASK_NEARBY, ASK_ATTACKERS, SHIELD, REVIVE, SHOOT, SHIFT, COPY,
    REARRANGE, TAKE_PIPE, TAKE_BADGE, ASK_LINE, KINDS
};
enum Group { LIVING, OMEN_BEARERS, SHIELDED, OMEN_COLOUR, IN_REACH, ADJACENT, NEAR, ITSELF };
enum Chooses { NOTHING, ONE_CARD, TWO_CARDS, A_LINE };

constexpr Cards bit(int card) { return 1u << card & ALL_CARDS; }
constexpr int count(uint64_t set) { return std::popcount(set); }
constexpr int lowest(Cards cards) { return std::countr_zero(cards | 1u << NONE); }
#define FOR_EACH(member, set) \
    for (uint64_t left = (set), member; left && (member = std::countr_zero(left), true); left &= left - 1)

constexpr Cards BESIDE[9] = {0012, 0025, 0042, 0121, 0252, 0424, 0210, 0520, 0240};
constexpr Cards LINES[6] = {0111, 0222, 0444, 0007, 0070, 0700};

inline constexpr struct PairTables {
    Cards cards[PAIRS]{};
    Pairs wolf_among[512]{};
    constexpr PairTables() {
        for (int one = 0, pair = 0; one < 9; one++)
            for (int other = one + 1; other < 9; other++) cards[pair++] = bit(one) | bit(other);
        for (Cards set = 0; set < 512; set++)
            for (int pair = 0; pair < PAIRS; pair++)
                wolf_among[set] |= Pairs((set & cards[pair]) != 0) << pair;
    }
} PAIR;
inline Pairs wolf_among(Cards cards) { return PAIR.wolf_among[cards]; }

// These two are laid out as library.py writes them.
struct Face {
    int colours, reach[9], covers[9];
    int kinds, chooses, lines;
    int inside, outside;  // The groups that a card named must be in, and must not be in.
    int adjacent, with_user, asks_target, bars_vote, dies_too, this_turn, serves, costs_action, quorum;
};
struct DeckDescription {
    Face faces[9];
    int deaths, markers, voters;
};

struct Deck : DeckDescription {
    Cards of_colour[2]{}, of_kind[KINDS]{};
    // By the set of the living: the pairs with which the Alpha needs at most n more deaths, has
    // lost, has one wolf left, or would come nearer to winning by a card's death.
    struct Standing { Pairs needs[5], lost, lone_wolf, wanted[10]; } standing[512]{};

    explicit Deck(const DeckDescription& description) : DeckDescription(description) {
        for (int card = 0; card < 9; card++) {
            FOR_EACH(colour, faces[card].colours) of_colour[colour] |= bit(card);
            FOR_EACH(kind, faces[card].kinds) of_kind[kind] |= bit(card);
        }
        for (Cards alive = 0; alive < 512; alive++)
            for (int pair = 0; pair < PAIRS; pair++) {
                Standing& s = standing[alive];
                int wolves = count(alive & PAIR.cards[pair]), needed = deaths_needed(alive, pair);
                s.lost |= Pairs(wolves == 0) << pair;
                s.lone_wolf |= Pairs(wolves == 1) << pair;
                for (int n = needed; n < 5 && wolves; n++) s.needs[n] |= 1ull << pair;
                FOR_EACH(card, alive)
                    s.wanted[card] |= Pairs(deaths_needed(alive ^ bit(card), pair) < needed) << pair;
            }
    }

    int deaths_needed(Cards alive, int pair) const {
        Cards innocents = alive & ~PAIR.cards[pair];
        int for_colour = std::min(count(innocents & of_colour[0]), count(innocents & of_colour[1]));
        return std::max(for_colour, deaths - 7 + count(innocents));
    }
};

struct Choice {
    int kind, first = NONE, second = NONE, user = NONE;
    Pairs allowed = ALL_PAIRS;
};

struct Position {
    const Deck* deck;
    Step step = Step::OMEN;
    uint8_t turn = ALPHA, nights = 0, board[10], cell[10];
    uint8_t pipe = NOBODY, badge = NOBODY, pipe_giver = NONE, badge_giver = NONE;
    uint8_t subject = NONE, user = NONE;
    bool barred = false, action_spent = false;
    uint16_t alive = ALL_CARDS, omens = 0, shields[2]{}, resting[2]{}, ghosts[3]{}, brief_ghost = 0;
    uint16_t reached_by[10];  // By cell: the cards, living or dead, whose reach holds it.
    Pairs may_agree = ALL_PAIRS, may_deny = ALL_PAIRS, suspects = ALL_PAIRS;
    Pairs wins[2]{};  // The pairs with which each seat won by the last choice.

    Position(const Deck& of, const int* deal) : deck(&of) {
        for (int at = 0; at < 9; at++) board[at] = deal[at], cell[deal[at]] = at;
        board[NONE] = cell[NONE] = NONE;
        std::fill_n(reached_by, 10, 0);
        for (int card = 0; card < 9; card++) toggle_reach(card);
    }

    int mover() const { return step == Step::VERDICT || step == Step::ANSWER ? +ALPHA : turn; }
    Cards shielded() const { return shields[0] | shields[1]; }
    Cards marked() const { return resting[0] | resting[1]; }
    Cards ready() const { return alive & ~marked() & ~bit(user); }
    Cards all_ghosts() const { return ghosts[0] | ghosts[1] | ghosts[2] | brief_ghost; }
    Cards attackers(int card) const { return reached_by[cell[card]] & alive; }
    bool quorum() const { return badge != NOBODY && deck->faces[badge_giver].quorum; }

    int voters_needed() const {
        int living = count(alive), by_badge = quorum() ? (badge == ALPHA ? 1 : -1) : 0;
        return std::max(std::min(living / 2 + deck->voters + by_badge, living - 1), 1);
    }

    Cards cards_on(Cards cells) const {
        Cards cards = 0;
        FOR_EACH(at, cells) cards |= bit(board[at]);
        return cards;
    }

    // The cards that meet the conditions of a card's ability.
    Cards meeting(int card) const {
        Cards cards = ALL_CARDS;
        FOR_EACH(group, deck->faces[card].inside) cards &= members(group, card);
        FOR_EACH(group, deck->faces[card].outside) cards &= ~members(group, card);
        return cards;
    }

    // The choices that some suspect allows.
    void list(std::vector<Choice>& choices) const {
        choices.clear();
        auto offer = [&](Choice choice) {
            if (choice.allowed &= suspects) choices.push_back(choice);
        };
        switch (step) {
        case Step::KILL:
            offer({PEACE});
            FOR_EACH(card, alive & omens & ~shielded())
                offer({KILL, int(card), NONE, NONE, wolf_among(attackers(card) | bit(card))});
            if (pipe == turn) offer_swaps(offer, PIPE, pipe_giver, NONE);
            break;
        case Step::OMEN:
            FOR_EACH(card, alive) offer({OMEN, int(card)});
            break;
        case Step::TARGET:
            offer({NOVOTE});
            FOR_EACH(card, barred ? 0 : alive) offer({TARGET, int(card)});
            if (pipe == turn) offer_swaps(offer, PIPE, pipe_giver, NONE);
            break;
        case Step::VOTERS: {
            int others = alive & ~bit(subject), needed = voters_needed();
            for (int voters = others; voters; voters = (voters - 1) & others)
                if (count(voters) == needed) offer({VOTERS, voters});
            break;
        }
        case Step::VERDICT:
            offer({PASS});
            offer({FAIL, NONE, NONE, NONE, may_deny});
            if (badge == ALPHA) offer({VETO});
            break;
        case Step::APPEAL:
            offer({OVERRULE});
            offer({ACCEPT});
            break;
        case Step::ACTION:
            offer_swaps(offer, MOVE, NONE, NONE);
            FOR_EACH(card, ready()) offer_uses(offer, card);
            break;
        case Step::ANSWER:
            offer({YES, NONE, NONE, NONE, may_agree});
            offer({NO, NONE, NONE, NONE, may_deny});
            break;
        case Step::SERVE:
            FOR_EACH(source, marked())
                FOR_EACH(to, (ALL_CARDS & ~marked() & ~bit(user)) | bit(source))
                    offer({SERVE, int(source), int(to)});
            break;
        case Step::LIFT:
            FOR_EACH(card, resting[turn]) offer({LIFT, int(card)});
        }
    }

    void play(const Choice& choice) {
        int card = choice.first;
        suspects &= choice.allowed;
        may_agree = may_deny = ALL_PAIRS;
        wins[0] = wins[1] = 0;
        if (choice.user != NONE) return use(choice);
        switch (choice.kind) {
        case PIPE:
            swap(card, choice.second);
            action_spent = deck->faces[pipe_giver].costs_action;
            pipe = NOBODY, pipe_giver = NONE;
            return;
        case KILL: kill(bit(card)); [[fallthrough]];
        case PEACE: omens = 0, step = Step::OMEN; return;
        case OMEN: omens = bit(card); return come_to_action();
        case TARGET: subject = card, step = Step::VOTERS; return;
        case VOTERS:
            may_deny = wolf_among(choice.first), step = Step::VERDICT;
            if (quorum()) discard_badge();
            return;
        case OVERRULE: discard_badge(); [[fallthrough]];
        case PASS: kill(bit(subject) & ~shielded()); return come_to_action();
        case FAIL:
            if (badge != INVESTIGATOR) return come_to_action();
            step = Step::APPEAL;
            return;
        case VETO: discard_badge(); [[fallthrough]];
        case NOVOTE:
        case ACCEPT: return come_to_action();
        case NO: barred |= deck->faces[user].bars_vote; [[fallthrough]];
        case YES: return rest();
        case SERVE: {
            uint16_t& markers = resting[resting[INVESTIGATOR] >> card & 1];
            markers = (markers & ~bit(card)) | bit(choice.second);
            return rest();
        }
        case LIFT: resting[turn] &= ~bit(card); return rest();
        case MOVE: swap(card, choice.second); return end_turn();
        }
    }

    void kill(Cards cards) {
        alive &= ~cards, brief_ghost &= ~cards;
        for (auto& set : shields) set &= ~cards;
        for (auto& set : ghosts) set &= ~cards;
        wins[ALPHA] |= deck->standing[alive].needs[0] & suspects;
        wins[INVESTIGATOR] |= deck->standing[alive].lost & suspects;
        suspects &= ~(wins[ALPHA] | wins[INVESTIGATOR]);
    }

private:
    Cards members(int group, int card) const {
        switch (group) {
        case LIVING: return alive;
        case OMEN_BEARERS: return omens;
        case SHIELDED: return shielded();
        case OMEN_COLOUR:
            return (deck->of_colour[0] & omens ? deck->of_colour[0] : 0)
                 | (deck->of_colour[1] & omens ? deck->of_colour[1] : 0);
        case IN_REACH: return alive & bit(card) ? cards_on(deck->faces[card].reach[cell[card]]) : 0;
        case ADJACENT: return cards_on(BESIDE[cell[card]]);
        case NEAR: return cards_on(BESIDE[cell[card]]) | bit(card);
        default: return bit(card);
        }
    }

    // The swaps that a card's ability allows, or a Move's if it is NONE. Says whether there is one.
    bool offer_swaps(auto& offer, int kind, int card, int used) const {
        bool adjacent = card == NONE || deck->faces[card].adjacent, found = false;
        Cards required = card != NONE && deck->faces[card].with_user ? bit(card) : 0;
        Cards fit = card == NONE ? ALL_CARDS : meeting(card) | required;
        FOR_EACH(one, fit)
            FOR_EACH(other, fit & (adjacent ? cards_on(BESIDE[cell[one]]) : ALL_CARDS) & -(2u << one)) {
                Cards both = bit(one) | bit(other);
                if (!(both & alive) || (required && !(both & required))) continue;
                offer({kind, int(one), int(other), used});
                found = true;
            }
        return found;
    }

    void offer_uses(auto& offer, int card) const {
        const Face& face = deck->faces[card];
        bool acts = false;
        FOR_EACH(kind, face.kinds) {
            if (face.chooses == TWO_CARDS) acts = offer_swaps(offer, kind, card, card);
            FOR_EACH(named, face.chooses == ONE_CARD ? meeting(card) : face.lines) {
                offer({int(kind), int(named), NONE, card});
                acts = true;
            }
        }
        if (face.kinds && !acts) offer({std::countr_zero(unsigned(face.kinds)), NONE, NONE, card});
    }

    void use(const Choice& choice) {
        const Face& face = deck->faces[user = choice.user];
        int card = choice.first;
        if (card == NONE && face.chooses != NOTHING) return rest();
        switch (choice.kind) {
        case ASK_NEARBY: return ask(card, cards_on(face.covers[cell[card]]));
        case ASK_ATTACKERS: return ask(card, attackers(card));
        case ASK_LINE: return ask(user, cards_on(LINES[card]));
        case SHIELD: shields[1 - turn] &= ~bit(card), shields[turn] = bit(card); break;
        case REVIVE: alive |= bit(card), (face.this_turn ? brief_ghost : ghosts[2]) = bit(card); break;
        case SHOOT:
            kill(bit(card));
            if (face.dies_too) kill(bit(user));
            break;
        case SHIFT: omens = bit(card); break;
        case COPY: omens |= bit(card); break;
        case REARRANGE:
            if (card != NONE) swap(card, choice.second);
            if (!(card == NONE || face.serves) || !marked()) break;
            step = Step::SERVE;
            return;
        case TAKE_PIPE:
            if (pipe != turn) pipe = turn, pipe_giver = user;
            break;
        case TAKE_BADGE:
            if (badge != turn) badge = turn, badge_giver = user;
        }
        rest();
    }

    void ask(int named, Cards covered) {
        Pairs truth = wolf_among(covered & alive);
        Pairs liars = wolf_among(bit(deck->faces[user].asks_target ? named : user));
        may_agree = truth | liars, may_deny = (ALL_PAIRS & ~truth) | liars;
        subject = named, step = Step::ANSWER;
    }

    void toggle_reach(int card) {
        FOR_EACH(at, deck->faces[card].reach[cell[card]]) reached_by[at] ^= bit(card);
    }

    void swap(int one, int other) {
        toggle_reach(one), toggle_reach(other);
        std::swap(board[cell[one]], board[cell[other]]);
        std::swap(cell[one], cell[other]);
        toggle_reach(one), toggle_reach(other);
    }

    void discard_badge() { badge = NOBODY, badge_giver = NONE; }

    void come_to_action() {
        step = Step::ACTION;
        if (action_spent) end_turn();
    }

    void rest() {
        step = Step::LIFT;
        if (count(resting[turn]) == deck->markers) return;
        resting[turn] |= bit(user);
        end_turn();
    }

    void end_turn() {
        // One at a time, since the first death may end the game.
        if (ghosts[0]) kill(ghosts[0]);
        if (brief_ghost) kill(brief_ghost);
        ghosts[0] = ghosts[1], ghosts[1] = ghosts[2], ghosts[2] = 0;
        nights += turn, barred &= turn == ALPHA;
        turn = 1 - turn, step = turn == ALPHA ? Step::KILL : Step::TARGET;
        shields[turn] = 0, user = NONE, action_spent = false;
    }
};
