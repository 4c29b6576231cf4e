#include "io/campaign/pilot_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "io/base/overwriting.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kInterpreters{
    {{".py", "python3 -B"}, {".js", "node"}, {".mjs", "node"}, {".sh", "sh"}}};
constexpr std::array<std::string_view, 9> kDocumentEndings{".md",  ".txt", ".pdf",  ".html", ".csv",
                                                           ".ter", ".png", ".json", ".toml"};
constexpr int kDeepestEntrant = 4;  // folders, which also ends a loop of links

bool is_folder(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

/// Sorted, and without what is hidden, left by a tool, or only a document.
std::vector<Path> entries_of(const Path& folder, std::error_code& failure,
                             std::vector<std::string>* documents = nullptr) {
    std::vector<Path> entries;
    for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        const std::string name = entry->path().filename().string();
        const bool is_document =
            std::ranges::count(kDocumentEndings, lower_case(entry->path().extension().string())) > 0;
        if (name.starts_with('.') || name.starts_with("__") || name.ends_with('~')) continue;
        if (!is_document || is_folder(*entry)) {
            entries.push_back(entry->path());
        } else if (documents != nullptr) {
            documents->push_back(printable(name));
        }
    }
    std::ranges::sort(entries);
    return entries;
}

/// Empty for what is not a plain file, or cannot be read.
std::string head_of(const Path& path, std::size_t most_bytes) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return {};
    try {
        return read_head(path, most_bytes);
    } catch (const InputError&) {
        return {};
    }
}

/// What goes before the file in its command: empty for a program, and none if it cannot be run.
std::optional<std::string> launcher_of(const Path& file, const std::string& interpreter) {
    if (is_folder(file)) return std::nullopt;
    if (!interpreter.empty()) return interpreter + " ";
    for (const auto& [ending, command] : kInterpreters) {
        if (lower_case(file.extension().string()) == ending) return std::string(command) + " ";
    }
    const std::string head = head_of(file, 4);
    return head.starts_with("#!") || head == "\177ELF" ? std::optional<std::string>("") : std::nullopt;
}

/// So that the shell takes it for a path, and never for an option or the name of a command.
std::string path_word(const Path& path) {
    const Path plain = path.lexically_normal();
    return shell_word((plain.is_absolute() || *plain.begin() == ".." ? plain : "." / plain).string());
}

std::string checksum_of_files(const std::vector<Path>& files) {
    constexpr std::size_t kMostChecked_bytes = 1U << 24U;
    std::string sums;
    for (const Path& file : files) sums += checksum_of(head_of(file, kMostChecked_bytes));
    return checksum_of(sums);
}

void take_file(Entrant& entrant, const Path& file, const std::string& interpreter) {
    const std::optional<std::string> launcher = launcher_of(file, interpreter);
    if (!launcher) {
        entrant.fault = "it is not a .py, .js or .sh file, nor a program";
        return;
    }
    // Python would look for modules beside the file, so that one student's json.py would break every other's pilot.
    const char* isolation = launcher->find("python") != std::string::npos ? "PYTHONSAFEPATH=1 " : "";
    entrant.pilot.command = isolation + *launcher + path_word(file);
    entrant.pilot.checksum = checksum_of_files({file});
}

/// Its program is the one named pilot or main, or else the only one. An unpacked archive may add a folder round that.
void take_folder(Entrant& entrant, Path folder, const std::string& interpreter) {
    std::vector<Path> programs;
    for (int depth = 0; depth < kDeepestEntrant; ++depth) {
        std::error_code ignored;
        const std::vector<Path> entries = entries_of(folder, ignored);
        std::ranges::copy_if(entries, std::back_inserter(programs),
                             [&](const Path& entry) { return launcher_of(entry, interpreter).has_value(); });
        if (entries.size() != 1 || !is_folder(entries[0])) break;
        folder = entries[0];
    }
    auto chosen = programs.size() == 1 ? programs.begin() : programs.end();
    for (const char* stem : {"main", "pilot"}) {
        const auto named =
            std::ranges::find(programs, stem, [](const Path& file) { return lower_case(file.stem().string()); });
        if (named != programs.end()) chosen = named;
    }
    if (chosen == programs.end()) {
        entrant.fault = programs.empty() ? "its folder has no .py, .js or .sh file, nor a program"
                                         : "its folder has several programs, and none is named pilot or main";
        return;
    }
    entrant.pilot.command = fmt::format("cd {} && {}{}", path_word(folder),
                                        launcher_of(*chosen, interpreter).value_or(""), path_word(chosen->filename()));
    entrant.pilot.checksum = checksum_of_files(programs);
}

bool holds(const Path& folder, const Path& path) {
    for (Path part = std::filesystem::absolute(path); part.has_relative_path(); part = part.parent_path()) {
        if (is_same_file(folder, part)) return true;
    }
    return false;
}

}  // namespace

std::vector<Entrant> entrants_in(const Path& folder, const std::string& interpreter, const Path& output,
                                 const Warn& warn) {
    std::error_code failure;
    std::vector<std::string> documents;
    std::vector<Path> entries = entries_of(folder, failure, &documents);
    if (failure) throw InputError(folder.string(), "cannot read it as a folder: " + failure.message());
    if (is_same_file(folder, output)) throw InputError("-o", "it is the pilots' own folder; choose another");
    std::erase_if(entries, [&](const Path& entry) { return holds(entry, output); });
    const auto name_of = [](const Path& entry) {
        return (is_folder(entry) ? entry.filename() : entry.stem()).string();
    };
    std::map<std::string, int> namesakes;
    for (const Path& entry : entries) ++namesakes[name_of(entry)];
    std::vector<Entrant> entrants;
    for (const Path& entry : entries) {
        const std::string name = namesakes[name_of(entry)] > 1 ? entry.filename().string() : name_of(entry);
        Entrant& entrant = entrants.emplace_back(Entrant{printable(name), entry.filename(), {"external"}});
        is_folder(entry) ? take_folder(entrant, entry, interpreter) : take_file(entrant, entry, interpreter);
    }
    if (std::ranges::all_of(entrants, [](const Entrant& entrant) { return entrant.pilot.command.empty(); })) {
        throw InputError(folder.string(),
                         "it holds no pilot: no .py, .js or .sh file, nor a program; --with names another interpreter");
    }
    std::ranges::sort(documents);
    if (!documents.empty()) warn(folder.string() + ": passed over as documents: " + joined(documents, ", "));
    return entrants;
}

}  // namespace lander
