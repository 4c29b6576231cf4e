#include "height_maps/formats/sample_type.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace lander {

double SampleType::from_bits(std::uint64_t bits) const {
    if (kind == Kind::Real) {
        return bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
    }
    if (kind == Kind::Unsigned) return static_cast<double>(bits);
    switch (bytes) {
        case 1: return static_cast<std::int8_t>(bits);
        case 2: return static_cast<std::int16_t>(bits);
        case 4: return static_cast<std::int32_t>(bits);
        default: return static_cast<double>(static_cast<std::int64_t>(bits));
    }
}

void SampleType::decode(const char* data, std::size_t stride, std::span<double> samples) const {
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const char* sample = data + i * stride * bytes;
        std::uint64_t bits = 0;
        for (std::size_t byte = 0; byte < bytes; ++byte) {
            bits = bits << 8U | static_cast<unsigned char>(sample[is_big_endian ? byte : bytes - 1 - byte]);
        }
        samples[i] = from_bits(bits);
    }
}

double SampleType::as_stored(double value) const {
    const bool is_single = kind == Kind::Real && bytes == 4 && std::abs(value) <= std::numeric_limits<float>::max();
    return is_single ? static_cast<float>(value) : value;
}

}  // namespace lander
