// The two functions that the page's script calls.
#include "app/platform/web/visit.hpp"
#include "cli/web/query.hpp"
#include "cli/window_setup.hpp"

namespace lander {
namespace {

std::optional<Visit>& the_visit() {
    static std::optional<Visit> visit;
    return visit;
}

void start_visit(const Query& query, bool has_picture) {
    constexpr double kUnseenTurbo = 1e4;
    CommonOptions common;
    read_query(query, common);
    common.window.start_with_title = common.arguments.empty() && has_picture;
    if (!has_picture) {
        common.flight = with_autopilot(common.flight);
        common.window = {};
        common.is_arcade = false;
        common.flight.turbo = kUnseenTurbo;
    }
    auto [session, window] = window_setup_of(common);
    the_visit().emplace(std::move(session), window, common.flight.pilot_timeout_s, has_picture);
}

Json answer_to(const Json& request) {
    if (request.at("kind") == "start") start_visit(request.at("query"), request.at("has_picture"));
    return the_visit().value().answer(request);
}

}  // namespace
}  // namespace lander

/// Both are JSON. The reply lasts until the next call.
extern "C" const char* lander_answer(const char* request) {
    static std::string reply;
    try {
        reply = lander::json_text(lander::answer_to(lander::Json::parse(request)));
    } catch (const std::exception& error) {
        reply = lander::json_text({{"error", lander::one_line(error.what())}});
    }
    return reply.c_str();
}

/// At Synth::kRate_hz, once a visit has started.
extern "C" const float* lander_sound(std::size_t count) {
    std::optional<lander::Visit>& visit = lander::the_visit();
    return visit ? visit->sound(count).data() : nullptr;
}
