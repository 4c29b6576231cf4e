#include "io/base/system.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <thread>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace lander {
namespace {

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

Descriptor::~Descriptor() {
    if (is_open()) close(number_);
}

Path running_program_path() {
    std::error_code ignored;
#ifdef __APPLE__
    std::string path(PATH_MAX, 0);
    std::uint32_t room = PATH_MAX;
    return _NSGetExecutablePath(path.data(), &room) == 0 ? std::filesystem::canonical(path.c_str(), ignored) : Path();
#else
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

Path path_in_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : Path();
}

int process_id() {
    return getpid();
}

int usable_cores() {
#ifdef __linux__
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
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

std::optional<std::time_t> last_written_time(const Path& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? std::optional(status.st_mtime) : std::nullopt;
}

bool can_write_in(const Path& folder) {
    return access(folder.c_str(), W_OK | X_OK) == 0;
}

std::FILE* open_c_file(const Path& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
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

std::ptrdiff_t write_some(const Descriptor& file, std::string_view bytes) {
    return write(file.number(), bytes.data(), bytes.size());
}

void cut_file_to(const Descriptor& file, std::size_t bytes) {
    [[maybe_unused]] const int ignored = ftruncate(file.number(), static_cast<off_t>(bytes));
}

}  // namespace lander
