// What library.py calls. A record is nine cards for the deal, then four numbers for each choice.
#include "search.h"
#include "training.h"

static State replay(const Net& net, const Deck& deck, const int* record, int length) {
    State state(deck, record);
    static Decision decision;
    for (const int* made = record + 9; made < record + length; made += 4) {
        decision.evaluate(net, state, 0);
        auto found = std::ranges::find_if(decision.choices, [&](const Choice& c) {
            return c.kind == made[0] && c.first == made[1] && c.second == made[2] && c.user == made[3];
        });
        if (found == decision.choices.end()) std::abort();
        decision.follow(state, found - decision.choices.begin());
    }
    return state;
}

static int64_t* write(const Choice& choice, int64_t* out) {
    for (int64_t field : {choice.kind, choice.first, choice.second, choice.user}) *out++ = field;
    *out++ = choice.allowed;
    return out;
}

extern "C" {

int weight_count() { return sizeof(Weights) / sizeof(float); }

int deck_size() { return sizeof(Deck); }

void build_deck(const DeckDescription* description, Deck* deck) { new (deck) Deck(*description); }

void new_weights(Weights* weights, int seed) {
    Random random(seed);
    initialise(*weights, random);
}

// Writes five numbers for each legal choice, and returns how many there are.
int list_choices(const Deck* deck, const int* record, int length, int64_t* out) {
    static const Weights blank{};
    std::vector<Choice> choices;
    replay({blank, 0}, *deck, record, length).position.list(choices);
    for (const Choice& choice : choices) out = write(choice, out);
    return choices.size();
}

void choose(const Weights* weights, int fact_set, const Deck* deck, const int* record, int length, int wolves,
            int rollouts, int depth, int seed, int64_t* out) {
    Net net{*weights, fact_set};
    Random random(seed);
    write(search(net, replay(net, *deck, record, length), wolves, rollouts, depth, random), out);
}

// Returns the Alpha's share of the wins.
float self_play(const Weights* weights, int fact_set, const Deck* deck, int games, float temperature, int seed,
                Weights* gradient) {
    Random random(seed);
    float wins = 0;
    for (int game = 0; game < games; game++)
        wins += learn_from_game({*weights, fact_set}, *deck, temperature, random, *gradient);
    return wins / games;
}
}
