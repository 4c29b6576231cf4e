// Seeded random numbers that are the same with every standard library. Make one draw per statement: C++ does not fix
// the order in which arguments are evaluated.
#pragma once

#include <cstdint>

namespace lander {

/// SplitMix64's finaliser (Steele, Lea and Flood, 2014): every input bit affects every output bit.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

class Random {
public:
    /// Different streams of one seed are independent.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : counter_(scramble(scramble(seed) + stream)) {}

    std::uint64_t bits() { return scramble(counter_ += 0x9e3779b97f4a7c15U); }
    /// In [low, high).
    double uniform(double low, double high);
    /// In [0, count).
    int below(int count);
    double normal(double mean, double sigma);

private:
    std::uint64_t counter_;
};

}  // namespace lander
