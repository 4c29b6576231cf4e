// Another program, run by the shell with pipes for its three streams. Neither it nor anything that it starts outlives
// us.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>

#include "lander/io/descriptor.hpp"

namespace lander {

class ChildProcess {
public:
    /// Throws std::system_error if the system has no room for it. A command that does not exist only exits at once.
    /// One that `shares_terminal` stays in our process group, so what it starts in turn is not killed with it.
    explicit ChildProcess(const std::string& command, bool shares_terminal = false);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() { kill(); }

    /// Writes as much as the pipe will take without waiting, and removes that from `text`.
    void send(std::string_view& text);
    void close_input() { input_ = Descriptor(); }

    /// Waits for output, or for room to write if that is wanted, and appends what came. False if nothing happened.
    bool listen(int most_ms, bool wants_to_write, std::string& output, std::string& errors);
    bool is_output_open() const { return output_.is_open(); }
    bool is_errors_open() const { return errors_.is_open(); }

    struct Exit {
        bool is_by_signal = false;
        int code = 0;  ///< The status, or the signal.
    };
    /// None while it runs, and once it has been killed from here.
    std::optional<Exit> exit() const;

    /// Ends it at once, with whatever it started.
    void kill();
    pid_t id() const { return child_; }
    bool is_killed() const { return child_ == 0; }

private:
    void start(const std::string& command, bool shares_terminal);

    pid_t guard_ = 0;  ///< Leads the process group, and kills it when `lifeline_` closes, as it does if we die.
    pid_t child_ = 0;
    Descriptor lifeline_;
    Descriptor input_;
    Descriptor input_reader_;  ///< Kept open, so that writing to a dead child raises no SIGPIPE.
    Descriptor output_;
    Descriptor errors_;
};

}  // namespace lander
