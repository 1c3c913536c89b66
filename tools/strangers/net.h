// A stranger's net: one policy for both seats, and a critic that is shown the wolves.
//
// The policy sees only what is public. For each choice it gives a score, and as the Alpha a weight
// for each fact, so its play with all 36 pairs, and with it the Bayesian belief, costs one pass.
#pragma once
#include <random>

#include "features.h"

constexpr int TRUNK = 64, HIDDEN = 32, CRITIC = 64, PAIR_INPUTS = 48;
using Random = std::mt19937_64;

inline float uniform(Random& random) { return ((random() >> 41) + 0.5f) / (1 << 23); }

struct Weights {
    Layer<POSITION_INPUTS, TRUNK> trunk;
    Layer<TRUNK, HIDDEN> context[2], gate[2];  // These and the next two: by seat.
    Layer<CHOICE_INPUTS, HIDDEN> choice[2];
    Vector<HIDDEN> kind[2][KINDS];
    Layer<HIDDEN, FACTS> fact_weights;
    Layer<POSITION_INPUTS, CRITIC> critic_position;
    Layer<PAIR_INPUTS, CRITIC> critic_pair;
    Layer<CRITIC, CRITIC> critic_deep;
    Vector<CRITIC> value;
};

struct Net {
    const Weights& weights;
    int fact_set;
};

// One pass of the net over a state, with all that its gradient needs.
struct Decision {
    struct Scored {
        Pairs facts[FACTS];
        Vector<CHOICE_INPUTS> inputs;
        Vector<HIDDEN> hidden;
        ByPair chances;  // The Investigator's are the same for every pair.
    };
    std::vector<Choice> choices;
    std::vector<Scored> scored;
    int seat;
    Vector<POSITION_INPUTS> inputs;
    Vector<TRUNK> trunk;
    Vector<HIDDEN> gate;
    Vector<PAIR_INPUTS> pair_inputs;
    Vector<CRITIC> critic_hidden, critic_deep;
    float value;  // The Alpha's chance to win.

    // The value is for `pair`, and the policy does not depend on it.
    void evaluate(const Net& net, const State& state, int pair, bool with_policy = true) {
        const Weights& w = net.weights;
        Features features(state, net.fact_set);
        Pairs facts[FACTS];
        features.of_position(facts, inputs);
        for (int fact = 0; fact < FACTS; fact++) pair_inputs[fact] = facts[fact] >> pair & 1;
        features.of_pair(pair, pair_inputs.at + FACTS);
        critic_hidden = w.critic_position(inputs, w.critic_pair(pair_inputs)).relu();
        critic_deep = w.critic_deep(critic_hidden).relu();
        value = 1 / (1 + std::exp(-w.value.dot(critic_deep)));
        if (!with_policy) return;

        seat = state.position.mover();
        state.position.list(choices);
        if (scored.size() < choices.size()) scored.resize(choices.size());
        if (choices.size() > 1) score(w, features);
        else for (Lanes& lanes : scored[0].chances.block) lanes = Lanes{} + 1;
    }

    int sample(int pair, Random& random) const {
        float point = uniform(random);
        int last = 0;
        for (size_t n = 0; n < choices.size() && point > 0; n++)
            if (choices[n].allowed >> pair & 1) point -= scored[last = n].chances[pair];
        return last;
    }

    // Make a choice, and update the belief by Bayes' rule, with a floor under every suspect.
    void follow(State& state, int chosen) const {
        state.position.play(choices[chosen]);
        float floor = 0.05f / choices.size();
        Lanes total{};
        for (int b = 0; b < 3; b++) {
            Lanes& belief = state.belief.block[b];
            if (seat == ALPHA) belief *= scored[chosen].chances.block[b] + floor;
            total += belief = picked(state.position.suspects >> 16 * b) ? belief + 1e-9f : 0;
        }
        for (Lanes& belief : state.belief.block) belief /= sum(total) + 1e-20f;
    }

private:
    void score(const Weights& w, const Features& features) {
        trunk = w.trunk(inputs).relu();
        gate = w.gate[seat](trunk);
        Vector<HIDDEN> context = w.context[seat](trunk);
        int blocks = seat == ALPHA ? 3 : 1;
        Lanes top[3] = {Lanes{} - 1e9f, Lanes{} - 1e9f, Lanes{} - 1e9f}, totals[3]{};
        for (size_t n = 0; n < choices.size(); n++) {
            Scored& s = scored[n];
            features.of_choice(choices[n], s.facts, s.inputs);
            Vector<HIDDEN> offset = context;
            offset.add(w.kind[seat][choices[n].kind]);
            s.hidden = w.choice[seat](s.inputs, offset).relu();
            Lanes logits[3];
            logits[0] = logits[1] = logits[2] = Lanes{} + s.hidden.dot(gate);
            if (seat == ALPHA) {
                Vector<FACTS> weights = w.fact_weights(s.hidden);
                for (int fact = 0; fact < FACTS; fact++)
                    for (int b = 0; b < 3; b++)
                        logits[b] = picked(s.facts[fact] >> 16 * b) ? logits[b] + weights[fact] : logits[b];
                for (int b = 0; b < 3; b++) logits[b] = picked(choices[n].allowed >> 16 * b) ? logits[b] : -1e9f;
            }
            for (int b = 0; b < blocks; b++) {
                s.chances.block[b] = logits[b];
                top[b] = logits[b] > top[b] ? logits[b] : top[b];
            }
        }
        for (size_t n = 0; n < choices.size(); n++)
            for (int b = 0; b < blocks; b++)
                totals[b] += scored[n].chances.block[b] = exponential(scored[n].chances.block[b] - top[b]);
        for (size_t n = 0; n < choices.size(); n++) {
            Lanes* chances = scored[n].chances.block;
            for (int b = 0; b < 3; b++) chances[b] = b < blocks ? chances[b] * (1 / totals[b]) : chances[0];
        }
    }
};
