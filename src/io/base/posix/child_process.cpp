#include "io/base/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "lander/io/descriptor.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#elif defined(__APPLE__)
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

namespace lander {
namespace {

[[noreturn]] void refuse_to_start(int code) {
    throw std::system_error(code, std::generic_category(), "cannot start a program");
}

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
#ifdef __APPLE__
        if (pipe(ends.data()) != 0) refuse_to_start(errno);
        for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
#else
        if (pipe2(ends.data(), O_CLOEXEC) != 0) refuse_to_start(errno);
#endif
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
void read_some(Descriptor& stream, std::string& text) {
    std::array<char, 1U << 14U> block;
    const ssize_t count = read(stream.number(), block.data(), block.size());
    if (count == 0) stream = Descriptor();
    if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
}

/// A negative number is a whole process group, which is waited for until none of it is left.
void reap(pid_t target) {
    while (true) {
        const bool is_reaped = waitpid(target, nullptr, 0) > 0;
        if (is_reaped ? target > 0 : errno != EINTR) return;
    }
}

}  // namespace

struct ChildProcess::Parts {
    void start(const std::string& command, bool shares_terminal);

    pid_t guard = 0;  ///< Leads the process group, and kills it when `lifeline` closes, as it does if we die.
    pid_t child = 0;
    Descriptor lifeline;
    Descriptor input;
    Descriptor input_reader;  ///< Kept open, so that writing to a dead child raises no SIGPIPE.
    Descriptor output;
    Descriptor errors;
};

ChildProcess::ChildProcess(const std::string& command, bool shares_terminal) : parts_(std::make_unique<Parts>()) {
    try {
        parts_->start(command, shares_terminal);
    } catch (const std::system_error&) {
        kill();
        throw;
    }
}

ChildProcess::~ChildProcess() {
    kill();
}

void ChildProcess::Parts::start(const std::string& command, bool shares_terminal) {
#ifdef __linux__
    // The child's orphans become ours, so that `kill` can wait until they are gone.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    Pipe lifeline_pipe;
    Pipe input_pipe;
    Pipe output_pipe;
    Pipe errors_pipe;
    guard = spawn_shell("read line; kill -KILL 0", 0, {lifeline_pipe.reader.number(), -1, -1});
    child = spawn_shell(command, shares_terminal ? getpgrp() : guard,
                        {input_pipe.reader.number(), output_pipe.writer.number(), errors_pipe.writer.number()});
    lifeline = std::move(lifeline_pipe.writer);
    input = without_blocking(std::move(input_pipe.writer));
    input_reader = std::move(input_pipe.reader);
    output = without_blocking(std::move(output_pipe.reader));
    errors = without_blocking(std::move(errors_pipe.reader));
}

void ChildProcess::send(std::string_view& text) {
    if (text.empty()) return;
    const ssize_t count = write(parts_->input.number(), text.data(), text.size());
    if (count > 0) text.remove_prefix(static_cast<std::size_t>(count));
}

void ChildProcess::close_input() {
    parts_->input = Descriptor();
}

bool ChildProcess::listen(int most_ms, bool wants_to_write, std::string& output, std::string& errors) {
    std::array<pollfd, 3> streams{{{parts_->output.number(), POLLIN, 0},
                                   {parts_->errors.number(), POLLIN, 0},
                                   {wants_to_write ? parts_->input.number() : -1, POLLOUT, 0}}};
    if (poll(streams.data(), streams.size(), most_ms) <= 0) return false;
    if (streams[0].revents != 0) read_some(parts_->output, output);
    if (streams[1].revents != 0) read_some(parts_->errors, errors);
    return true;
}

bool ChildProcess::is_output_open() const {
    return parts_->output.is_open();
}

bool ChildProcess::is_errors_open() const {
    return parts_->errors.is_open();
}

int ChildProcess::id() const {
    return parts_->child;
}

std::optional<ChildProcess::Exit> ChildProcess::exit() const {
    siginfo_t info{};
    // WNOWAIT leaves it unreaped, so that no other process can be given its number before `kill` uses it.
    if (waitid(P_PID, static_cast<id_t>(parts_->child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
        return std::nullopt;
    }
    return Exit{info.si_code != CLD_EXITED, info.si_status};
}

void ChildProcess::kill() {
    // The child is named apart from the guard's group, because a launcher such as `timeout` moves into a group of its
    // own.
    for (const pid_t target : {-parts_->guard, -parts_->child, parts_->child}) {
        if (target != 0) ::kill(target, SIGKILL);
    }
    for (const pid_t target : {parts_->child, -parts_->child, -parts_->guard}) {
        if (target != 0) reap(target);
    }
    parts_->guard = parts_->child = 0;
}

}  // namespace lander
