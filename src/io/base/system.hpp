// The calls to the operating system that the standard library lacks. child_process.hpp has the rest.
#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "lander/io/descriptor.hpp"
#include "lander/io/files.hpp"

namespace lander {

/// Empty if the system will not say.
Path running_program_path();
int process_id();
/// Those that this program may use, which under a scheduler are fewer than the machine has.
int usable_cores();
bool is_standard_error_a_terminal();

/// From now on Ctrl-C and SIGTERM only set a flag, so that a flight can close its log.
void catch_interrupts();
bool interrupted();

/// ISO 8601 in UTC, to the second.
std::string iso_time(std::time_t time);
std::optional<std::time_t> last_written_time(const Path& path);
bool can_write_in(const Path& folder);

enum class OpenFor { LockingFolder, Locking, Writing, Appending };

/// Sets `failure`, and gives a descriptor that is not open, if it cannot.
Descriptor open_path(const Path& path, OpenFor purpose, std::error_code& failure);

/// False only if another program holds the lock. A network file system may have no locks, which is no reason to stop. A
/// lock lasts as long as its descriptor.
bool try_lock(const Descriptor& file);
void wait_for_lock(const Descriptor& file);

/// Gives how many bytes were written: all of them, unless it sets `failure`.
std::size_t write_all(const Descriptor& file, std::string_view bytes, std::error_code& failure);
/// Does nothing to a pipe or a device.
void cut_file_to(const Descriptor& file, std::size_t bytes);

}  // namespace lander
