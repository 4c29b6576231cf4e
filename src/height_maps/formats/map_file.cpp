#include "height_maps/formats/map_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

bool starts_as_label(std::string_view head) {
    const std::string text = lower_case(TextDecoder().decode(head));
    return text.find("pds_version_id") != std::string::npos || text.find("^image") != std::string::npos;
}

std::unique_ptr<MapFile> open_by_contents(const Path& path, std::optional<int> band) {
    using namespace std::string_view_literals;
    if (std::error_code ignored; std::filesystem::is_other(path, ignored)) {
        throw InputError(path.string(), "a height map must be a plain file, not a pipe or a device");
    }
    const std::string head = read_head(path, 4096);
    for (const std::string_view magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (head.starts_with(magic)) return open_geotiff(path, band);
    }
    if (head.starts_with("\x89PNG")) return open_png(path);
    if (starts_as_label(head) || lower_case(path.extension().string()) == ".lbl") {
        return open_pds(path, band.value_or(0));
    }
    if (lower_case(path.extension().string()) != ".img") {
        throw InputError(path.string(), "not a GeoTIFF, a PNG, or a PDS3 .IMG or its label");
    }
    for (const Path& name : {Path(path).replace_extension(".LBL"), Path(path).concat(".LBL")}) {
        if (const std::optional<Path> label = find_ignoring_case(name)) return open_pds(*label, band.value_or(0));
    }
    throw InputError(path.string(),
                     fmt::format("it has no PDS3 label; put {}.LBL beside it", one_line(path.stem().string())));
}

}  // namespace

std::unique_ptr<MapFile> open_map(const Path& path, std::optional<int> band) {
    std::unique_ptr<MapFile> file = open_by_contents(path, band);
    if (band.value_or(0) >= file->header.bands) {
        throw InputError("--band", fmt::format("{} has only {}", path.string(), file->header.bands));
    }
    return file;
}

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

std::optional<double> metres_in(std::string_view unit) {
    std::string name = lower_case(trimmed(unit.substr(0, unit.find('/'))));
    if (name.ends_with('s')) name.pop_back();
    if (name == "m" || name == "meter" || name == "metre") return 1;
    if (name == "km" || name == "kilometer" || name == "kilometre") return 1000;
    if (name == "cm" || name == "centimeter" || name == "centimetre") return 0.01;
    if (name == "ft" || name == "foot" || name == "feet") return 0.3048;
    return std::nullopt;
}

}  // namespace lander
