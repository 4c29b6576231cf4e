// The files that are kept for the user between runs: where they live, and how they are kept safe.
#pragma once

#include "lander/io/input_error.hpp"
#include "lander/io/setting.hpp"

namespace lander {

inline constexpr std::int64_t kHighestScore = 1'000'000'000'000'000;

/// An empty path means that there is nowhere, and nothing is kept.
struct UserFolders {
    Path config;
    Path data;

    /// By the XDG base directory rules, or on Windows in the application data folders.
    static UserFolders from_environment();
    Path in_config(const Path& name) const { return config.empty() ? Path() : config / name; }
    Path in_data(const Path& name) const { return data.empty() ? Path() : data / name; }
};

/// The plain files with this extension, sorted; none if the folder cannot be read.
std::vector<Path> files_in(const Path& folder, std::string_view extension);

/// Renames a damaged file, and reports `problem` with where it went. Returns false if it is still in the way.
bool set_aside(const Path& path, const std::string& problem, const Warn& warn);

/// A TOML file with a format version. One that is damaged is set aside, and one from a later version is left alone.
class VersionedFile {
public:
    VersionedFile(Path path, std::int64_t format, Warn warn);

    /// Gives `parse` every key but `format`, if there is a file. It throws InputError to say that the file is damaged.
    void read(const std::function<void(const Settings&)>& parse);
    /// Atomically, unless the last read found a file that must stay. A failure is reported, and not thrown.
    void write(const Settings& settings) const;
    bool is_writable() const { return !path_.empty() && !must_stay_; }
    /// Of the file that was last given to `parse`.
    std::int64_t format_read() const { return format_read_; }

private:
    Path path_;
    std::int64_t format_;
    Warn warn_;
    bool must_stay_ = false;
    std::int64_t format_read_ = 0;
};

// Each throws an InputError that names the setting's line.
bool flag_in(const Setting& setting);
double real_number_in(const Setting& setting, double low, double high);
std::int64_t integer_in(const Setting& setting, std::int64_t low, std::int64_t high);
std::string text_in(const Setting& setting);
[[noreturn]] void refuse_unknown_key(const Setting& setting, const std::vector<std::string>& known);

}  // namespace lander
