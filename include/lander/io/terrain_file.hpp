// The .ter format; docs/formats.md describes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lander/io/files.hpp"
#include "lander/sim/terrain.hpp"

namespace lander {

/// A number from the header, with its "file:line".
struct HeaderValue {
    double value = 0;
    std::string origin;
};

struct TerrainFile {
    Terrain terrain;
    std::string name;
    std::optional<HeaderValue> start_x_m;
    std::optional<HeaderValue> gravity_mps2;
};

/// Both throw InputError. `source` names the text in messages.
TerrainFile parse_terrain(std::string_view text, const std::string& source);
TerrainFile read_terrain(const Path& path);

/// As a .ter file.
std::string to_text(const Terrain& terrain);

}  // namespace lander
