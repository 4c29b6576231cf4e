#include "lander/flight/pilot_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <thread>

#include "lander/io/pilot_protocol.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kLongestAnswer_bytes = 1U << 16U;
constexpr std::size_t kMostErrorsShown_bytes = 1U << 20U;
constexpr std::size_t kErrorsKept_bytes = 1000;
constexpr int kListen_ms = 50;
constexpr double kTimeToExit_s = 1;

class Stopwatch {
public:
    double elapsed_s() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Running out of processes or descriptors is not the pilot's fault, and must not count against it.
[[noreturn]] void refuse_to_start(int code) {
    throw std::system_error(code, std::generic_category(), "cannot start the pilot");
}

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) refuse_to_start(errno);
        reader = Descriptor(ends[0]);
        writer = Descriptor(ends[1]);
    }
    Descriptor reader;
    Descriptor writer;
};

Descriptor without_blocking(Descriptor descriptor) {
    fcntl(descriptor.number(), F_SETFL, O_NONBLOCK);
    return descriptor;
}

/// Group 0 makes a new process group. A stream of -1 is /dev/null.
pid_t spawn_shell(std::string script, pid_t group, const std::array<int, 3>& streams) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int place = 0;
    for (const int stream : streams) {
        if (stream >= 0) {
            posix_spawn_file_actions_adddup2(&actions, stream, place++);
        } else {
            posix_spawn_file_actions_addopen(&actions, place++, "/dev/null", O_RDWR, 0);
        }
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&ignored_here, signal);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    std::string name = "sh";
    std::string option = "-c";
    const std::array<char*, 4> arguments{name.data(), option.data(), script.data(), nullptr};
    pid_t process = 0;
    const int code = posix_spawn(&process, "/bin/sh", &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0) refuse_to_start(code);
    return process;
}

/// Appends what is waiting, and closes the stream at its end.
std::size_t read_some(Descriptor& stream, std::string& text) {
    std::array<char, 1U << 14U> block;
    const ssize_t count = read(stream.number(), block.data(), block.size());
    if (count == 0) stream = Descriptor();
    if (count <= 0) return 0;
    text.append(block.data(), static_cast<std::size_t>(count));
    return static_cast<std::size_t>(count);
}

}  // namespace

PilotProcess::PilotProcess(const PilotProgram& program) : program_(program) {
    try {
        start();
    } catch (const std::system_error&) {
        kill();
        throw;
    }
}

void PilotProcess::start() {
    // The pilot's orphans become ours, so that `kill` can wait until they are gone.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    Pipe lifeline;
    Pipe input;
    Pipe output;
    Pipe errors;
    guard_ = spawn_shell("read line; kill -KILL 0", 0, {lifeline.reader.number(), -1, -1});
    child_ =
        spawn_shell(program_.command, guard_, {input.reader.number(), output.writer.number(), errors.writer.number()});
    lifeline_ = std::move(lifeline.writer);
    input_ = without_blocking(std::move(input.writer));
    input_reader_ = std::move(input.reader);
    output_ = without_blocking(std::move(output.reader));
    errors_ = without_blocking(std::move(errors.reader));
}

PilotProcess::~PilotProcess() {
    input_ = Descriptor();
    if (child_ != 0) await_exit();
    kill();
}

std::string PilotProcess::ask(std::string_view text, double timeout_s) {
    for (const Stopwatch stopwatch;;) {
        // Read before listening, so that an answer which came while we were suspended is not late.
        const bool is_late = stopwatch.elapsed_s() > timeout_s;
        send(text);
        const bool heard = listen(!text.empty());
        if (std::optional<std::string> line = take_line()) {
            if (!text.empty()) fail("the pilot answered without reading its input");
            return std::move(*line);
        }
        if (!output_.is_open() || (!heard && how_it_ended())) {
            await_exit();
            fail(how_it_ended().value_or("the pilot closed its standard output"));
        }
        if (is_late) {
            fail(fmt::format("the pilot gave no answer in {:g} s; it must end each line, and flush it", timeout_s));
        }
        if (program_.should_stop && program_.should_stop()) fail("the pilot was interrupted before it answered");
    }
}

