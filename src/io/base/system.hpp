// The calls to the operating system that the standard library lacks. child_process.hpp has the rest. Both are
// written once in posix/ and once in windows/.
#pragma once

#include <cstdio>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "lander/io/descriptor.hpp"
#include "lander/io/files.hpp"

namespace lander {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool kHasThreads = false;
#else
inline constexpr bool kHasThreads = true;
#endif

/// Empty if the system will not say.
Path running_program_path();
/// Empty if it is not set.
Path path_in_environment(const char* variable);
int process_id();
/// Those that this program may use, which under a scheduler are fewer than the machine has.
int usable_cores();
bool is_standard_error_a_terminal();

/// From now on Ctrl-C and SIGTERM only set a flag, so that a flight can close its log.
void catch_interrupts();
void note_interrupt(int signal);
bool interrupted();

/// ISO 8601 in UTC, to the second.
std::string iso_time(std::time_t time);
std::optional<std::time_t> last_written_time(const Path& path);
bool can_write_in(const Path& folder);

/// std::fopen, for a path in any alphabet.
std::FILE* open_c_file(const Path& path, const char* mode);

enum class OpenFor { LockingFolder, Locking, Writing, Appending };

/// Sets `failure`, and gives a descriptor that is not open, if it cannot.
Descriptor open_path(const Path& path, OpenFor purpose, std::error_code& failure);

/// False only if another program holds the lock. A network file system may have no locks, which is no reason to stop. A
/// lock lasts as long as its descriptor.
bool try_lock(const Descriptor& file);
void wait_for_lock(const Descriptor& file);

/// Gives how many bytes were written, or -1 with the cause in errno.
std::ptrdiff_t write_some(const Descriptor& file, std::string_view bytes);
/// Gives how many bytes were written: all of them, unless it sets `failure`.
std::size_t write_all(const Descriptor& file, std::string_view bytes, std::error_code& failure);
/// Does nothing to a pipe or a device.
void cut_file_to(const Descriptor& file, std::size_t bytes);

}  // namespace lander
