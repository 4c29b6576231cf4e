// The lander is a rigid body in the plane, moved in steps of a millisecond. In each, the ground gives the impulses that
// just keep every corner out of it, with Coulomb's friction. They are found touch by touch, over and over, until they
// agree. So a foot that grips does not move at all, and a lander at rest cannot creep.
//
// A strut passes on no more than its crushing force, and shortens instead. A blow that it could take elastically is
// partly given back, as a bounce. No impulse ever pushes the way that its point is moving, so the energy never rises.
#include "lander/sim/legs.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/ground/touches.hpp"

namespace lander {
namespace {

// Apollo's primary struts, two to a side (NASA TN D-6850), and the lander that they are scaled from.
constexpr double kApolloStroke_m = 0.813;
constexpr double kApolloSoftStroke_m = 0.254;
constexpr double kApolloCrush_n = 2 * 42'300;
constexpr double kApolloSoftCrush_n = 2 * 20'000;
constexpr double kApolloDryMass_kg = 6978;
constexpr double kApolloCenterHeight_m = 3.5;
constexpr double kElasticShare = 0.04;  // of the stroke: so Apollo's takes 0.52 m/s uncrushed, as Apollo 11's did

constexpr double kLongestSubstep_s = 0.001;
constexpr double kRestitution = 0.5;
constexpr double kLeastBounceShare = 0.03;  // of the elastic energy; a lesser blow just stops
constexpr double kLevelling_radps = 0.3;    // the feet that are out of the plane take out any pitch
constexpr double kRigid = std::numeric_limits<double>::infinity();

double moment_of(const glm::dvec2& arm, const glm::dvec2& push) {
    return arm.x * push.y - arm.y * push.x;
}

glm::dvec2 left_of(const glm::dvec2& vector) {
    return {-vector.y, vector.x};
}

struct PlaneMotion {
    glm::dvec2 velocity_mps{0};
    double rate_radps = 0;

    glm::dvec2 at(const glm::dvec2& arm_m) const { return velocity_mps + left_of(arm_m) * rate_radps; }
};

class GroundedBody {
public:
    GroundedBody(const Scenario& scenario, const State& state)
        : scenario_(scenario),
          strut_(scenario),
          mass_kg_(scenario.mass_kg(state.fuel_kg)),
          inertia_kgm2_(scenario.inertia_kgm2(state.fuel_kg).z),
          gravity_mps2_(scenario.world.gravity_mps2),
          position_m_(state.position_m),
          angles_(to_angles(state.attitude)),
          motion_{state.velocity_mps, (state.attitude * state.body_rate_radps).z},
          stroke_m_(state.gear.stroke_m) {
        if (const World& world = scenario.world; world.is_round())
            gravity_mps2_ *= square(world.radius_m / (world.radius_m + position_m_.y));
    }

    bool is_at_rest() const { return is_at_rest_; }
    bool has_hit_hull() const { return has_hit_hull_; }
    bool is_bottomed() const { return std::max(stroke_m_[0], stroke_m_[1]) >= strut_.stroke_m; }

    void move(double step_s) {
        constexpr double kStillShare = 1e-4;  // of what gravity gives in a step
        step_s_ = step_s;
        const double still_mps = kStillShare * gravity_mps2_ * step_s;
        const bool was_still = fastest_mps() <= still_mps;
        motion_.velocity_mps.y -= gravity_mps2_ * step_s;
        const Pose pose{position_m_, sin_cos(angles_.angle_rad)};
        up_ = {-pose.angle.sin, pose.angle.cos};
        // An impulse at one corner may speed another up.
        find_touches(*scenario_.terrain, scenario_.vehicle, pose, stroke_m_, 3 * fastest_mps() * step_s, touches_);
        if (!touches_.empty()) meet_ground();

        const double levelling_rad = kLevelling_radps * step_s;
        angles_.pitch_rad -= std::clamp(angles_.pitch_rad, -levelling_rad, levelling_rad);
        is_at_rest_ = was_still && fastest_mps() <= still_mps && angles_.pitch_rad == 0;
        if (is_at_rest_) motion_ = {};
        position_m_ += motion_.velocity_mps * step_s;
        angles_.angle_rad += motion_.rate_radps * step_s;
    }

    void store_in(State& state) const {
        state.downrange_m += position_m_.x - state.position_m.x;
        state.position_m = position_m_;
        state.velocity_mps = motion_.velocity_mps;
        state.attitude = to_quaternion(angles_);
        state.body_rate_radps = glm::conjugate(state.attitude) * glm::dvec3(0, 0, motion_.rate_radps);
        state.gear.stroke_m = stroke_m_;
        state.actuation = {};
    }

private:
    double fastest_mps() const {
        return glm::length(motion_.velocity_mps) + std::abs(motion_.rate_radps) * outline_radius_m(scenario_.vehicle);
    }

