#include "lander/io/scenery_file.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "io/base/overwriting.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/terrain_row.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::string_view kSceneryMagic = "lander-scenery";
constexpr int kSceneryFormat = 1;
constexpr std::size_t kLongestScenerySide = 4097;
constexpr std::size_t kLongestSceneryHeader_bytes = 256;
constexpr double kLargestSceneryLength_m = 1e8;

/// The simulation knows no files, so where a map came from travels in its pointer's deleter.
struct SceneryOwner {
    SceneryOrigin origin;

    void operator()(const SceneryMap* scenery) const { delete scenery; }
};

SceneryMap scenery_header(std::string_view line, const std::string& source) {
    const std::vector<std::string_view> words = split(line, ' ');
    if (words.size() < 2 || words[0] != kSceneryMagic) throw InputError(source, "not a scenery file");
    if (parse_number(words[1]) != kSceneryFormat) {
        throw InputError(source,
                         fmt::format("it has format {}, and this version reads {}", quote(words[1]), kSceneryFormat));
    }
    const auto number = [&](std::size_t place, double low, double high) {
        const std::optional<double> value = words.size() == 8 ? parse_number(words[place]) : std::nullopt;
        if (!value || !(*value >= low && *value <= high)) throw InputError(source, "its header is damaged");
        return *value;
    };
    SceneryMap scenery;
    scenery.columns = static_cast<int>(number(2, 2, kLongestScenerySide));
    scenery.rows = static_cast<int>(number(3, 2, kLongestScenerySide));
    scenery.first_x_m = number(4, -kLargestSceneryLength_m, kLargestSceneryLength_m);
    scenery.first_z_m = number(5, -kLargestSceneryLength_m, kLargestSceneryLength_m);
    scenery.spacing_m = number(6, 1e-4, kLargestSceneryLength_m);
    scenery.is_global = number(7, 0, 1) != 0;
    return scenery;
}

std::string scenery_name_for(const Path& terrain_path) {
    return header_text(terrain_path.stem().string() + ".scenery");
}

}  // namespace

std::shared_ptr<const SceneryMap> read_scenery(const Path& path) {
    if (std::error_code ignored; std::filesystem::is_other(path, ignored))
        throw InputError(path.string(), "not a plain file");
    const std::string head = read_head(path, kLongestSceneryHeader_bytes);
    const std::string_view line = std::string_view(head).substr(0, head.find('\n'));
    SceneryMap scenery = scenery_header(line, path.string());
    const std::size_t size = line.size() + 1 + 4 * static_cast<std::size_t>(scenery.columns * scenery.rows);
    const std::string bytes = read_head(path, size + 1);
    if (bytes.size() != size) throw InputError(path.string(), "its size is not the one that its header gives");
    scenery.heights_m.reserve(size / 4);
    for (std::size_t at = line.size() + 1; at < size; at += 4) {
        std::uint32_t bits = 0;
        for (std::size_t byte = 4; byte-- > 0;) bits = bits << 8U | static_cast<unsigned char>(bytes[at + byte]);
        scenery.heights_m.push_back(std::bit_cast<float>(bits));
        if (!(std::abs(scenery.heights_m.back()) <= kLargestSceneryLength_m)) {
            throw InputError(path.string(), "a height is not finite, or is past 1e8 m");
        }
    }
    SceneryOwner owner{{std::filesystem::absolute(path).lexically_normal(), fmt::format("{:016x}", text_hash(bytes))}};
    return {new SceneryMap(std::move(scenery)), std::move(owner)};
}

std::string write_scenery_beside(const Path& terrain_path, const SceneryMap& scenery) {
    std::string bytes =
        fmt::format("{} {} {} {} {} {} {} {:d}\n", kSceneryMagic, kSceneryFormat, scenery.columns, scenery.rows,
                    scenery.first_x_m, scenery.first_z_m, scenery.spacing_m, scenery.is_global);
    for (const float height_m : scenery.heights_m) {
        for (const unsigned shift : {0U, 8U, 16U, 24U})
            bytes += static_cast<char>(std::bit_cast<std::uint32_t>(height_m) >> shift);
    }
    std::string name = scenery_name_for(terrain_path);
    write_file_atomically(terrain_path.parent_path() / name, bytes);
    return name;
}

void claim_scenery_beside(const Path& terrain_path, const std::string& where) {
    const Path path = terrain_path.parent_path() / scenery_name_for(terrain_path);
    claim_implied_output(path, where, "the scenery of " + terrain_path.filename().string(), [&](const Path& scenery) {
        const Path namesake = link_target(scenery).replace_extension(kTerrains.extension);
        return begins_with_mark(std::string(kSceneryMagic))(scenery) &&
               (!std::filesystem::exists(namesake) || is_same_file(namesake, terrain_path));
    });
}

const SceneryOrigin* origin_of(const std::shared_ptr<const SceneryMap>& scenery) {
    const auto* owner = std::get_deleter<SceneryOwner>(scenery);
    return owner != nullptr ? &owner->origin : nullptr;
}

}  // namespace lander
