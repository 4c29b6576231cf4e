#include "io/base/system.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

namespace lander {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else
std::atomic<bool> interrupt_seen = false;

void note_interrupt(int /*signal*/) {
    interrupt_seen = true;
}

int open_flags(OpenFor purpose) {
    switch (purpose) {
        case OpenFor::LockingFolder: return O_RDONLY | O_DIRECTORY;
        case OpenFor::Locking: return O_RDONLY;
        case OpenFor::Writing: return O_WRONLY | O_CREAT;
        case OpenFor::Appending: return O_WRONLY | O_APPEND;
    }
    return O_RDONLY;
}

}  // namespace

Path running_program_path() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

int process_id() {
    return getpid();
}

int usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

bool is_standard_error_a_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const bool was_ignored = std::signal(signal, note_interrupt) == SIG_IGN;
        if (was_ignored && signal == SIGHUP) std::signal(signal, SIG_IGN);  // as nohup asked
    }
    // A closed pipe or a file-size limit should fail the write, and not end the flight.
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

bool interrupted() {
    return interrupt_seen;
}

std::string iso_time(std::time_t time) {
    std::tm parts{};
    gmtime_r(&time, &parts);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

std::optional<std::time_t> last_written_time(const Path& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? std::optional(status.st_mtime) : std::nullopt;
}

bool can_write_in(const Path& folder) {
    return access(folder.c_str(), W_OK | X_OK) == 0;
}

Descriptor open_path(const Path& path, OpenFor purpose, std::error_code& failure) {
    constexpr mode_t kReadAndWriteForAll = 0666;  // less the user's umask
    Descriptor file(open(path.c_str(), open_flags(purpose) | O_CLOEXEC, kReadAndWriteForAll));
    failure.assign(file.is_open() ? 0 : errno, std::generic_category());
    return file;
}

bool try_lock(const Descriptor& file) {
    return flock(file.number(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void wait_for_lock(const Descriptor& file) {
    flock(file.number(), LOCK_EX);
}

std::size_t write_all(const Descriptor& file, std::string_view bytes, std::error_code& failure) {
    failure.clear();
    std::size_t done = 0;
    while (done < bytes.size() && !failure) {
        const ssize_t count = write(file.number(), bytes.data() + done, bytes.size() - done);
        if (count >= 0) {
            done += static_cast<std::size_t>(count);
        } else if (errno != EINTR) {
            failure.assign(errno, std::generic_category());
        }
    }
    return done;
}

void cut_file_to(const Descriptor& file, std::size_t bytes) {
    [[maybe_unused]] const int ignored = ftruncate(file.number(), static_cast<off_t>(bytes));
}

}  // namespace lander
