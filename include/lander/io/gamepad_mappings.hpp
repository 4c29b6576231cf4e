// Extra gamepad mappings, in SDL's format, as people download them or as Steam hands them over.
#pragma once

#include "lander/io/user_files.hpp"

namespace lander {

/// What stands for the + and the - of a field such as +leftx, which maps one half of an axis.
inline constexpr std::string_view kUpperHalfPrefix = "plus_";
inline constexpr std::string_view kLowerHalfPrefix = "minus_";

/// The well-formed lines of `text`, in the form that GLFW takes: with those prefixes, and no checksum in the GUID. The
/// first line that is not is reported, with a count of the others.
std::string usable_mappings(std::string_view text, const std::string& source, const Warn& warn);

/// Those of gamecontrollerdb.txt in the settings folder, then of SDL_GAMECONTROLLERCONFIG, which therefore wins.
std::string extra_gamepad_mappings(const UserFolders& folders, const Warn& warn);

}  // namespace lander
