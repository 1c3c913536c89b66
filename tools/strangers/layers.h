// Dense layers and their gradients, sixteen numbers at a time.
#pragma once
#include <cstdint>
#include <cstring>

using Lanes = float __attribute__((vector_size(64)));
using IntLanes = int __attribute__((vector_size(64)));

inline float sum(Lanes lanes) {
    auto eight = __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3, 4, 5, 6, 7)
               + __builtin_shufflevector(lanes, lanes, 8, 9, 10, 11, 12, 13, 14, 15);
    auto four = __builtin_shufflevector(eight, eight, 0, 1, 2, 3)
              + __builtin_shufflevector(eight, eight, 4, 5, 6, 7);
    return (four[0] + four[2]) + (four[1] + four[3]);
}

// Which of sixteen lanes the low bits of a mask pick.
inline IntLanes picked(uint64_t mask) {
    constexpr IntLanes bits = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return (int(mask) & bits) != 0;
}

// (1 + x/256)^256, which is near enough to the exponential for a softmax. For x <= 0.
inline Lanes exponential(Lanes x) {
    Lanes power = 1 + (x < -24 ? Lanes{} - 24 : x) / 256;
    for (int squaring = 0; squaring < 8; squaring++) power *= power;
    return power;
}

template <int SIZE>
union Vector {
    static constexpr int BLOCKS = SIZE / 16;
    Lanes block[BLOCKS]{};
    float at[SIZE];

    float& operator[](int index) { return at[index]; }
    float operator[](int index) const { return at[index]; }

    void add(const Vector& other, float factor = 1) {
        for (int b = 0; b < BLOCKS; b++) block[b] += factor * other.block[b];
    }

    float dot(const Vector& other) const {
        Lanes products{};
        for (int b = 0; b < BLOCKS; b++) products += block[b] * other.block[b];
        return sum(products);
    }

    // Zero wherever `gate` is not positive: a ReLU if it is this vector, or else the ReLU's gradient.
    Vector gated(const Vector& gate) const {
        Vector result;
        for (int b = 0; b < BLOCKS; b++) result.block[b] = gate.block[b] > 0 ? block[b] : 0;
        return result;
    }

    Vector relu() const { return gated(*this); }
};

template <int INPUTS, int OUTPUTS>
struct Layer {
    Vector<OUTPUTS> rows[INPUTS], bias;

    Vector<OUTPUTS> operator()(const Vector<INPUTS>& input, Vector<OUTPUTS> offset = {}) const {
        // Four sums, so that no addition waits for the one before.
        Vector<OUTPUTS> second = bias, third, fourth;
        for (int i = 0; i < INPUTS; i += 4) {
            offset.add(rows[i], input[i]), second.add(rows[i + 1], input[i + 1]);
            third.add(rows[i + 2], input[i + 2]), fourth.add(rows[i + 3], input[i + 3]);
        }
        offset.add(second), third.add(fourth), offset.add(third);
        return offset;
    }

    Vector<INPUTS> input_gradient(const Vector<OUTPUTS>& gradient) const {
        Vector<INPUTS> result;
        for (int i = 0; i < INPUTS; i++) result[i] = rows[i].dot(gradient);
        return result;
    }

    // For a layer that holds the gradient of another.
    void accumulate(const Vector<INPUTS>& input, const Vector<OUTPUTS> gradient) {
        for (int i = 0; i < INPUTS; i++) rows[i].add(gradient, input[i]);
        bias.add(gradient);
    }
};