void PilotProcess::send(std::string_view& text) {
    if (text.empty()) return;
    const ssize_t count = write(input_.number(), text.data(), text.size());
    if (count > 0) text.remove_prefix(static_cast<std::size_t>(count));
}

bool PilotProcess::listen(bool wants_to_write) {
    std::array<pollfd, 3> streams{{{output_.number(), POLLIN, 0},
                                   {errors_.number(), POLLIN, 0},
                                   {wants_to_write ? input_.number() : -1, POLLOUT, 0}}};
    if (poll(streams.data(), streams.size(), kListen_ms) <= 0) return false;
    if (streams[0].revents != 0) read_some(output_, received_);
    if (streams[1].revents != 0) read_errors();
    return true;
}

void PilotProcess::read_errors() {
    const std::size_t count = read_some(errors_, errors_tail_);
    if (program_.shows_errors && errors_bytes_ < kMostErrorsShown_bytes) {
        std::fwrite(errors_tail_.data() + errors_tail_.size() - count, 1, count, stderr);
        if (errors_bytes_ + count >= kMostErrorsShown_bytes) {
            std::fputs("\nlander: the pilot's standard error has passed 1 MiB, and the rest is not shown\n", stderr);
        }
    }
    errors_bytes_ += count;
    errors_tail_.erase(0, errors_tail_.size() - std::min(errors_tail_.size(), kErrorsKept_bytes));
}

std::optional<std::string> PilotProcess::take_line() {
    const std::size_t end = received_.find('\n', received_.find_first_not_of(" \t\r\n"));
    if (std::min(end, received_.size()) > kLongestAnswer_bytes)
        fail("the pilot flooded its output: a line passed 64 KiB");
    if (end == std::string::npos) return std::nullopt;
    std::string line(trimmed(std::string_view(received_).substr(0, end)));
    const bool has_more = !trimmed(std::string_view(received_).substr(end)).empty();
    received_.clear();
    // Stray text is better told as what it is, which the caller does.
    if (has_more && line.starts_with('{')) fail("the pilot flooded its output: more than one line for an observation");
    return line;
}

std::optional<std::string> PilotProcess::how_it_ended() const {
    siginfo_t info{};
    // Not reaped yet, so that its number is still ours to kill by.
    if (waitid(P_PID, static_cast<id_t>(child_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
        return std::nullopt;
    }
    return fmt::format("the pilot {} {}", info.si_code == CLD_EXITED ? "exited with status" : "was ended by signal",
                       info.si_status);
}

void PilotProcess::await_exit() {
    for (const Stopwatch stopwatch; stopwatch.elapsed_s() < kTimeToExit_s;) {
        if (output_.is_open() || errors_.is_open()) {
            if (!listen(false) && how_it_ended()) return;
            received_.clear();
        } else if (how_it_ended()) {
            return;
        } else {
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
    }
}

void PilotProcess::fail(const std::string& cause) {
    const std::string_view tail = trimmed(errors_tail_);
    const std::string_view last_line = tail.substr(tail.rfind('\n') + 1).substr(0, 200);
    // Of a pilot that is still running, the last line so far is a matter of timing.
    const bool explains = !last_line.empty() && how_it_ended();
    throw PilotError(explains ? cause + ": " + printable(last_line) : cause);
}

void PilotProcess::kill() {
    // A launcher such as `timeout` moves into a group of its own.
    for (const pid_t target : {-guard_, -child_, child_}) {
        if (target != 0) ::kill(target, SIGKILL);
    }
    for (const pid_t target : {child_, -child_, -guard_}) {
        while (target != 0 && (waitpid(target, nullptr, 0) > 0 ? target < 0 : errno == EINTR)) {
        }
    }
    guard_ = child_ = 0;
}

}  // namespace lander
