// lander terrain import, generate and show.
#pragma once

#include "cli/commands/commands.hpp"

namespace lander {

CommandAction define_terrain_import(Options& options, CommonOptions& common);
CommandAction define_terrain_generate(Options& options, CommonOptions& common);
CommandAction define_terrain_show(Options& options, CommonOptions& common);

}  // namespace lander
