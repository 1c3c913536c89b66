// A stranger's search: sequential halving over truncated rollouts of its own policy.
#pragma once
#include "net.h"

constexpr int CANDIDATES = 8;
constexpr float ROLLOUT_LAMBDA = 0.85f;
// Win probability for each nat of the policy's log-probability, with its Gumbel noise.
constexpr float POLICY_WEIGHT = 0.012f;

// The Alpha's chance to win after a choice: a lambda-return of the critic along one rollout.
inline float rollout(const Net& net, State state, const Decision& root, int chosen, int pair, int depth, Random& random) {
    static Decision decision;
    root.follow(state, chosen);
    float total = 0, share = 1;
    while (state.position.suspects >> pair & 1) {
        decision.evaluate(net, state, pair, depth > 0);
        if (!depth--) return total + share * decision.value;
        total += share * (1 - ROLLOUT_LAMBDA) * decision.value;
        share *= ROLLOUT_LAMBDA;
        decision.follow(state, decision.sample(pair, random));
    }
    return total + share * (state.position.wins[ALPHA] >> pair & 1);
}

// The Alpha searches for its own `wolves`. The Investigator draws them from its belief.
inline Choice search(const Net& net, const State& state, int wolves, int rollouts, int depth, Random& random) {
    Decision root;
    root.evaluate(net, state, wolves);
    struct Candidate { int index; float prior, total = 0, score = prior; };
    std::vector<Candidate> candidates;
    for (size_t n = 0; n < root.choices.size(); n++)
        if (root.seat != ALPHA || root.choices[n].allowed >> wolves & 1) {
            float gumbel = -std::log(-std::log(uniform(random)));
            candidates.push_back({int(n), POLICY_WEIGHT * (std::log(root.scored[n].chances[wolves]) + gumbel)});
        }
    auto keep_best = [&](size_t most) {
        std::ranges::stable_sort(candidates, std::greater{}, &Candidate::score);
        candidates.resize(std::min(most, candidates.size()));
    };
    keep_best(rollouts ? CANDIDATES : 1);

    for (int done = 0; candidates.size() > 1; keep_best((candidates.size() + 1) / 2)) {
        int each = std::max<int>(rollouts / 3 / candidates.size(), 1);
        float offset = uniform(random);
        for (int n = 0; n < each; n++, done++) {
            // Pairs are drawn evenly over the belief, and every candidate gets the same ones.
            int pair = wolves;
            float point = (n + offset) / each;
            FOR_EACH(suspect, root.seat == ALPHA ? 0 : state.position.suspects)
                if (point > 0) point -= state.belief[pair = suspect];
            for (Candidate& candidate : candidates) {
                float value = rollout(net, state, root, candidate.index, pair, depth, random);
                candidate.total += root.seat == ALPHA ? value : -value;
            }
        }
        for (Candidate& candidate : candidates) candidate.score = candidate.prior + candidate.total / done;
    }
    return root.choices[candidates[0].index];
}
