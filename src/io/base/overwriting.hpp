// What a command may write over. Never a file that it reads, and never one that the user did not name, unless that is
// plainly the program's own earlier output. A command claims its outputs before it does any work.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "lander/io/files.hpp"

namespace lander {

/// Remembers the files that this thread reads or claims while it lives. Without one, no file counts as either.
class FileWatch {
public:
    FileWatch();
    FileWatch(const FileWatch&) = delete;
    FileWatch& operator=(const FileWatch&) = delete;
    ~FileWatch();

    std::set<Path> inputs;
    std::set<Path> outputs;

private:
    FileWatch* outer_;
};

/// The readers in files.hpp call this themselves.
void note_input(const Path& path);

/// Throws an InputError against `where` if the file is an input, is another output, or is a folder.
void claim_output(const Path& path, const std::string& where);

/// Given a plain file that is not empty. What it reads does not count as an input.
using IsOurs = std::function<bool(const Path&)>;

/// True if nothing is there, or nothing that would be missed.
bool is_free_or_ours(const Path& path, const IsOurs& is_ours);

/// For a file whose name the program chose. It is refused too unless `is_free_or_ours`. `ours` is what it should have
/// been, as in "an earlier report".
void claim_implied_output(const Path& path, const std::string& where, std::string_view ours, const IsOurs& is_ours);

/// The test that most files need: that their first few lines hold this text.
IsOurs begins_with_mark(std::string mark);

/// By any path or link. Neither need exist.
bool is_same_file(const Path& one, const Path& other);

/// Where a chain of symbolic links ends, whether or not a file is there.
Path link_target(Path path);

/// A pipe, a device, or a name for an open descriptor, such as /dev/stdout. It can be written to, but not replaced.
bool is_stream(const Path& path);

}  // namespace lander
