// The .scenery format: real heights beside a terrain. docs/formats.md describes it.
#pragma once

#include <memory>
#include <string>

#include "lander/io/files.hpp"
#include "lander/sim/scenery_map.hpp"

namespace lander {

/// Throws InputError.
std::shared_ptr<const SceneryMap> read_scenery(const Path& path);

/// Returns the file's name, for the terrain's header. Throws std::system_error.
std::string write_scenery_beside(const Path& terrain_path, const SceneryMap& scenery);
/// Throws an InputError against `where` if that would replace anything but this terrain's earlier scenery.
void claim_scenery_beside(const Path& terrain_path, const std::string& where);

struct SceneryOrigin {
    Path path;  ///< Absolute.
    std::string checksum;
};

/// Null unless read_scenery made it.
const SceneryOrigin* origin_of(const std::shared_ptr<const SceneryMap>& scenery);

}  // namespace lander
