#include "lander/flight/pilot_process.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdio>
#include <system_error>
#include <thread>

#include "io/base/child_process.hpp"
#include "io/base/system.hpp"
#include "lander/io/files.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kLongestAnswer_bytes = 1U << 16U;
constexpr std::size_t kMostErrorsShown_bytes = 1U << 20U;
constexpr std::size_t kErrorsKept_bytes = 1000;  // enough to hold the last line of a traceback
constexpr std::size_t kLongestCause_bytes = 200;
constexpr int kListen_ms = 50;  // how soon a timeout or Ctrl-C is noticed
constexpr double kTimeToExit_s = 1;
constexpr std::string_view kNoAnswer = "the pilot gave no answer";
constexpr std::string_view kOverBudget = "the pilot ran out of its budget";

class Stopwatch {
public:
    double elapsed_s() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Python's own breakpoint() would take the observations for the debugger's commands. What replaces it needs
/// /dev/tty.
std::string debugged(const std::string& command) {
    if (kIsWindows) return command;
    return fmt::format(R"(export PYTHONBREAKPOINT="${{PYTHONBREAKPOINT:-lander_debugger.stop}}" )"
                       R"(PYTHONPATH="${{PYTHONPATH:+$PYTHONPATH:}}"{}; {})",
                       shell_word((data_folder() / "assets" / "debugger").string()), command);
}

}  // namespace

bool was_too_slow(const Summary& summary) {
    return summary.outcome == Outcome::PilotError &&
           (summary.pilot_trouble.starts_with(kNoAnswer) || summary.pilot_trouble.starts_with(kOverBudget));
}

PilotProcess::PilotProcess(const PilotProgram& program) : program_(program) {
    try {
        child_ = std::make_unique<ChildProcess>(program.is_debugged ? debugged(program.command) : program.command,
                                                program.is_debugged);
        if (program.is_debugged)
            fmt::print(stderr, "lander: the pilot is process {}, or was started by it\n", child_->id());
    } catch (const std::system_error& error) {
        // Not a PilotError: to run out of processes or descriptors is not the pilot's fault.
        throw std::system_error(error.code(), "cannot start the pilot");
    }
}

PilotProcess::~PilotProcess() {
    child_->close_input();
    if (!child_->is_killed()) await_exit();
}

std::string PilotProcess::ask(std::string_view text, double timeout_s) {
    for (const Stopwatch stopwatch;;) {
        // The clock is read before listening, so that an answer which came while we were suspended still counts.
        const bool is_late = !program_.is_debugged && stopwatch.elapsed_s() > timeout_s;
        if (program_.budget_s && !program_.is_debugged && waited_s_ + stopwatch.elapsed_s() > *program_.budget_s) {
            fail(fmt::format("{}: {:g} s for all of a flight's answers", kOverBudget, *program_.budget_s));
        }
        child_->send(text);
        const bool heard = listen(!text.empty());
        if (std::optional<std::string> line = take_line()) {
            if (!text.empty()) fail("the pilot answered without reading its input");
            waited_s_ += stopwatch.elapsed_s();
            return std::move(*line);
        }
        if (!child_->is_output_open() || (!heard && how_it_ended())) {
            await_exit();
            fail(how_it_ended().value_or("the pilot closed its standard output"));
        }
        if (is_late) {
            fail(fmt::format("{} in {:g} s; it must end each line, and flush it", kNoAnswer, timeout_s));
        }
        if (program_.should_stop && program_.should_stop()) fail("the pilot was interrupted before it answered");
    }
}

bool PilotProcess::listen(bool wants_to_write) {
    const std::size_t earlier_bytes = errors_tail_.size();
    const bool heard = child_->listen(kListen_ms, wants_to_write, received_, errors_tail_);
    pass_on_errors(errors_tail_.size() - earlier_bytes);
    return heard;
}

void PilotProcess::pass_on_errors(std::size_t count) {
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
    // A first line that is not JSON is the better thing to complain of, and the caller does that.
    if (has_more && line.starts_with('{')) fail("the pilot flooded its output: more than one line for an observation");
    return line;
}

std::optional<std::string> PilotProcess::how_it_ended() const {
    const std::optional<ChildProcess::Exit> exit = child_->exit();
    if (!exit) return std::nullopt;
    return fmt::format("the pilot {} {}", exit->is_by_signal ? "was ended by signal" : "exited with status",
                       exit->code);
}

void PilotProcess::await_exit() {
    for (const Stopwatch stopwatch; stopwatch.elapsed_s() < kTimeToExit_s;) {
        if (child_->is_output_open() || child_->is_errors_open()) {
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
    const std::string_view last_line = tail.substr(tail.rfind('\n') + 1).substr(0, kLongestCause_bytes);
    // If the pilot is still running, its last line so far depends on timing, and a campaign's results must not.
    const bool explains = !last_line.empty() && how_it_ended();
    throw PilotError(explains ? cause + ": " + printable(last_line) : cause);
}

void PilotProcess::kill() {
    child_->kill();
}

}  // namespace lander
