#include "flight/run_watch.hpp"

#include <glm/common.hpp>

#include <cmath>

#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr std::size_t kMostRunPathPoints = 80;

glm::dvec2 path_point_m(const Scenario& scenario, const State& state) {
    return has_target(scenario) ? place_from_target_m(scenario, state.time_s, state.position_m)
                                : glm::dvec2(state.downrange_m, state.position_m.y - scenario.vehicle.center_height_m);
}

AttitudeFigures figures_of(std::span<const AxisWatch> axes) {
    AttitudeFigures figures;
    double square_rad2 = 0;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const std::vector<AttitudeStep> steps = axes[axis].telling_steps();
        if (!steps.empty()) figures.first_steps[axis] = steps.front().metrics;
        square_rad2 += square(axes[axis].tracking().rms_rad);
    }
    figures.tracking_deg = degrees(std::sqrt(square_rad2));
    return figures;
}

}  // namespace

RunWatch::RunWatch(Flight& flight, bool watches_attitude) : flight_(flight) {
    if (!watches_attitude) return;
    for (const std::string_view axis : kAttitudeAxes) axes_.emplace_back(axis);
}

void RunWatch::add_point() {
    if (path_.size() == kMostRunPathPoints) {
        for (std::size_t i = 0; i < kMostRunPathPoints / 2; ++i) path_[i] = path_[2 * i];
        path_.resize(kMostRunPathPoints / 2);
        ticks_per_point_ *= 2;
    }
    path_.push_back(path_point_m(flight_.scenario(), flight_.state()));
    next_point_tick_ += ticks_per_point_;
}

/// As a log's row has them: the state, with the command that is then given.
void RunWatch::tick_with_attitude() {
    const double time_s = flight_.state().time_s;
    const AttitudeAngles angles = to_angles(flight_.state().attitude);
    flight_.tick();
    const AttitudeAngles& desired = flight_.command().desired;
    axes_[0].add(time_s, angles.angle_rad, desired.angle_rad);
    axes_[1].add(time_s, angles.pitch_rad, desired.pitch_rad);
    axes_[2].add(time_s, angles.yaw_rad, desired.yaw_rad);
}

void RunWatch::finish(RunResult& result) {
    const Scenario& scenario = flight_.scenario();
    const Terrain& terrain = *scenario.terrain;
    const Summary& summary = result.summary;
    path_.push_back(path_point_m(scenario, flight_.state()));
    glm::dvec2 origin_m = has_target(scenario) ? glm::dvec2(0) : path_.back();
    if (const std::optional<int> number = pad_of_ending(terrain, summary, flight_.pilot().status().target_pad)) {
        const Pad& pad = terrain.pad(*number);
        const double miss_m = terrain.is_endless(pad) ? 0 : terrain.offset_m(pad.center_m(), summary.x_m);
        if (has_ended_on_ground(flight_.state())) result.miss_m = miss_m;
        if (!has_target(scenario)) origin_m = {terrain.is_endless(pad) ? 0 : origin_m.x - miss_m, pad.y_m};
    }
    for (glm::dvec2& point_m : path_) point_m = glm::round((point_m - origin_m) * 100.0) / 100.0 + 0.0;
    result.path = std::make_shared<const RunPath>(std::move(path_));
    if (!axes_.empty()) result.attitude = std::make_shared<const AttitudeFigures>(figures_of(axes_));
}

}  // namespace lander
