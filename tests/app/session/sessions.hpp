// Flies a session with the controls held as a test sets them.
#pragma once

#include "app/session/session.hpp"

namespace lander::test {

inline Session session_of(const std::vector<std::string>& assignments) {
    SessionOptions options;
    for (const std::string& assignment : assignments) options.settings.push_back(parse_assignment(assignment));
    return Session(options);
}

/// By simulated time, since a slow machine may drop some of a frame.
inline void hold(Session& session, const Controls& controls, double duration_s, unsigned touched = 0) {
    Intent intent;
    intent.controls = controls;
    intent.touched = touched;
    const double end_s = session.flight().state().time_s + duration_s - 1e-6;
    while (!session.flight().ended() && session.flight().state().time_s < end_s) session.advance(intent, 0.01, 1);
}

}  // namespace lander::test
