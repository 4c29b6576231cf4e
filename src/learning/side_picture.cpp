#include "learning/side_picture.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/contact.hpp"
#include "lander/sim/target.hpp"
#include "learning/rays.hpp"

namespace lander::learning {
namespace {

using Colour = glm::dvec3;

constexpr Colour kSky(8, 10, 20);
constexpr Colour kGround(96, 96, 102);
constexpr Colour kRim(176, 176, 182);
constexpr Colour kOtherPad(90, 150, 230);
constexpr Colour kAimedPad(80, 230, 120);
constexpr Colour kRay(34, 52, 78);
constexpr Colour kHull(235, 235, 240);
constexpr Colour kWreck(240, 70, 60);
constexpr Colour kFlame(255, 170, 50);
constexpr glm::dvec2 kSize_px(kPictureWidth_px, kPictureHeight_px);

class Canvas {
public:
    Canvas() : bytes_(std::size_t{3} * kPictureWidth_px * kPictureHeight_px) {
        for (std::size_t i = 0; i < bytes_.size(); ++i)
            bytes_[i] = static_cast<std::uint8_t>(kSky[static_cast<int>(i % 3)]);
    }

    void blend(int x, int y, const Colour& colour, double cover) {
        if (!(cover > 0)) return;
        const std::size_t first = 3 * static_cast<std::size_t>(y * kPictureWidth_px + x);
        for (int channel = 0; channel < 3; ++channel) {
            std::uint8_t& byte = bytes_[first + static_cast<std::size_t>(channel)];
            byte = static_cast<std::uint8_t>(byte + (colour[channel] - byte) * std::min(cover, 1.0));
        }
    }

    /// With round ends, and a width that goes from one figure to the other.
    void line(const glm::dvec2& from_px, const glm::dvec2& to_px, const Colour& colour, double from_width_px,
              double to_width_px) {
        const double margin_px = std::max(from_width_px, to_width_px) / 2 + 1;
        const glm::ivec2 low(glm::clamp(glm::min(from_px, to_px) - margin_px, glm::dvec2(0), kSize_px));
        const glm::ivec2 high(glm::clamp(glm::max(from_px, to_px) + margin_px + 1.0, glm::dvec2(0), kSize_px));
        const glm::dvec2 way_px = to_px - from_px;
        const double squared_px2 = std::max(glm::dot(way_px, way_px), 1e-12);
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                const glm::dvec2 offset_px = glm::dvec2(x, y) + 0.5 - from_px;
                const double share = std::clamp(glm::dot(offset_px, way_px) / squared_px2, 0.0, 1.0);
                blend(x, y, colour,
                      glm::mix(from_width_px, to_width_px, share) / 2 + 0.5 - glm::length(offset_px - way_px * share));
            }
        }
    }
    void line(const glm::dvec2& from_px, const glm::dvec2& to_px, const Colour& colour, double width_px) {
        line(from_px, to_px, colour, width_px, width_px);
    }

    std::vector<std::uint8_t> take() { return std::move(bytes_); }

private:
    std::vector<std::uint8_t> bytes_;
};

class Painter {
public:
    Painter(const Episode& episode, Skill skill)
        : episode_(episode),
          scenario_(episode.flight().simulation().scenario()),
          state_(episode.flight().simulation().state()),
          skill_(skill) {
        frame();
    }

    std::vector<std::uint8_t> paint() {
        if (skill_ == Skill::Flying) paint_rays();
        paint_ground();
        paint_goal();
        paint_lander();
        paint_fuel();
        return canvas_.take();
    }

private:
    /// It takes in the lander and its goal.
    void frame() {
        constexpr double kMargin = 1.5;
        const double radius_m = outline_radius_m(scenario_.vehicle);
        const glm::dvec2 to_go_m =
            skill_ == Skill::Flying
                ? episode_.course().gap(scenario_, state_, Course::leg_of(scenario_, state_)).to_go_m
                : glm::dvec2(0);
        const glm::dvec2 span_m = glm::abs(to_go_m) * kMargin + (skill_ == Skill::Flying ? 12 : 4) * radius_m;
        scale_pxpm_ = std::min(kSize_px.x / span_m.x, kSize_px.y / span_m.y);
        middle_m_ = state_.position_m + to_go_m / 2.0;
    }

    glm::dvec2 pixel_of(const glm::dvec2& place_m) const {
        return kSize_px / 2.0 + (place_m - middle_m_) * glm::dvec2(scale_pxpm_, -scale_pxpm_);
    }

    void paint_rays() {
        const std::array<double, kRays> ranges_m = ray_ranges_m(scenario_, state_.position_m);
        for (std::size_t ray = 0; ray < kRays; ++ray) {
            canvas_.line(pixel_of(state_.position_m),
                         pixel_of(state_.position_m + ray_directions()[ray] * ranges_m[ray]), kRay, 1);
        }
    }

