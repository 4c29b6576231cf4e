// Where the shipped files are, and where flights are logged.
#include "io/base/system.hpp"
#include "lander/io/files.hpp"
#include "lander/io/user_files.hpp"

/// Weak, because the installed CMake package links a definition that knows where it was installed.
extern "C" [[gnu::weak]] const char* lander_packaged_data_folder() {
    return LANDER_SOURCE_FOLDER;
}

namespace lander {
namespace {

bool holds_shipped_files(const Path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(folder / kVehicles.folder / "classic.toml", ignored);
}

Path& preferred_folder() {
    static Path folder;
    return folder;
}

}  // namespace

void prefer_data_folder(const Path& folder) {
    preferred_folder() = folder;
}

Path data_folder() {
    if (Path given = path_in_environment("LANDER_DATA"); !given.empty()) {
        if (!holds_shipped_files(given)) throw InputError("LANDER_DATA", "it has no assets/vehicles/classic.toml");
        return given;
    }
    if (!preferred_folder().empty() && holds_shipped_files(preferred_folder())) return preferred_folder();
    const Path installed = (running_program_path().parent_path() / LANDER_DATA_FROM_PROGRAM).lexically_normal();
    for (const Path& folder : {installed, Path(lander_packaged_data_folder()), Path(LANDER_INSTALLED_DATA)}) {
        if (holds_shipped_files(folder)) return folder;
    }
    throw InputError(installed.string(),
                     "the shipped files are missing; install again, or set LANDER_DATA to their folder");
}

Path telemetry_folder() {
    const Path here = "telemetry";
    std::error_code ignored;
    const bool can_write = std::filesystem::is_directory(here, ignored)
                               ? can_write_in(here)
                               : !std::filesystem::exists(here, ignored) && can_write_in(".");
    const Path own = UserFolders::from_environment().in_data(here);
    return can_write || own.empty() ? here : own;
}

}  // namespace lander
