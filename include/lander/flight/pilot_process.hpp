// A pilot's program as a process: asked a line at a time, never trusted, and never left running.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lander/flight/external_pilot.hpp"
#include "lander/io/descriptor.hpp"

namespace lander {

class ChildProcess;

class PilotProcess {
public:
    /// Throws std::system_error. `program` must outlive this.
    explicit PilotProcess(const PilotProgram& program);
    PilotProcess(const PilotProcess&) = delete;
    PilotProcess& operator=(const PilotProcess&) = delete;
    /// Closes its input, and gives it a moment to finish.
    ~PilotProcess();

    /// Sends the text, and returns the one line that comes back. Throws PilotError.
    std::string ask(std::string_view text, double timeout_s);
    /// Ends it at once, with whatever it started.
    void kill();

private:
    /// Waits briefly for output, or for room to write. False if nothing happened.
    bool listen(bool wants_to_write);
    /// The last `count` bytes of `errors_tail_` are new.
    void pass_on_errors(std::size_t count);
    std::optional<std::string> take_line();
    std::optional<std::string> how_it_ended() const;
    void await_exit();
    [[noreturn]] void fail(const std::string& cause);

    const PilotProgram& program_;
    std::unique_ptr<ChildProcess> child_;
    std::string received_;
    std::string errors_tail_;
    std::size_t errors_bytes_ = 0;
    double waited_s_ = 0;  ///< For the answers so far.
};

}  // namespace lander
