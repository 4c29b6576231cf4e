#include "lander/io/user_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "io/base/suggestion.hpp"
#include "io/base/system.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

/// The rules say to ignore a path that is not absolute.
Path xdg_folder(const char* variable, const char* under_home, const char* windows_variable) {
    const auto absolute_in = [](const char* name) {
        const Path value = path_in_environment(name);
        return value.is_absolute() ? value : Path();
    };
    if (const Path given = absolute_in(variable); !given.empty()) return given / "lunar-lander";
    if (const Path usual = absolute_in(windows_variable); kIsWindows && !usual.empty()) return usual / "lunar-lander";
    const Path home = absolute_in("HOME");
    return home.empty() ? home : home / under_home / "lunar-lander";
}

[[noreturn]] void refuse_stored_value(const Setting& setting, const std::string& wanted) {
    throw InputError(setting.origin, one_line(setting.key) + " needs " + wanted);
}

}  // namespace

UserFolders UserFolders::from_environment() {
    return {xdg_folder("XDG_CONFIG_HOME", ".config", "APPDATA"),
            xdg_folder("XDG_DATA_HOME", ".local/share", "LOCALAPPDATA")};
}

std::vector<Path> files_in(const Path& folder, std::string_view extension) {
    std::vector<Path> paths;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == extension && entry.is_regular_file(ignored)) paths.push_back(entry.path());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

bool set_aside(const Path& path, const std::string& problem, const Warn& warn) {
    const Path aside = unused_path(path.parent_path(), path.filename().string(), {".damaged"});
    std::error_code error;
    std::filesystem::rename(path, aside, error);
    if (warn) {
        warn(problem + (error ? "; it cannot be set aside (" + error.message() + "), so changes are not saved"
                              : "; it is set aside as " + aside.filename().string()));
    }
    return !error;
}

VersionedFile::VersionedFile(Path path, std::int64_t format, Warn warn)
    : path_(std::move(path)), format_(format), warn_(std::move(warn)) {}

void VersionedFile::read(const std::function<void(const Settings&)>& parse) {
    std::error_code ignored;
    if (!is_writable() || !std::filesystem::exists(path_, ignored)) return;
    try {
        if (!std::filesystem::is_regular_file(path_, ignored)) {
            must_stay_ = true;
            if (warn_) warn_(path_.string() + ": not a plain file, so changes are not saved");
            return;
        }
        Settings settings = read_settings(path_);
        const Setting* format = find_setting(settings, "format");
        if (format == nullptr) throw InputError(path_.string(), "the format key is missing");
        const std::int64_t found = integer_in(*format, 1, 1'000'000);
        if (found > format_) {
            must_stay_ = true;
            if (warn_) {
                warn_(fmt::format("{}: format {} is from a later version; it is left alone, and changes are not saved",
                                  format->origin, found));
            }
            return;
        }
        std::erase_if(settings, [](const Setting& setting) { return setting.key == "format"; });
        format_read_ = found;
        parse(settings);
    } catch (const InputError& error) {
        must_stay_ = !set_aside(path_, error.what(), warn_);
    }
}

void VersionedFile::write(const Settings& settings) const {
    if (!is_writable()) return;
    try {
        write_file_atomically(path_, fmt::format("format = {}\n\n{}", format_, to_toml(settings)));
    } catch (const std::system_error& error) {
        if (warn_) warn_("cannot write " + path_.string() + ": " + error.code().message());
    }
}

bool flag_in(const Setting& setting) {
    if (const auto* flag = std::get_if<bool>(&setting.value)) return *flag;
    refuse_stored_value(setting, "true or false");
}

double real_number_in(const Setting& setting, double low, double high) {
    std::optional<double> number;
    if (const auto* whole = std::get_if<std::int64_t>(&setting.value)) number = static_cast<double>(*whole);
    if (const auto* real = std::get_if<double>(&setting.value)) number = *real;
    if (number && *number >= low && *number <= high) return *number;
    refuse_stored_value(setting, fmt::format("a number from {:g} to {:g}", low, high));
}

std::int64_t integer_in(const Setting& setting, std::int64_t low, std::int64_t high) {
    const auto* whole = std::get_if<std::int64_t>(&setting.value);
    if (whole != nullptr && *whole >= low && *whole <= high) return *whole;
    refuse_stored_value(setting, fmt::format("a whole number from {} to {}", low, high));
}

std::string text_in(const Setting& setting) {
    if (const auto* text = std::get_if<std::string>(&setting.value)) return *text;
    refuse_stored_value(setting, "text in quotes");
}

void refuse_unknown_key(const Setting& setting, const std::vector<std::string>& known) {
    throw InputError(setting.origin,
                     fmt::format("unknown key {}; {}", quote(setting.key), suggestion_for(setting.key, known)));
}

}  // namespace lander
