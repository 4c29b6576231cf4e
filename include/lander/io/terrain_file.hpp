// The .ter format, and the course game's .moon; docs/formats.md describes them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lander/io/files.hpp"
#include "lander/sim/terrain.hpp"

namespace lander {

inline constexpr int kMostTerrainPoints = 4'000'000;

/// A number from the header, with its "file:line".
struct HeaderValue {
    double value = 0;
    std::string origin;
};

struct TerrainFile {
    Terrain terrain;
    std::string name{};
    std::optional<HeaderValue> start_x_m{};
    std::optional<HeaderValue> gravity_mps2{};
    std::optional<HeaderValue> radius_m{};
    Path scenery{};  ///< Empty if it names none.
    std::vector<std::string> warnings{};
};

/// Both throw InputError. `source` names the text in messages, and is a .moon map if it ends so.
TerrainFile parse_terrain(std::string_view text, const std::string& source);
TerrainFile read_terrain(const Path& path);

/// What to write above the points. Whatever is empty is left out.
struct TerrainHeader {
    std::string comment;
    std::string name;
    std::optional<double> start_x_m;
    std::optional<double> radius_m;
    std::string scenery;
};

/// As a .ter file.
std::string to_text(const Terrain& terrain, const TerrainHeader& header = {});

}  // namespace lander
