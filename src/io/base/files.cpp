#include "lander/io/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>

#include "io/base/overwriting.hpp"
#include "io/base/system.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

bool is_file(const Path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
}

void for_each_block(const Path& path, const std::function<void(std::string_view)>& visit,
                    std::size_t most_bytes = SIZE_MAX) {
    const auto failure = [&] {
        return InputError(path.string(), "cannot read it: " + std::generic_category().message(errno));
    };
    const File file(open_c_file(path, "rb"));
    if (!file) throw failure();
    note_input(path);
    std::array<char, 1U << 16U> block{};
    while (const std::size_t count = std::fread(block.data(), 1, std::min(block.size(), most_bytes), file.get())) {
        most_bytes -= count;
        visit({block.data(), count});
    }
    if (std::ferror(file.get()) != 0) throw failure();
}

/// False, with the cause in errno, if it could not.
bool write_and_close(File file, const std::function<std::string_view()>& next_piece) {
    if (!file) return false;
    for (std::string_view piece = next_piece(); !piece.empty(); piece = next_piece()) {
        if (std::fwrite(piece.data(), 1, piece.size(), file.get()) != piece.size()) return false;
    }
    return std::fclose(file.release()) == 0;
}

/// On Windows, a virus scanner may hold either file for a moment.
std::error_code replace_file(const Path& target, const Path& draft) {
    std::error_code error;
    for (int tries_left = kIsWindows ? 20 : 1;;) {
        fs::rename(draft, target, error);
        if (!error || --tries_left == 0) return error;
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
}

}  // namespace

std::vector<std::string> shipped_names(const ShippedKind& kind) {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(data_folder() / kind.folder, ignored)) {
        if (entry.path().extension() == kind.extension) names.push_back(entry.path().stem().string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

Path find_file(const ShippedKind& kind, const std::string& name, const Path& folder, const std::string& where) {
    const Path shipped = data_folder() / kind.folder;
    const std::string lower = Path(name).has_parent_path() ? name : lower_case(name);
    for (const Path& path :
         {folder / name, shipped / name, shipped / lower, shipped / (lower + std::string(kind.extension))}) {
        if (is_file(path)) return path;
    }
    throw InputError(where, fmt::format("no {} file '{}'; the shipped ones are {}", kind.noun, (folder / name).string(),
                                        joined(shipped_names(kind), ", ")));
}

std::optional<Path> find_ignoring_case(const Path& path) {
    if (is_file(path)) return path;
    const std::string wanted = lower_case(path.filename().string());
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", ignored)) {
        const Path name = entry.path().filename();
        if (lower_case(name.string()) == wanted && is_file(entry.path())) return path.parent_path() / name;
    }
    return std::nullopt;
}

std::string read_head(const Path& path, std::size_t most_bytes) {
    std::string bytes;
    for_each_block(
        path, [&](std::string_view block) { bytes += block; }, most_bytes);
    return bytes;
}

std::string read_text_file(const Path& path, std::size_t most_mebibytes) {
    const std::size_t most_bytes = most_mebibytes << 20U;
    std::error_code is_a_stream;
    const bool is_too_large = fs::file_size(path, is_a_stream) > most_bytes && !is_a_stream;
    const std::string bytes = is_too_large ? "" : read_head(path, most_bytes + 1);
    if (is_too_large || bytes.size() > most_bytes) {
        throw InputError(path.string(), fmt::format("larger than the limit of {} MiB", most_mebibytes));
    }
    return TextDecoder().decode(bytes);
}

void for_each_line(const Path& path, const std::function<void(std::string_view, bool)>& visit) {
    constexpr std::size_t kLongestLine_bytes = 1U << 20U;
    TextDecoder decoder;
    std::string text;
    for_each_block(path, [&](std::string_view block) {
        text += decoder.decode(block);
        std::size_t start = 0;
        for (std::size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', start)) {
            visit(std::string_view(text).substr(start, end - start), true);
            start = end + 1;
        }
        text.erase(0, start);
        if (text.size() > kLongestLine_bytes) {
            throw InputError(path.string(), "a line is longer than the limit of 1 MiB");
        }
    });
    if (!text.empty()) visit(text, false);
}

void write_file_atomically(const Path& path, std::string_view contents) {
    write_pieces_atomically(path, [&] { return std::exchange(contents, {}); });
}

void write_pieces_atomically(const Path& path, const std::function<std::string_view()>& next_piece) {
    const auto failure = [&](const std::error_code& cause) {
        return std::system_error(cause, "cannot write " + path.string());
    };
    const auto last_error = [] { return std::error_code(errno, std::generic_category()); };
    if (is_stream(path)) {
        if (!write_and_close(File(open_c_file(path, "wb")), next_piece)) throw failure(last_error());
        return;
    }
    std::error_code error;
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
    if (error) throw failure(error);
    const Path target = link_target(path);
    if (fs::is_symlink(target, error)) throw failure(std::make_error_code(std::errc::too_many_symbolic_link_levels));
    const Path draft =
        unused_path(target.parent_path(), fmt::format("{}.{}", target.filename().string(), process_id()), {".tmp"});
    File file(open_c_file(draft, "wbx"));
    if (!file) throw failure(last_error());
    if (const fs::file_status old = fs::status(target, error); fs::is_regular_file(old)) {
        fs::permissions(draft, old.permissions(), error);
    }
    error = write_and_close(std::move(file), next_piece) ? std::error_code() : last_error();
    if (!error) error = replace_file(target, draft);
    if (!error) return;
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw failure(error);
}

Path unused_path(const Path& folder, const std::string& stem, const std::vector<std::string>& extensions) {
    for (int copy = 1;; ++copy) {
        const std::string name = copy == 1 ? stem : fmt::format("{}-{}", stem, copy);
        const auto is_taken = [&](const std::string& extension) {
            std::error_code ignored;
            return fs::exists(fs::symlink_status(folder / (name + extension), ignored));
        };
        if (std::none_of(extensions.begin(), extensions.end(), is_taken)) return folder / (name + extensions.front());
    }
}

}  // namespace lander
