#include "cli/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

#include "io/base/system.hpp"

namespace lander {
namespace {

constexpr std::size_t kBarWidth = 28;
constexpr double kShortestLogWait_s = 5;
constexpr double kLongestLogWait_s = 60;
constexpr const char* kWipeLine = "\r\x1b[K";

std::string duration_text(double duration_s) {
    const auto seconds = std::llround(std::ceil(duration_s));
    if (seconds < 60) return fmt::format("{} s", seconds);
    if (seconds < 3600) return fmt::format("{} min {:02} s", seconds / 60, seconds % 60);
    return fmt::format("{} h {:02} min", seconds / 3600, seconds / 60 % 60);
}

}  // namespace

ProgressBar::ProgressBar(std::size_t done_before, std::size_t total)
    : done_before_(done_before), total_(total), is_terminal_(is_standard_error_a_terminal()) {}

ProgressBar::~ProgressBar() {
    if (is_terminal_) std::fputs(kWipeLine, stderr);
}

double ProgressBar::elapsed_s() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void ProgressBar::show(std::size_t done) {
    const double now_s = elapsed_s();
    if (!is_terminal_ && now_s < next_line_s_) return;
    // In a log, each line waits as long as the work has taken so far, so that a long campaign does not flood it.
    next_line_s_ = now_s + std::clamp(now_s, kShortestLogWait_s, kLongestLogWait_s);
    std::string text =
        fmt::format("[{:<{}}] {} of {}", std::string(kBarWidth * done / total_, '#'), kBarWidth, done, total_);
    if (done > done_before_) {
        const double pace_ps = static_cast<double>(done - done_before_) / now_s;
        text += fmt::format(", {} left", duration_text(static_cast<double>(total_ - done) / pace_ps));
    }
    std::fputs((is_terminal_ ? kWipeLine + text : text + '\n').c_str(), stderr);
}

}  // namespace lander
