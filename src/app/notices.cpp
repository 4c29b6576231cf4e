#include "app/notices.hpp"

#include <algorithm>
#include <utility>

#include "app/session/pacing.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

// Time to notice a message, and then to read it at 20 letters a second.
constexpr double kNoticeTime_s = 6;
constexpr double kTimePerLetter_s = 0.05;
constexpr double kBriefNoticeTime_s = 2;
constexpr std::size_t kLongestNotice_bytes = 600;  // so that a flood of warnings does not fill the picture

}  // namespace

void Notices::add(const std::string& message) {
    const bool joins = std::exchange(is_from_this_frame_, true) && text_.size() < kLongestNotice_bytes;
    text_ = (joins ? text_ + "\n" : "") + printable(message);
    left_s_ = kNoticeTime_s + kTimePerLetter_s * static_cast<double>(text_.size());
}

void Notices::add_brief(const std::string& message) {
    add(message);
    left_s_ = kBriefNoticeTime_s;
}

void Notices::begin_frame(double elapsed_s) {
    is_from_this_frame_ = false;
    left_s_ -= std::min(elapsed_s, kLongestFrame_s);
}

}  // namespace lander
