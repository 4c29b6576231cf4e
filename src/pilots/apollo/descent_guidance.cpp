// A target is a position R, a velocity V, an acceleration A and a forward jerk J, at a time T < 0 from now. One quartic
// in time joins the present state to R, V and A, and T is chosen so that it has that jerk too. The acceleration that is
// asked for is the quartic's, a little way ahead to allow for the lander's delay. The figures are those that Apollo 11
// flew.
#include "pilots/apollo/descent_guidance.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

struct QuarticTarget {
    glm::dvec2 position_m;
    glm::dvec2 velocity_mps;
    glm::dvec2 acceleration_mps2;
    double jerk_mps3;
    double first_time_s;
    double last_time_s;
};

constexpr QuarticTarget kBrakingTarget{{-3254.8, 52.4}, {-0.317, -32.271}, {-2.7750, 0.1902}, -0.005738, -664, -62};
constexpr QuarticTarget kApproachTarget{{-8.17, 33.86}, {0.0756, -1.522}, {-0.1561, -0.0800}, 0.000551, -172, -12};
constexpr double kLead_s = 2.2;
constexpr glm::dvec2 kVerticalVelocity_mps(0, -0.914);
constexpr double kVerticalResponse_s = 10;

// The real engine's throat wore away between these and full thrust, so it was never run there.
constexpr double kThrottleDownShare = 0.613;
constexpr double kThrottleUpShare = 0.677;

/// By Newton's method, from `time_s`.
double target_time_s(const QuarticTarget& target, const SiteFrame::Point& point, double time_s) {
    constexpr int kRounds = 8;
    const double a = target.jerk_mps3;
    const double b = 6 * target.acceleration_mps2.x;
    const double c = 18 * target.velocity_mps.x + 6 * point.velocity_mps.x;
    const double d = 24 * (target.position_m.x - point.position_m.x);
    for (int i = 0; i < kRounds; ++i) {
        const double slope = (3 * a * time_s + 2 * b) * time_s + c;
        if (slope == 0) break;
        const double next_s = time_s - (((a * time_s + b) * time_s + c) * time_s + d) / slope;
        time_s = std::clamp(next_s, 2 * time_s, time_s / 2);
    }
    return time_s;
}

glm::dvec2 quartic_mps2(const QuarticTarget& target, const SiteFrame::Point& point, double time_s) {
    const double q = (time_s + kLead_s) / time_s;
    return (target.position_m - point.position_m) * ((3 * q * q - 2 * q) * 12 / square(time_s)) +
           target.velocity_mps * ((4 * q * q - 3 * q) * 6 / time_s) +
           point.velocity_mps * ((2 * q * q - q) * 6 / time_s) + target.acceleration_mps2 * (6 * q * q - 6 * q + 1);
}

}  // namespace

SiteFrame::SiteFrame(const Scenario& model, const State& state, double range_m, double side)
    : world_(model.world),
      terrain_(model.terrain),
      center_height_m_(model.vehicle.center_height_m),
      side_(side),
      site_downrange_m_(state.downrange_m + side * range_m),
      site_x_m_(wrap_positive(state.position_m.x + side * range_m, terrain_->width_m())),
      site_y_m_(terrain_->height_m(site_x_m_)) {}

glm::dvec2 SiteFrame::up_at(const State& state) const {
    const SinCos round = sin_cos(world_.is_round() ? -range_m(state) / world_.radius_m : 0);
    return {round.sin, round.cos};
}

SiteFrame::Point SiteFrame::point_of(const State& state) const {
    const glm::dvec2 up = up_at(state);
    const glm::dvec2 velocity_mps =
        glm::dvec2(up.y, -up.x) * (side_ * state.velocity_mps.x) + up * state.velocity_mps.y;
    const double feet_m = state.position_m.y - center_height_m_;
    if (!world_.is_round()) return {{-range_m(state), feet_m - site_y_m_}, velocity_mps};
    return {up * (world_.radius_m + feet_m) - glm::dvec2(0, world_.radius_m + site_y_m_), velocity_mps};
}

glm::dvec2 SiteFrame::gravity_mps2(const glm::dvec2& position_m) const {
    if (!world_.is_round()) return {0, -world_.gravity_mps2};
    const glm::dvec2 from_center_m = position_m + glm::dvec2(0, world_.radius_m + site_y_m_);
    const double radius_m = glm::length(from_center_m);
    return from_center_m * (-world_.gravity_mps2 * square(world_.radius_m / radius_m) / radius_m);
}

double SiteFrame::angle_rad(const State& state, const glm::dvec2& way) const {
    const glm::dvec2 up = up_at(state);
    return arctan2(-side_ * glm::dot(way, glm::dvec2(up.y, -up.x)), glm::dot(way, up));
}