    void meet_ground() {
        const PlaneMotion before = motion_;
        solve(false);
        double blow_j = 0;
        glm::dvec2 elastic_j(0);
        for (const Touch& touch : touches_) {
            const double push_ns = glm::dot(touch.impulse_ns, touch.normal);
            blow_j -= push_ns * glm::dot(before.at(touch.arm_m) + motion_.at(touch.arm_m), touch.normal) / 2;
            if (!touch.foot || push_ns == 0) continue;
            const double spare_n = strut_.force_n(stroke_m_[*touch.foot]) - mass_kg_ * gravity_mps2_ / 2;
            elastic_j[*touch.foot] = std::max(spare_n, 0.0) * strut_.elastic_m / 2;
        }
        if (const double most_j = elastic_j[0] + elastic_j[1];
            blow_j > kLeastBounceShare * most_j && blow_j <= most_j) {
            for (const Touch& touch : touches_) push(touch.arm_m, touch.impulse_ns * kRestitution);
        } else if (std::ranges::any_of(touches_, [&](const Touch& touch) {
                       return glm::dot(touch.impulse_ns, up_) > most_ns(touch);
                   })) {
            motion_ = before;
            solve(true);
        }
        glm::dvec2 crush_mps(0);
        for (const Touch& touch : touches_) {
            if (touch.foot) crush_mps[*touch.foot] = std::max(crush_mps[*touch.foot], touch.crush_mps);
            has_hit_hull_ = has_hit_hull_ || (!touch.foot && touch.impulse_ns != glm::dvec2(0));
        }
        stroke_m_ = glm::min(stroke_m_ + crush_mps * step_s_, strut_.stroke_m);
    }

    /// Along the strut. One that the ground pushes from the side does not crush.
    double most_ns(const Touch& touch) const {
        constexpr double kLeastCosine = 0.2;
        if (!touch.foot || stroke_m_[*touch.foot] >= strut_.stroke_m || glm::dot(touch.normal, up_) < kLeastCosine)
            return kRigid;
        // A foot on a joint of the terrain touches twice, and has only the one strut.
        double others_ns = 0;
        for (const Touch& other : touches_)
            others_ns += &other != &touch && other.foot == touch.foot ? glm::dot(other.impulse_ns, up_) : 0;
        return std::max(strut_.force_n(stroke_m_[*touch.foot]) * step_s_ - others_ns, 0.0);
    }

    void push(const glm::dvec2& arm_m, const glm::dvec2& impulse_ns) {
        motion_.velocity_mps += impulse_ns / mass_kg_;
        motion_.rate_radps += moment_of(arm_m, impulse_ns) / inertia_kgm2_;
    }

    void solve(bool can_crush) {
        constexpr int kMostRounds = 200;
        constexpr double kAgreedShare = 1e-9;
        const double agreed_ns = kAgreedShare * mass_kg_ * (fastest_mps() + gravity_mps2_ * step_s_);
        for (Touch& touch : touches_) touch.impulse_ns = glm::dvec2(0);
        for (int round = 0; round < kMostRounds; ++round) {
            double change_ns = 0;
            for (Touch& touch : touches_) {
                const glm::dvec2 earlier_ns = touch.impulse_ns;
                push(touch.arm_m, -earlier_ns);
                solve_alone(touch, can_crush ? most_ns(touch) : kRigid);
                push(touch.arm_m, touch.impulse_ns);
                change_ns += glm::distance(touch.impulse_ns, earlier_ns);
            }
            if (change_ns <= agreed_ns) return;
        }
    }

    /// The point parts from the ground, grips or slides; and its strut holds or crushes.
    void solve_alone(Touch& touch, double limit_ns) const {
        const glm::dvec2& normal = touch.normal;
        const glm::dvec2 tangent = left_of(normal);
        const glm::dvec2 free_mps = motion_.at(touch.arm_m) + normal * (touch.gap_m / step_s_);
        touch.impulse_ns = glm::dvec2(0);
        touch.crush_mps = 0;
        const double sinking_mps = -glm::dot(free_mps, normal);
        if (sinking_mps <= 0) return;

        // An impulse changes the point's velocity by `give` times itself.
        const glm::dvec2 lever = left_of(touch.arm_m);
        const glm::dmat2 give = glm::dmat2(1 / mass_kg_) + glm::outerProduct(lever, lever) / inertia_kgm2_;
        const double friction = scenario_.contact.friction;
        const auto grips = [&](const glm::dvec2& ns) {
            return std::abs(glm::dot(ns, tangent)) <= friction * glm::dot(ns, normal);
        };
        const auto sliding_way = [&](const glm::dvec2& ns) {
            return normal + tangent * std::copysign(friction, glm::dot(ns, tangent));
        };

        glm::dvec2 impulse_ns = -(glm::inverse(give) * free_mps);
        if (!grips(impulse_ns)) {
            glm::dvec2 way = sliding_way(impulse_ns);
            if (glm::dot(normal, give * way) <= 0) way = normal;
            impulse_ns = way * (sinking_mps / glm::dot(normal, give * way));
        }
        if (glm::dot(impulse_ns, up_) > limit_ns) {
            const glm::dvec2 across = left_of(up_);
            const glm::dvec2 rigid_ns = impulse_ns;
            impulse_ns = up_ * limit_ns - across * (glm::dot(across, free_mps + give * up_ * limit_ns) /
                                                    glm::dot(across, give * across));
            if (!grips(impulse_ns)) {
                const glm::dvec2 way = glm::dot(sliding_way(impulse_ns), up_) > 0 ? sliding_way(impulse_ns) : rigid_ns;
                impulse_ns = way * (limit_ns / glm::dot(way, up_));
            }
            touch.crush_mps = -glm::dot(normal, free_mps + give * impulse_ns) / glm::dot(normal, up_);
            if (touch.crush_mps < 0) {  // it would have to grow longer, so it holds after all
                touch.crush_mps = 0;
                impulse_ns = rigid_ns;
            }
        }
        touch.impulse_ns = impulse_ns;
    }

