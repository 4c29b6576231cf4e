// How a height map stores one number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace lander {

struct SampleType {
    enum class Kind { Unsigned, Signed, Real };
    Kind kind = Kind::Unsigned;
    std::size_t bytes = 2;
    bool is_big_endian = false;

    bool is_readable() const { return bytes == 4 || bytes == 8 || (kind != Kind::Real && (bytes == 1 || bytes == 2)); }
    double from_bits(std::uint64_t bits) const;
    /// Fills `samples` from every `stride`th sample of `data`.
    void decode(const char* data, std::size_t stride, std::span<double> samples) const;
    /// What a number printed in a header would be once stored, so that the two compare equal.
    double as_stored(double value) const;
};

}  // namespace lander
