#include "io/base/system.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <thread>

#include "io/base/windows/windows.hpp"

namespace lander {
namespace {

HANDLE handle_of(const Descriptor& file) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as a number
    return file.is_open() ? reinterpret_cast<HANDLE>(_get_osfhandle(file.number())) : INVALID_HANDLE_VALUE;
}

/// Others may read, write and rename it meanwhile, as on other systems.
WindowsHandle open_shared(const Path& path, DWORD access, DWORD creation, DWORD flags = FILE_ATTRIBUTE_NORMAL) {
    constexpr DWORD kShared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return owned_handle(CreateFileW(path.c_str(), access, kShared, nullptr, creation, flags, nullptr));
}

/// Windows cannot lock a folder, so an empty temporary file that is named after it stands in.
WindowsHandle open_stand_in_for(const Path& folder) {
    const WindowsHandle opened = open_shared(folder / "", 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    BY_HANDLE_FILE_INFORMATION identity{};
    if (!opened || !GetFileInformationByHandle(opened.get(), &identity)) return nullptr;
    std::error_code ignored;
    const std::string name = fmt::format("lunar-lander-{:x}-{:x}-{:x}.lock", identity.dwVolumeSerialNumber,
                                         identity.nFileIndexHigh, identity.nFileIndexLow);
    return open_shared(std::filesystem::temp_directory_path(ignored) / name, GENERIC_READ, OPEN_ALWAYS);
}

WindowsHandle open_handle(const Path& path, OpenFor purpose) {
    switch (purpose) {
        case OpenFor::LockingFolder: return open_stand_in_for(path);
        case OpenFor::Locking: return open_shared(path, GENERIC_READ, OPEN_EXISTING);
        case OpenFor::Writing: return open_shared(path, GENERIC_WRITE, OPEN_ALWAYS);
        case OpenFor::Appending: return open_shared(path, GENERIC_WRITE, OPEN_EXISTING);
    }
    return nullptr;
}

/// A lock keeps readers out of its bytes, so it is on one that is far beyond the end.
bool lock_file(const Descriptor& file, DWORD flags) {
    OVERLAPPED place{};
    place.OffsetHigh = 1U << 30U;
    return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &place) != 0;
}

void note_interrupt_again(int signal) {
    std::signal(signal, note_interrupt_again);  // Windows forgets a handler once it has called it
    note_interrupt(signal);
}

}  // namespace

Descriptor::~Descriptor() {
    if (is_open()) _close(number_);
}

Path running_program_path() {
    constexpr DWORD kLongestPath = 32768;
    std::wstring path(kLongestPath, 0);
    path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
    return path;
}

Path path_in_environment(const char* variable) {
    const wchar_t* value = _wgetenv(Path(variable).c_str());
    return value != nullptr ? value : Path();
}

int process_id() {
    return static_cast<int>(GetCurrentProcessId());
}

int usable_cores() {
    return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

bool is_standard_error_a_terminal() {
    return _isatty(_fileno(stderr)) != 0;
}

void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGBREAK}) std::signal(signal, note_interrupt_again);
}

std::optional<std::time_t> last_written_time(const Path& path) {
    struct _stat64 status {};
    return _wstat64(path.c_str(), &status) == 0 ? std::optional<std::time_t>(status.st_mtime) : std::nullopt;
}

bool can_write_in(const Path& folder) {
    return open_shared(folder, FILE_ADD_FILE, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS) != nullptr;
}

std::FILE* open_c_file(const Path& path, const char* mode) {
    if (std::strchr(mode, 'x') == nullptr) return _wfopen(path.c_str(), Path(mode).c_str());
    // The older of Windows's C libraries does not know that letter.
    const int number = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return number >= 0 ? _fdopen(number, "wb") : nullptr;
}

Descriptor open_path(const Path& path, OpenFor purpose, std::error_code& failure) {
    WindowsHandle handle = open_handle(path, purpose);
    failure = handle ? std::error_code() : last_windows_error();
    if (failure) return Descriptor();
    Descriptor file(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()),
                                    _O_NOINHERIT | (purpose == OpenFor::Appending ? _O_APPEND : 0)));
    if (!file.is_open()) failure.assign(errno, std::generic_category());
    return file;
}

bool try_lock(const Descriptor& file) {
    return lock_file(file, LOCKFILE_FAIL_IMMEDIATELY) || GetLastError() != ERROR_LOCK_VIOLATION;
}

void wait_for_lock(const Descriptor& file) {
    lock_file(file, 0);
}

std::ptrdiff_t write_some(const Descriptor& file, std::string_view bytes) {
    return _write(file.number(), bytes.data(), static_cast<unsigned>(std::min<std::size_t>(bytes.size(), INT_MAX)));
}

void cut_file_to(const Descriptor& file, std::size_t bytes) {
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(bytes);
    SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end);
}

}  // namespace lander
