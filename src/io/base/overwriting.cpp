#include "io/base/overwriting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

FileWatch*& current_watch() {
    thread_local FileWatch* watch = nullptr;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
    return watch;
}

bool holds_file(const std::set<Path>& paths, const Path& path) {
    return std::ranges::any_of(paths, [&](const Path& each) { return is_same_file(each, path); });
}

}  // namespace

FileWatch::FileWatch() : outer_(std::exchange(current_watch(), this)) {}

FileWatch::~FileWatch() {
    current_watch() = outer_;
}

void note_input(const Path& path) {
    if (FileWatch* watch = current_watch()) watch->inputs.insert(path);
}

void claim_output(const Path& path, const std::string& where) {
    const auto refuse = [&](std::string_view why) {
        throw InputError(where, fmt::format("{} {}; choose another name", path.string(), why));
    };
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) refuse("is a folder");
    FileWatch* watch = current_watch();
    if (watch == nullptr || std::filesystem::is_other(path, ignored)) return;
    if (holds_file(watch->inputs, path)) refuse("would be replaced, and this command reads it");
    if (holds_file(watch->outputs, path)) refuse("would be written twice by this command");
    watch->outputs.insert(path);
}

bool is_free_or_ours(const Path& path, const IsOurs& is_ours) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) return true;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    const FileWatch apart;
    try {
        return std::filesystem::is_empty(path, ignored) || is_ours(path);
    } catch (const InputError&) {
        return false;
    }
}

void claim_implied_output(const Path& path, const std::string& where, std::string_view ours, const IsOurs& is_ours) {
    claim_output(path, where);
    if (is_free_or_ours(path, is_ours)) return;
    throw InputError(where, fmt::format("{} would be replaced, and it is not {}; move it, or choose another name",
                                        path.string(), ours));
}

IsOurs begins_with_mark(std::string mark) {
    return [mark = std::move(mark)](const Path& path) {
        constexpr std::size_t kFirstLines_bytes = 512;
        return TextDecoder().decode(read_head(path, kFirstLines_bytes)).find(mark) != std::string::npos;
    };
}

bool is_same_file(const Path& one, const Path& other) {
    std::error_code ignored;
    if (std::filesystem::equivalent(one, other, ignored)) return true;
    // That misses a file that is yet to be made, or that is reached through a folder that is.
    const auto resolved = [&](const Path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(link_target(path), ignored), ignored);
    };
    const Path first = resolved(one);
    const Path second = resolved(other);
    return !first.empty() && (first == second || std::filesystem::equivalent(first, second, ignored));
}

Path link_target(Path path) {
    constexpr int kMostLinks = 40;  // as the system allows; more is a loop
    std::error_code ignored;
    for (int links = 0; links < kMostLinks && std::filesystem::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / std::filesystem::read_symlink(path, ignored);
    }
    return path;
}

bool is_stream(const Path& path) {
    std::error_code ignored;
    const std::string& name = path.string();
    return std::filesystem::is_other(path, ignored) || name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
           name.starts_with("/proc/");
}

}  // namespace lander
