// Another program, run by the system's shell with pipes for its three streams. Neither it nor anything that it starts
// outlives us.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace lander {

class ChildProcess {
public:
    /// Throws std::system_error if the system has no room for it. A command that does not exist only exits at once.
    /// One that `shares_terminal` stays in our process group, so what it starts in turn may not be killed with it.
    explicit ChildProcess(const std::string& command, bool shares_terminal = false);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Writes as much as the pipe will take without waiting, and removes that from `text`.
    void send(std::string_view& text);
    void close_input();

    /// Waits for output, or for room to write if that is wanted, and appends what came. False if nothing happened.
    bool listen(int most_ms, bool wants_to_write, std::string& output, std::string& errors);
    bool is_output_open() const;
    bool is_errors_open() const;

    struct Exit {
        bool is_by_signal = false;
        int code = 0;  ///< The status, or the signal.
    };
    /// None while it runs, and once it has been killed from here.
    std::optional<Exit> exit() const;

    /// Ends it at once, with whatever it started.
    void kill();
    /// 0 once it has been killed.
    int id() const;
    bool is_killed() const { return id() == 0; }

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace lander
