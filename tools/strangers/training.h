// Self-play with an advantage actor-critic, an entropy bonus and lambda-returns.
#pragma once
#include <numeric>

#include "net.h"

constexpr int MOST_NIGHTS = 14;
constexpr float TRAINING_LAMBDA = 0.8f;

inline void add_critic_gradient(const Weights& w, const Decision& d, float error, Weights& gradient) {
    gradient.value.add(d.critic_deep, error);
    Vector<CRITIC> deep;
    deep.add(w.value.gated(d.critic_deep), error);
    gradient.critic_deep.accumulate(d.critic_hidden, deep);
    Vector<CRITIC> hidden = w.critic_deep.input_gradient(deep).gated(d.critic_hidden);
    gradient.critic_position.accumulate(d.inputs, hidden);
    gradient.critic_pair.accumulate(d.pair_inputs, hidden);
}

inline void add_policy_gradient(const Weights& w, const Decision& d, int pair, int chosen, float advantage,
                                float temperature, Random& random, Weights& gradient) {
    int size = d.choices.size(), of_kind[KINDS]{};
    // The bonus is for nearness to a prior in which each kind of choice is equally likely.
    for (const Choice& choice : d.choices) of_kind[choice.kind]++;
    float surprises[512], mean = 0;
    for (int n = 0; n < size; n++) {
        float chance = d.scored[n].chances[pair];
        mean += chance * (surprises[n] = -std::log(chance * of_kind[d.choices[n].kind]));
    }
    Vector<HIDDEN> context, gate;
    for (int n = 0; n < size; n++) {
        const Decision::Scored& s = d.scored[n];
        float logit = advantage * ((n == chosen) - s.chances[pair])
                    + temperature * s.chances[pair] * (surprises[n] - mean);
        // Most are tiny, and a sample of those does as well.
        constexpr float SMALL = 2e-3f;
        if (std::abs(logit) < SMALL) {
            if (std::abs(logit) < SMALL * uniform(random)) continue;
            logit = std::copysign(SMALL, logit);
        }
        Vector<HIDDEN> hidden;
        if (d.seat == ALPHA) {
            Vector<FACTS> facts;
            for (int fact = 0; fact < FACTS; fact++) facts[fact] = logit * (s.facts[fact] >> pair & 1);
            gradient.fact_weights.accumulate(s.hidden, facts);
            hidden = w.fact_weights.input_gradient(facts);
        }
        hidden.add(d.gate, logit);
        hidden = hidden.gated(s.hidden);
        gate.add(s.hidden, logit), context.add(hidden);
        gradient.kind[d.seat][d.choices[n].kind].add(hidden);
        gradient.choice[d.seat].accumulate(s.inputs, hidden);
    }
    gradient.gate[d.seat].accumulate(d.trunk, gate);
    gradient.context[d.seat].accumulate(d.trunk, context);
    Vector<TRUNK> trunk = w.gate[d.seat].input_gradient(gate);
    trunk.add(w.context[d.seat].input_gradient(context));
    gradient.trunk.accumulate(d.inputs, trunk.gated(d.trunk));
}

// Play one game, add the direction in which the weights should go, and return the Alpha's result.
inline float learn_from_game(const Net& net, const Deck& deck, float temperature, Random& random, Weights& gradient) {
    static std::vector<Decision> decisions(16 * MOST_NIGHTS);
    int deal[9], chosen[16 * MOST_NIGHTS], length = 0, pair = random() % PAIRS;
    std::iota(deal, deal + 9, 0);
    std::shuffle(deal, deal + 9, random);
    State state(deck, deal);
    for (; state.position.suspects >> pair & 1 && state.position.nights < MOST_NIGHTS; length++) {
        decisions[length].evaluate(net, state, pair);
        decisions[length].follow(state, chosen[length] = decisions[length].sample(pair, random));
    }
    float result = state.position.suspects >> pair & 1 ? 0.5f : state.position.wins[ALPHA] >> pair & 1;
    for (float target = result; length--;) {
        const Decision& d = decisions[length];
        float error = target - d.value;
        add_critic_gradient(net.weights, d, error, gradient);
        if (d.choices.size() > 1)
            add_policy_gradient(net.weights, d, pair, chosen[length], d.seat == ALPHA ? error : -error,
                                temperature, random, gradient);
        target = d.value + TRAINING_LAMBDA * error;
    }
    return result;
}

inline void initialise(Weights& w, Random& random) {
    std::normal_distribution<float> normal;
    auto fill = [&](auto& layer, float scale) {
        for (auto& row : layer.rows)
            for (float& weight : row.at) weight = normal(random) * scale / std::sqrt(std::size(layer.rows));
    };
    w = {};
    fill(w.trunk, 1.4f), fill(w.fact_weights, 0.05f);
    fill(w.critic_position, 1), fill(w.critic_pair, 1.4f), fill(w.critic_deep, 1.4f);
    for (float& weight : w.value.at) weight = normal(random) * 0.05f;
    for (int seat : {ALPHA, INVESTIGATOR}) {
        fill(w.context[seat], 0.5f), fill(w.gate[seat], 0.1f), fill(w.choice[seat], 1.4f);
        for (auto& kind : w.kind[seat])
            for (float& weight : kind.at) weight = normal(random) * 0.5f;
    }
}
