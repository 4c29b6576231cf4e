#include "io/base/child_process.hpp"

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <vector>

#include "io/base/system.hpp"
#include "io/base/windows/windows.hpp"

namespace lander {
namespace {

constexpr DWORD kPipeBlock_bytes = 1U << 14U;

[[noreturn]] void refuse_to_start() {
    throw std::system_error(last_windows_error(), "cannot start a program");
}

WindowsHandle needed_handle(HANDLE handle) {
    WindowsHandle owned = owned_handle(handle);
    if (!owned) refuse_to_start();
    return owned;
}

/// Only a pipe with a name can be read or written without waiting. It has one transfer under way at a time.
class Pipe {
public:
    explicit Pipe(DWORD our_way) {
        static std::atomic<unsigned> count = 0;
        const std::string name = fmt::format(R"(\\.\pipe\lunar-lander-{}-{})", process_id(), ++count);
        ours_ = needed_handle(
            CreateNamedPipeA(name.c_str(), our_way | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                             PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBlock_bytes, kPipeBlock_bytes, 0, nullptr));
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        const DWORD access = our_way == PIPE_ACCESS_INBOUND ? GENERIC_WRITE | FILE_READ_ATTRIBUTES
                                                            : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
        theirs = needed_handle(CreateFileA(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr));
        transfer_.hEvent = done_.get();
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() { close(); }

    bool is_open() const { return ours_ != nullptr; }
    /// Set when the transfer is over.
    HANDLE event() const { return done_.get(); }

    void close() {
        DWORD ignored = 0;
        if (std::exchange(is_busy_, false)) {
            CancelIoEx(ours_.get(), &transfer_);
            GetOverlappedResult(ours_.get(), &transfer_, &ignored, TRUE);  // until then it may use the block
        }
        ours_.reset();
    }

    void write_some(std::string_view& text) {
        finish();
        if (is_busy_ || !is_open() || text.empty()) return;
        const std::size_t count = text.copy(block_.data(), block_.size());
        text.remove_prefix(count);
        note_start(WriteFile(ours_.get(), block_.data(), static_cast<DWORD>(count), nullptr, &transfer_));
    }

    void start_reading() {
        if (is_open() && !is_busy_)
            note_start(ReadFile(ours_.get(), block_.data(), kPipeBlock_bytes, nullptr, &transfer_));
    }

    /// The bytes of a transfer that is over. It closes the pipe at its end.
    std::string_view finish() {
        if (!is_busy_) return {};
        DWORD count = 0;
        const bool is_done = GetOverlappedResult(ours_.get(), &transfer_, &count, FALSE) != 0;
        is_busy_ = !is_done && GetLastError() == ERROR_IO_INCOMPLETE;
        if (!is_done && !is_busy_) close();
        return {block_.data(), is_done ? count : 0};
    }

    WindowsHandle theirs;

private:
    void note_start(BOOL is_done) {
        is_busy_ = is_done != 0 || GetLastError() == ERROR_IO_PENDING;
        if (!is_busy_) close();
    }

    WindowsHandle done_ = needed_handle(CreateEventW(nullptr, TRUE, TRUE, nullptr));
    WindowsHandle ours_;
    OVERLAPPED transfer_{};
    bool is_busy_ = false;
    std::array<char, kPipeBlock_bytes> block_{};
};

/// Its processes end when its last handle closes, as it does if we die.
WindowsHandle make_job() {
    WindowsHandle job = needed_handle(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    if (!SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits))
        refuse_to_start();
    return job;
}

/// It inherits these three handles alone, and so not those of a pilot that another thread is starting.
PROCESS_INFORMATION start_suspended_shell(const std::string& command, std::array<HANDLE, 3> streams, DWORD flags) {
    SIZE_T list_bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &list_bytes);
    std::vector<std::byte> list(list_bytes);
    STARTUPINFOEXW start{};
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = streams[0];
    start.StartupInfo.hStdOutput = streams[1];
    start.StartupInfo.hStdError = streams[2];
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data());
    if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &list_bytes)) refuse_to_start();
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> attributes(
        start.lpAttributeList, DeleteProcThreadAttributeList);

    const Path shell = path_in_environment("COMSPEC");
    std::wstring line = L"cmd.exe /d /s /c \"" + Path(command).wstring() + L"\"";
    PROCESS_INFORMATION process{};
    if (!UpdateProcThreadAttribute(attributes.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                                   sizeof streams, nullptr, nullptr) ||
        !CreateProcessW(shell.empty() ? nullptr : shell.c_str(), line.data(), nullptr, nullptr, TRUE,
                        flags | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &start.StartupInfo,
                        &process)) {
        refuse_to_start();
    }
    return process;
}

}  // namespace

struct ChildProcess::Parts {
    Pipe input{PIPE_ACCESS_OUTBOUND};  ///< Its other end is kept open, so that writing to a dead child does not fail.
    Pipe output{PIPE_ACCESS_INBOUND};
    Pipe errors{PIPE_ACCESS_INBOUND};
    WindowsHandle job = make_job();
    WindowsHandle process;
};

ChildProcess::ChildProcess(const std::string& command, bool shares_terminal) : parts_(std::make_unique<Parts>()) {
    Parts& parts = *parts_;
    const PROCESS_INFORMATION started =
        start_suspended_shell(command, {parts.input.theirs.get(), parts.output.theirs.get(), parts.errors.theirs.get()},
                              shares_terminal ? 0 : CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW);
    const WindowsHandle thread(started.hThread);
    parts.process.reset(started.hProcess);
    if (!AssignProcessToJobObject(parts.job.get(), started.hProcess)) {
        const std::error_code cause = last_windows_error();
        TerminateProcess(started.hProcess, 1);
        throw std::system_error(cause, "cannot start a program");
    }
    ResumeThread(thread.get());
    parts.output.theirs.reset();
    parts.errors.theirs.reset();
}

ChildProcess::~ChildProcess() {
    kill();
}

void ChildProcess::send(std::string_view& text) {
    parts_->input.write_some(text);
}

void ChildProcess::close_input() {
    parts_->input.close();
}

bool ChildProcess::listen(int most_ms, bool wants_to_write, std::string& output, std::string& errors) {
    std::vector<HANDLE> events;
    for (Pipe* pipe : {&parts_->output, &parts_->errors}) {
        if (!pipe->is_open()) continue;
        pipe->start_reading();
        if (!pipe->is_open()) return true;
        events.push_back(pipe->event());
    }
    if (wants_to_write) events.push_back(parts_->input.event());
    if (WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE, static_cast<DWORD>(most_ms)) >=
        events.size()) {
        return false;
    }
    output += parts_->output.finish();
    errors += parts_->errors.finish();
    return true;
}

bool ChildProcess::is_output_open() const {
    return parts_->output.is_open();
}

bool ChildProcess::is_errors_open() const {
    return parts_->errors.is_open();
}

std::optional<ChildProcess::Exit> ChildProcess::exit() const {
    DWORD code = 0;
    if (!parts_->process || WaitForSingleObject(parts_->process.get(), 0) != WAIT_OBJECT_0 ||
        !GetExitCodeProcess(parts_->process.get(), &code)) {
        return std::nullopt;
    }
    return Exit{false, static_cast<int>(code)};
}

void ChildProcess::kill() {
    if (!parts_->process) return;
    TerminateJobObject(parts_->job.get(), 1);
    WaitForSingleObject(parts_->process.get(), INFINITE);
    parts_->process.reset();
}

int ChildProcess::id() const {
    return parts_->process ? static_cast<int>(GetProcessId(parts_->process.get())) : 0;
}

}  // namespace lander
