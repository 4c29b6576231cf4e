// The message at the foot of the window, and how long it stays.
#pragma once

#include <string>

namespace lander {

class Notices {
public:
    /// Messages that are added in one frame show together. A later one takes their place.
    void add(const std::string& message);
    /// For a message that only confirms a key, and so goes sooner.
    void add_brief(const std::string& message);
    void begin_frame(double elapsed_s);
    /// Empty when there is none.
    std::string shown() const { return left_s_ > 0 ? text_ : ""; }

private:
    std::string text_;
    double left_s_ = 0;
    bool is_from_this_frame_ = false;
};

}  // namespace lander
