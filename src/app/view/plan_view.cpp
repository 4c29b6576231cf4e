#include "app/view/plan_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/view/number_text.hpp"
#include "app/view/words.hpp"
#include "lander/pilots/landing_plan.hpp"

namespace lander {
namespace {

constexpr glm::vec4 kBurnColor(1, 0.55F, 0.16F, 1);
constexpr glm::vec4 kCoastColor(0.43F, 0.78F, 1, 1);
constexpr double kSegmentsInPlan = 120;    // sets the length of a coast's dashes; chosen by eye
constexpr double kLeastSegmentsInArc = 4;  // so that a short arc still shows as dashed
/// An ignition that is nearer than this share of the plan has no label, which would hide the lander.
constexpr double kLabelledIgnitionShare = 0.2;

std::string countdown_text(double time_s) {
    return time_s < 100 ? fmt::format("{:.1f} s", std::max(time_s, 0.0)) : clock_text(time_s);
}

}  // namespace

void show_plan(FlightView& view, const PilotStatus& status) {
    if (!status.plan || view.summary) return;
    const planner::Trajectory& path = status.plan->path;
    const Scenario& scenario = *view.scene.scenario;
    const double now_s = view.scene.state.time_s;
    // The plan and the scene each count laps of the world in their own way.
    const double width_m = scenario.terrain->width_m();
    const double apart_m = scene_position_m(scenario, view.scene.state).x - path.point_at(now_s).position_m.x;
    const auto place_m = [&, laps_m = width_m * std::round(apart_m / width_m)](double time_s) {
        return path.point_at(time_s).position_m + glm::dvec2(laps_m, 0);
    };
    const auto add_arc = [&](double from_s, double to_s, bool is_burn) {
        if (to_s <= now_s || to_s <= from_s) return;
        // Counted from the far end, so that the dashes stand still as the lander passes them.
        const double step_s = std::min(path.duration_s() / kSegmentsInPlan, (to_s - from_s) / kLeastSegmentsInArc);
        ScenePath arc{{}, is_burn ? kBurnColor : kCoastColor, is_burn ? 3.6 : 2, !is_burn};
        for (int i = 0; to_s - i * step_s > std::max(from_s, now_s); ++i)
            arc.points_m.push_back(place_m(to_s - i * step_s));
        arc.points_m.push_back(place_m(std::max(from_s, now_s)));
        view.scene.paths.push_back(std::move(arc));
    };

    view.scene.planned_x_m = place_m(path.end_s()).x;
    Readout engine{"CUTOFF", "at contact"};
    bool has_next_event = false;
    double time_s = path.start_s;
    for (const planner::Burn& burn : path.burns()) {
        add_arc(time_s, burn.start_s, false);
        add_arc(burn.start_s, burn.end_s, true);
        time_s = burn.end_s;
        if (burn.end_s <= now_s || std::exchange(has_next_event, true)) continue;
        if (burn.start_s > now_s) {
            engine = {"IGNITION IN", countdown_text(burn.start_s - now_s), Tone::Caution};
            const bool is_labelled = burn.start_s - now_s > kLabelledIgnitionShare * path.duration_s();
            view.marks.push_back({place_m(burn.start_s), is_labelled ? "ignition" : "", Tone::Caution});
        } else if (burn.end_s < path.end_s() - scenario.world.step_s) {
            engine = {"CUTOFF IN", countdown_text(burn.end_s - now_s)};
        }
    }
    const std::string pad = pad_words(*scenario.terrain, status.plan->pad());
    view.readouts.push_back(status.diverted_from ? Readout{"DIVERTED TO", pad, Tone::Caution}
                                                 : Readout{"HEADING FOR", pad, Tone::Accent});
    view.readouts.push_back(engine);
    view.readouts.push_back({"TOUCHDOWN", countdown_text(path.end_s() - now_s)});
    if (scenario.vehicle.unlimited_fuel) return;
    view.readouts.push_back({"TO SPARE", fmt::format("{:.0f} kg", status.plan->spare_kg),
                             status.plan->is_last_resort ? Tone::Danger : Tone::Plain});
}

}  // namespace lander
