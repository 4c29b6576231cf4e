// The game, for as long as its page is open. The page's script makes every call, and nothing here waits.
#pragma once

#include "app/frame.hpp"
#include "app/platform/web/page.hpp"
#include "app/platform/web/script_pilot.hpp"

namespace lander {

class Visit {
public:
    /// Without a picture the flight goes on unseen. Throws InputError.
    Visit(SessionOptions session, const WindowOptions& window, double pilot_timeout_s, bool has_picture);

    /// From a `Request` of page/types.js to its `Reply`.
    Json answer(const Json& request);
    std::span<const float> sound(std::size_t count) { return page_.sound(count); }

private:
    SessionOptions with_endings(SessionOptions session);
    WindowOptions as_page(WindowOptions window);
    void note_ending(const Flight& flight);
    FlightView run_frame(const Json& report);
    void use_script(bool is_wanted);

    // First, because a game uses them as it ends.
    Json news_ = Json::object();  ///< For the next reply.
    ScriptPilots pilots_;
    double pilot_timeout_s_;
    bool has_picture_;
    Page page_;
    Game game_;
    ViewOptions view_;
    std::optional<Display> display_;  ///< Made at the first frame, and again after the browser has taken it away.
};

}  // namespace lander
