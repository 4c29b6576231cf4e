// The window's options, from a page's address: ?scenario=t1&seed=7 is --scenario t1 --seed 7.
#pragma once

#include "app/platform/web/link.hpp"
#include "cli/commands/commands.hpp"

namespace lander {

/// An address comes from anyone, so it can start no program and name no file to write. Throws InputError.
void read_query(const Query& query, CommonOptions& common);

}  // namespace lander