double SiteFrame::height_over_terrain_m(const glm::dvec2& position_m) const {
    if (!world_.is_round()) return position_m.y + site_y_m_ - terrain_->height_m(site_x_m_ + side_ * position_m.x);
    const glm::dvec2 from_center_m = position_m + glm::dvec2(0, world_.radius_m + site_y_m_);
    return glm::length(from_center_m) - world_.radius_m -
           terrain_->height_m(site_x_m_ + side_ * world_.radius_m * arctan2(from_center_m.x, from_center_m.y));
}

DescentGuidance::DescentGuidance(DescentProgram program)
    : program_(program),
      target_time_s_((program == DescentProgram::Braking ? kBrakingTarget : kApproachTarget).first_time_s),
      is_at_full_thrust_(program == DescentProgram::Braking) {}

EngineDemand DescentGuidance::demand(const SiteFrame& frame, const SiteFrame::Point& point, double full_mps2,
                                     double elapsed_s) {
    if (program_ == DescentProgram::Braking) {
        target_time_s_ = target_time_s(kBrakingTarget, point, target_time_s_ + elapsed_s);
        if (target_time_s_ > kBrakingTarget.last_time_s) {
            program_ = DescentProgram::Approach;
            target_time_s_ = kApproachTarget.first_time_s;
        }
    }
    if (program_ == DescentProgram::Approach) {
        target_time_s_ = target_time_s(kApproachTarget, point, target_time_s_ + elapsed_s);
        if (target_time_s_ > kApproachTarget.last_time_s) program_ = DescentProgram::Vertical;
    }
    const QuarticTarget& target = program_ == DescentProgram::Braking ? kBrakingTarget : kApproachTarget;
    glm::dvec2 push_mps2 =
        (program_ == DescentProgram::Vertical ? (kVerticalVelocity_mps - point.velocity_mps) / kVerticalResponse_s
                                              : quartic_mps2(target, point, target_time_s_)) -
        frame.gravity_mps2(point.position_m);
    const double share = glm::length(push_mps2) / full_mps2;
    if (share > 1) {  // the height comes first
        push_mps2.y = std::clamp(push_mps2.y, -full_mps2, full_mps2);
        push_mps2.x = std::copysign(std::sqrt(square(full_mps2) - square(push_mps2.y)), push_mps2.x);
    }
    is_at_full_thrust_ = share > (is_at_full_thrust_ ? kThrottleDownShare : kThrottleUpShare);
    return {share > 0 ? glm::normalize(push_mps2) : glm::dvec2(0, 1), is_at_full_thrust_ ? 1 : share};
}

DescentTrial try_descent(const Scenario& model, const State& state, const SiteFrame& frame, DescentGuidance guidance,
                         double trim_s) {
    constexpr double kStride_s = 1;
    constexpr int kMostStrides = 2000;
    constexpr double kFurthestMiss_m = 40;
    constexpr double kLeastHeight_m = 20;  // until P65
    const Vehicle& vehicle = model.vehicle;
    SiteFrame::Point point = frame.point_of(state);
    double fuel_kg = state.fuel_kg;
    DescentTrial trial;
    for (int i = 0; i < kMostStrides && (fuel_kg > 0 || vehicle.unlimited_fuel); ++i) {
        const double full_mps2 = vehicle.full_thrust_n() * model.errors.exhaust_scale / vehicle.mass_kg(fuel_kg);
        const EngineDemand demand = guidance.demand(frame, point, full_mps2, kStride_s);
        if (guidance.program() == DescentProgram::Braking)
            trial.throttled_s = guidance.is_at_full_thrust() ? 0 : trial.throttled_s + kStride_s;
        const double height_m = frame.height_over_terrain_m(point.position_m);
        if (height_m < (guidance.program() == DescentProgram::Vertical ? 0 : kLeastHeight_m)) {
            trial.lands = guidance.program() == DescentProgram::Vertical &&
                          std::abs(point.position_m.x) < kFurthestMiss_m &&
                          std::abs(point.velocity_mps.x) < model.limits.horizontal_mps &&
                          -point.velocity_mps.y < model.limits.vertical_mps;
            break;
        }
        const double throttle =
            std::max(demand.throttle * std::clamp(i + 1 - trim_s / kStride_s, 0.0, 1.0), vehicle.min_throttle);
        const glm::dvec2 change_mps = (demand.way * (throttle * full_mps2) +
                                       frame.gravity_mps2(point.position_m + point.velocity_mps * (kStride_s / 2))) *
                                      kStride_s;
        point.position_m += (point.velocity_mps + change_mps / 2.0) * kStride_s;
        point.velocity_mps += change_mps;
        if (!vehicle.unlimited_fuel) fuel_kg -= throttle * vehicle.burn_rate_kgps * kStride_s;
    }
    return trial;
}

}  // namespace lander
