// Progress and the time left, on standard error: a bar on a terminal, and an occasional line in a log.
#pragma once

#include <chrono>
#include <cstddef>

namespace lander {

class ProgressBar {
public:
    /// What was `done_before` says nothing of the pace.
    ProgressBar(std::size_t done_before, std::size_t total);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    /// Takes the bar off the terminal.
    ~ProgressBar();

    void show(std::size_t done);
    double elapsed_s() const;

private:
    std::size_t done_before_;
    std::size_t total_;
    bool is_terminal_;
    double next_line_s_ = 2;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace lander
