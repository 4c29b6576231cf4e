// A pilot's program as a process: asked a line at a time, never trusted, and never left running.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>

#include "lander/flight/external_pilot.hpp"
#include "lander/io/descriptor.hpp"

namespace lander {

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
    void start();
    void send(std::string_view& text);
    /// Waits briefly for output, or for room to write. False if nothing happened.
    bool listen(bool wants_to_write);
    void read_errors();
    std::optional<std::string> take_line();
    std::optional<std::string> how_it_ended() const;
    void await_exit();
    [[noreturn]] void fail(const std::string& cause);

    const PilotProgram& program_;
    pid_t guard_ = 0;  ///< Leads the process group, and kills it if we die first and so close `lifeline_`.
    pid_t child_ = 0;
    Descriptor lifeline_;
    Descriptor input_;
    Descriptor input_reader_;  ///< Kept open, so that writing to a dead pilot raises no SIGPIPE.
    Descriptor output_;
    Descriptor errors_;
    std::string received_;
    std::string errors_tail_;
    std::size_t errors_bytes_ = 0;
};

}  // namespace lander