    void paint_ground() {
        constexpr double kPadDepth_px = 4;
        constexpr double kRimDepth_px = 1.5;
        const Terrain& terrain = *scenario_.terrain;
        for (int x = 0; x < kPictureWidth_px; ++x) {
            const double x_m = middle_m_.x + (x + 0.5 - kSize_px.x / 2) / scale_pxpm_;
            const double top_px = pixel_of({x_m, terrain.height_m(x_m)}).y;
            const std::optional<int> pad = terrain.pad_under(x_m, x_m);
            const Colour& edge = !pad ? kRim : (pad == episode_.course().pad() ? kAimedPad : kOtherPad);
            for (int y = static_cast<int>(std::clamp(top_px, 0.0, kSize_px.y)); y < kPictureHeight_px; ++y) {
                canvas_.blend(x, y, edge, y + 1 - top_px);
                canvas_.blend(x, y, kGround, y + 1 - top_px - (pad ? kPadDepth_px : kRimDepth_px));
            }
        }
    }

    /// So that it shows however far away it is.
    void paint_goal() {
        const std::optional<int> pad = episode_.course().pad();
        if (has_target(scenario_)) {
            const glm::dvec2 at_px = pixel_of(state_.position_m + target_from(scenario_, state_).position_m);
            canvas_.line(at_px, at_px, kAimedPad, 8);
        }
        if (!pad || scenario_.terrain->is_endless(scenario_.terrain->pad(*pad))) return;
        const Pad& aimed = scenario_.terrain->pad(*pad);
        for (const double edge_m : {aimed.left_m, aimed.right_m}) {
            const double x_m = state_.position_m.x + scenario_.terrain->offset_m(state_.position_m.x, edge_m);
            const glm::dvec2 foot_px = pixel_of({x_m, aimed.y_m});
            canvas_.line(foot_px, foot_px - glm::dvec2(0, 10), kAimedPad, 1, 4);
        }
    }

    void paint_lander() {
        constexpr double kLeastRadius_px = 9;  // so that its lean shows from any distance
        const Vehicle& vehicle = scenario_.vehicle;
        const double size_pxpm = std::max(scale_pxpm_, kLeastRadius_px / outline_radius_m(vehicle));
        const auto at = [&](const glm::dvec3& body_m) {
            return pixel_of(state_.position_m) +
                   glm::dvec2(state_.attitude * body_m) * glm::dvec2(size_pxpm, -size_pxpm);
        };
        const Outline outline = outline_of(vehicle);
        const double height_m = vehicle.center_height_m;
        const double jet_px = vehicle.foot_span_m * size_pxpm / 4;
        if (const double throttle = state_.actuation.throttle; state_.actuation.thrust_n > 0) {
            canvas_.line(at({0, -0.7 * height_m, 0}), at({0, -height_m * (1 + 1.6 * throttle), 0}), kFlame, jet_px, 1);
        }
        for (int axis = 0; axis < 3; ++axis) {
            // A jet on an arm square to its axis, which blows against the way that it turns the lander.
            const glm::dvec3 arm_m =
                axis == 1 ? glm::dvec3(vehicle.foot_span_m / 3, 0, 0) : glm::dvec3(0, 0.8 * height_m, 0);
            glm::dvec3 spin(0);
            spin[axis] = state_.actuation.rcs_level[axis];
            if (std::abs(spin[axis]) > 0.05)
                canvas_.line(at(arm_m), at(arm_m - glm::cross(spin, arm_m)), kFlame, jet_px / 3, 1);
        }
        // Two outlines at right angles, so that pitch and yaw show too.
        const bool is_wrecked = episode_.is_over() && episode_.ending().summary.outcome == Outcome::Crashed;
        const Colour& colour = is_wrecked ? kWreck : kHull;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const glm::dvec2& from_m = outline[i];
            const glm::dvec2& to_m = outline[(i + 1) % outline.size()];
            canvas_.line(at({0, from_m.y, from_m.x}), at({0, to_m.y, to_m.x}), colour * 0.5, 1);
        }
        for (std::size_t i = 0; i < outline.size(); ++i)
            canvas_.line(at({outline[i], 0}), at({outline[(i + 1) % outline.size()], 0}), colour, 2);
    }

    void paint_fuel() {
        constexpr glm::dvec2 kStart_px(14, 14);
        constexpr glm::dvec2 kLength_px(100, 0);
        canvas_.line(kStart_px, kStart_px + kLength_px, kRay, 6);
        if (state_.fuel_kg > 0)
            canvas_.line(kStart_px, kStart_px + kLength_px * (state_.fuel_kg / scenario_.vehicle.fuel_kg), kFlame, 6);
    }

    const Episode& episode_;
    const Scenario& scenario_;
    const State& state_;
    Skill skill_;
    glm::dvec2 middle_m_{0};
    double scale_pxpm_ = 1;
    Canvas canvas_;
};

}  // namespace

std::vector<std::uint8_t> side_picture(const Episode& episode, Skill skill) {
    return Painter(episode, skill).paint();
}

}  // namespace lander::learning
