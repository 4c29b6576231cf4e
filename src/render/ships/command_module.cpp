// The ship to meet in a rendezvous: an Apollo command and service module, at life size.
#include <cmath>

#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"
#include "render/ships/model_builder.hpp"

namespace lander {
namespace {

constexpr Material kMirrorTape{{0.66F, 0.67F, 0.7F}, 0.95F, 0.1F};
constexpr Material kAluminium{{0.56F, 0.56F, 0.57F}, 0.55F};
constexpr Material kRadiator{{0.8F, 0.8F, 0.77F}, 0.1F};
constexpr Material kNozzle{{0.13F, 0.11F, 0.1F}, 0.6F};
constexpr Material kShield{{0.42F, 0.27F, 0.1F}, 0.7F, 0.8F};
constexpr Material kPane{{0.008F, 0.014F, 0.025F}, 1};

// Stations, back from the tip of the docking probe.
constexpr float kNose_m = 0.45F;
constexpr float kShoulder_m = 3.1F;
constexpr float kStern_m = 7.9F;
constexpr float kNoseRadius_m = 0.45F;
constexpr float kHullRadius_m = 1.96F;
constexpr int kHullSides = 24;

class CommandModuleBuilder : public ModelBuilder {
public:
    explicit CommandModuleBuilder(float tip_m) : tip_m_(tip_m) {}

    void capsule() {
        section({{0, 0}, {0.05F, 0.09F}, {0.2F, 0.06F}, {kNose_m, 0.25F}}, 8, kAluminium);
        section({{0.3F, 0.41F}, {kNose_m, kNoseRadius_m}}, 12, kNozzle);
        section({{kNose_m, 0}, {kNose_m, kNoseRadius_m}, {kShoulder_m - 0.15F, kHullRadius_m}, {kShoulder_m, 1.9F}},
                kHullSides, kMirrorTape);
        patch(-0.27F, 0.27F, 1.5F, 2.3F, 0.03F, kAluminium);  // the hatch
        patch(-0.09F, 0.09F, 1.7F, 1.95F, 0.05F, kPane);
        for (const float side : {-1.0F, 1.0F}) {
            patch(side * 0.45F, side * 0.7F, 1.35F, 1.65F, 0.03F, kPane);
            patch(side * 0.95F, side * 1.17F, 1.8F, 2.1F, 0.03F, kPane);
        }
    }

    void service_module() {
        section({{kShoulder_m, 1.9F}, {kShoulder_m, kHullRadius_m}, {kStern_m, kHullRadius_m}}, kHullSides, kAluminium);
        section({{kStern_m, kHullRadius_m}, {kStern_m + 0.25F, 1.6F}, {kStern_m + 0.3F, 0}}, kHullSides, kShield);
        const auto end_m = static_cast<float>(kCommandModuleLength_m);
        section({{kStern_m + 0.2F, 0.35F}, {8.9F, 0.72F}, {9.9F, 1.03F}, {end_m, 1.25F}}, 16, kNozzle);
        constexpr auto kStep_rad = static_cast<float>(2 * kPi / kHullSides);
        for (int side = 0; side < kHullSides; ++side) {
            const float from_rad = kStep_rad * static_cast<float>(side);
            if (side % 3 != 0) patch(from_rad, from_rad + kStep_rad, 3.2F, 3.8F, 0.02F, kRadiator);
            if (side % 12 < 8) patch(from_rad, from_rad + kStep_rad, 6, 7.5F, 0.02F, kRadiator);
            if (side % 4 == 0) patch(from_rad, from_rad + 0.02F, 3.9F, kStern_m, 0.03F, kNozzle);
            if (side % 6 == 1) thruster_quad(from_rad);
        }
    }

    /// Four dishes on a boom.
    void high_gain_antenna() {
        const glm::vec3 hub = around(2.2F, kStern_m + 0.7F, 3.5F);
        rod(around(2.2F, kStern_m, 1.8F), hub, 0.06F, kAluminium);
        const glm::vec3 out = around(2.2F, tip_m_, 1);
        for (const float aside : {-0.42F, 0.42F}) {
            for (const float along : {-0.42F, 0.42F}) {
                const glm::vec3 dish = hub + glm::vec3(-out.z * aside, along, out.x * aside);
                rod(hub, dish, 0.03F, kAluminium);
                turned(dish, dish + out * 0.2F, {{0, 0}, {0.35F, 0.24F}, {1, 0.4F}}, 10, kRadiator);
            }
        }
    }

private:
    /// The nose is along +Y, and angles run from the hatch, at +Z.
    glm::vec3 around(float angle_rad, float station_m, float radius_m) const {
        return {radius_m * std::sin(angle_rad), tip_m_ - station_m, radius_m * std::cos(angle_rad)};
    }

    /// Each point of the profile is a station and a radius.
    void section(const std::vector<glm::vec2>& profile, int sides, const Material& material) {
        turned(around(0, 0, 0), around(0, 1, 0), profile, sides, material);
    }

    /// A plate that stands `proud_m` off the hull.
    void patch(float from_rad, float to_rad, float fore_m, float aft_m, float proud_m, const Material& material) {
        const auto on_hull = [&](float angle_rad, float station_m) {
            const float share = std::min(1.0F, (station_m - kNose_m) / (kShoulder_m - 0.15F - kNose_m));
            const float chord = std::cos((to_rad - from_rad) / 2);
            return around(angle_rad, station_m, std::lerp(kNoseRadius_m, kHullRadius_m, share) / chord + proud_m);
        };
        polygon({on_hull(from_rad, fore_m), on_hull(to_rad, fore_m), on_hull(to_rad, aft_m), on_hull(from_rad, aft_m)},
                material);
    }

    void thruster_quad(float angle_rad) {
        const glm::vec3 hub = around(angle_rad, 4.7F, kHullRadius_m + 0.14F);
        const glm::vec3 aside(std::cos(angle_rad), 0, -std::sin(angle_rad));
        box(hub, {0.15F, 0.24F, 0.15F}, kRadiator);
        for (const glm::vec3& exhaust : {aside, -aside, glm::vec3(0, 1.2F, 0), glm::vec3(0, -1.2F, 0)}) {
            turned(hub, hub + exhaust * 0.45F, {{0.3F, 0.03F}, {1, 0.09F}}, 6, kNozzle);
        }
    }

    float tip_m_;
};

}  // namespace

ShipModel make_command_module(const Vehicle& lander) {
    // At the docking range, the probe just meets the lander's cabin.
    const double cabin_reach_m = 0.92 * lander.center_height_m;
    CommandModuleBuilder builder(static_cast<float>(kDockingRange_m - cabin_reach_m));
    builder.capsule();
    builder.service_module();
    builder.high_gain_antenna();
    builder.end_part();
    return builder.model;
}

}  // namespace lander