    const Scenario& scenario_;
    Strut strut_;
    double mass_kg_;
    double inertia_kgm2_;
    double gravity_mps2_;
    glm::dvec2 position_m_;
    AttitudeAngles angles_;
    PlaneMotion motion_;
    glm::dvec2 stroke_m_;
    bool is_at_rest_ = false;
    bool has_hit_hull_ = false;

    // Of the present step.
    double step_s_ = 0;
    glm::dvec2 up_{0, 1};
    std::vector<Touch> touches_;
};

int substeps_in(double duration_s) {
    constexpr double kRounding = 1e-6;
    return static_cast<int>(std::ceil(duration_s / kLongestSubstep_s - kRounding));
}

}  // namespace

Strut::Strut(const Scenario& scenario) {
    const Vehicle& vehicle = scenario.vehicle;
    stroke_m = scenario.contact.stroke_m.value_or(kApolloStroke_m * (vehicle.center_height_m / kApolloCenterHeight_m));
    // So that it takes as much energy for each kilogram.
    crush_n = scenario.contact.crush_n.value_or(kApolloCrush_n * (vehicle.dry_mass_kg / kApolloDryMass_kg) *
                                                (kApolloCenterHeight_m / vehicle.center_height_m));
    soft_stroke_m = stroke_m * (kApolloSoftStroke_m / kApolloStroke_m);
    soft_crush_n = crush_n * (kApolloSoftCrush_n / kApolloCrush_n);
    elastic_m = kElasticShare * stroke_m;
}

double tipping_angle_rad(const Vehicle& vehicle) {
    return arctan2(vehicle.foot_span_m / 2, vehicle.center_height_m);
}

bool topples_out_of_plane(const Vehicle& vehicle, const State& state) {
    return std::abs(to_angles(state.attitude).pitch_rad) > tipping_angle_rad(vehicle) / 2;
}

bool has_bottomed(const Scenario& scenario, const State& state) {
    return std::max(state.gear.stroke_m[0], state.gear.stroke_m[1]) >= Strut(scenario).stroke_m;
}

void settle(const Scenario& scenario, State& state, double duration_s) {
    GroundedBody body(scenario, state);
    const int count = substeps_in(duration_s);
    for (int i = 0; i < count && !has_ended(state); ++i) {
        body.move(duration_s / count);
        state.time_s += duration_s / count;
        if (body.is_at_rest() || body.is_bottomed()) state.contact = Contact::Foot;
        if (body.has_hit_hull()) state.contact = Contact::Hull;
    }
    body.store_in(state);
}

std::vector<State> aftermath_of(const Scenario& scenario, State state, bool has_landed, double period_s) {
    constexpr double kLongest_s = 30;
    std::vector<State> states{state};
    if (has_landed && state.gear.is_settling) return states;
    Scenario ground = scenario;
    if (has_landed) {
        const auto [left, right] = feet_m(scenario.vehicle, pose_of(state));
        ground.terrain = std::make_shared<const Terrain>(std::vector{TerrainPoint{0, std::min(left.y, right.y)}},
                                                         scenario.terrain->width_m());
        ground.contact.friction = 1;
    }
    GroundedBody body(ground, state);
    const int count = substeps_in(period_s);
    while (!body.is_at_rest() && period_s * static_cast<double>(states.size()) < kLongest_s) {
        for (int i = 0; i < count; ++i) body.move(period_s / count);
        body.store_in(state);
        states.push_back(state);
    }
    // Generous limits can pass a landing that no legs would.
    if (has_landed && (body.has_hit_hull() || body.is_bottomed())) states.resize(1);
    return states;
}

}  // namespace lander
