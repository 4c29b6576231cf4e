// The lander: an Apollo lunar module, scaled to the vehicle's size. Only its legs are stretched to fit.
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/target.hpp"
#include "render/ships/model_builder.hpp"

namespace lander {
namespace {

constexpr Material kGoldFoil{{0.90F, 0.52F, 0.11F}, 0.93F, 1};
constexpr Material kAmberFoil{{0.66F, 0.24F, 0.04F}, 0.93F, 1};
constexpr Material kSilverFoil{{0.78F, 0.78F, 0.80F}, 0.9F, 0.7F};
constexpr Material kBlackBlanket{{0.012F, 0.012F, 0.014F}, 0.3F, 0.35F};
constexpr Material kPanel{{0.56F, 0.56F, 0.54F}, 0.55F, 0.1F};
constexpr Material kDarkPanel{{0.20F, 0.20F, 0.195F}, 0.5F, 0.1F};
constexpr Material kMetal{{0.66F, 0.66F, 0.68F}, 0.7F};
constexpr Material kBell{{0.14F, 0.135F, 0.13F}, 0.7F};
constexpr Material kGlass{{0.002F, 0.006F, 0.014F}, 1};

// Of the real one, whose proportions the places below are in.
constexpr double kApolloHalfSpan_m = 4.25;
constexpr double kApolloCenterHeight_m = 3.5;

constexpr float kDeck = 0.04F;   // the top of the descent stage
constexpr float kKeel = -0.44F;  // and its bottom
constexpr float kStageRadius = 0.56F;

/// The body keeps its shape. It is as large as the vehicle's height allows, or a little larger than its span does.
glm::vec3 body_scale_m(double half_span_m, double height_m) {
    constexpr double kMostOverSpan = 1.15;
    const double scale = std::min(height_m / kApolloCenterHeight_m, kMostOverSpan * half_span_m / kApolloHalfSpan_m);
    return glm::dvec3(kApolloHalfSpan_m, kApolloCenterHeight_m, kApolloHalfSpan_m) * scale;
}

/// Places are in the real one's half-spans across and centre heights up, with the hatch towards +Z. Thicknesses are in
/// centre heights.
class LanderBuilder : public ModelBuilder {
public:
    /// `center` is the height, in the whole lander, of the model's origin.
    LanderBuilder(double span_m, double height_m, float center)
        : feet_m_(span_m / 2, height_m),
          scale_m_(body_scale_m(span_m / 2, height_m)),
          center_(center),
          unit_m_(scale_m_.y) {}

    /// A tall vehicle's body sits low, so that it does not stand on stilts.
    LanderBuilder(double span_m, double height_m) : LanderBuilder(span_m, height_m, 0) {
        constexpr float kTallestStance = 1.05F;
        center_ = std::max(feet_m_.y / scale_m_.y - kTallestStance, 0.0F);
    }

    void descent_stage() {
        // An octagon with wide faces behind the legs, in halves that can break apart.
        const auto ring = [&](float y, float radius) {
            Corners corners;
            for (int quarter = 0; quarter < 4; ++quarter) {
                for (const float side : {0.48F, -0.48F}) corners.push_back(around(quarter, radius, y, side * radius));
            }
            return corners;
        };
        solid({ring(kKeel, kStageRadius), ring(-0.2F, kStageRadius)},
              {kGoldFoil, kAmberFoil, kAmberFoil, kBlackBlanket, kGoldFoil, kGoldFoil, kAmberFoil, kGoldFoil});
        wall(ring(kKeel, 0.45F), ring(-0.5F, 0.3F), {kBlackBlanket});
        end_part();
        solid({ring(-0.2F, kStageRadius), ring(kDeck, kStageRadius)},
              {kGoldFoil, kBlackBlanket, kAmberFoil, kBlackBlanket, kGoldFoil, kBlackBlanket, kAmberFoil, kGoldFoil});
        polygon(ring(kDeck + 0.004F, 0.52F), kSilverFoil);
        for (const float x_side : {-1.0F, 1.0F}) {
            for (const float z_side : {-1.0F, 1.0F}) plume_deflector(x_side, z_side);
        }
        end_part();

        model.bell_m = at(0, -0.7F, 0);
        model.bell_radius_m = 0.2F * unit_m_;
        turned(at(0, kKeel, 0), model.bell_m, thick({{0, 0.07F}, {0.35F, 0.135F}, {0.7F, 0.177F}, {1, 0.2F}}), 14,
               kBell);
        end_part();
    }

    /// A chute under each thruster that fires downwards, which kept its flame off the foil.
    void plume_deflector(float x_side, float z_side) {
        const auto edge = [&](float out, float y, float aside) {
            return at(x_side * (0.43F + out + aside), y, z_side * (0.36F + out - aside));
        };
        for (const float side : {-0.05F, 0.05F}) {
            polygon(
                {edge(-0.02F, 0.27F, 0), edge(0, 0.27F, 0.7F * side), edge(0.11F, 0.02F, side), edge(0.08F, 0.02F, 0)},
                kBlackBlanket);
        }
        rod(edge(0.08F, 0.02F, 0), edge(0.01F, -0.12F, 0), 0.008F * unit_m_, kMetal);
    }

    void ascent_engine() {
        model.bell_m = at(0, kDeck - 0.05F, 0);
        model.bell_radius_m = 0.12F * unit_m_;
        turned(at(0, kDeck, 0), model.bell_m, thick({{0, 0.1F}, {1, 0.12F}}), 14, kBell);
        turned(at(0, kDeck, 0), at(0, kDeck - 0.015F, 0), thick({{0, 0.2F}, {1, 0.1F}}), 10, kAmberFoil);
        end_part();
    }

    void ascent_stage() {
        cabin();
        tank(-1, 0.54F);
        tank(1, 0.63F);
        for (const float x_side : {-1.0F, 1.0F}) {
            for (const float z_side : {-1.0F, 1.0F}) thruster_quad(x_side, z_side);
        }
        antennas();
    }

    void legs(const glm::dvec2& stroke_m) {
        for (int quarter = 0; quarter < 4; ++quarter) leg(quarter, stroke_m);
    }

    /// They hang 1.7 m under every foot but the ladder's. Near the ground they sink into it, and it hides them.
    void contact_probes(const glm::dvec2& stroke_m) {
        for (int quarter = 1; quarter < 4; ++quarter) {
            const glm::vec3 sole = sole_of(quarter, stroke_m);
            rod(sole, sole - glm::vec3(0, 0.49F * unit_m_, 0), 0.008F * unit_m_, kAmberFoil);
        }
    }

    void leg(int quarter, const glm::dvec2& stroke_m) {
        const glm::vec3 shoulder = around(quarter, std::clamp(0.74F * feet_m_.x / scale_m_.x, 0.68F, 0.9F), -0.08F, 0);
        const glm::vec3 sole = sole_of(quarter, stroke_m);
        const glm::vec3 ankle = sole + glm::vec3(0, 0.05F * unit_m_, 0);
        const glm::vec3 knee = shoulder + (ankle - shoulder) * 0.58F;
        rod(shoulder, knee, 0.036F * unit_m_, kGoldFoil);
        rod(knee, ankle, 0.024F * unit_m_, kSilverFoil);
        for (const float side : {-0.25F, 0.25F}) {
            rod(shoulder, around(quarter, kStageRadius, kDeck - 0.02F, side), 0.016F * unit_m_, kBlackBlanket);
            rod(shoulder, around(quarter, kStageRadius, kKeel + 0.02F, side), 0.014F * unit_m_, kAmberFoil);
            rod(knee, around(quarter, kStageRadius, kKeel, side), 0.018F * unit_m_, kGoldFoil);
        }
        turned(sole, ankle, thick({{0, 0}, {0, 0.085F}, {0.8F, 0.13F}, {1, 0}}), 10, kGoldFoil);
        if (quarter == 0) ladder(shoulder, shoulder + (ankle - shoulder) * 0.78F);
        end_part();
    }

    void cabin() {
        const auto ring = [&](float z, float width, float low, float high) {
            const float bevel = 0.27F * (high - low);
            return Corners{at(-0.55F * width, low, z),  at(0.55F * width, low, z), at(width, low + bevel, z),
                           at(width, high - bevel, z),  at(0.5F * width, high, z), at(-0.5F * width, high, z),
                           at(-width, high - bevel, z), at(-width, low + bevel, z)};
        };
        solid({ring(-0.28F, 0.30F, 0.08F, 0.70F), ring(-0.12F, 0.36F, kDeck, 0.76F), ring(0.14F, 0.36F, kDeck, 0.76F)},
              {kDarkPanel, kBlackBlanket, kPanel, kDarkPanel, kPanel, kPanel, kDarkPanel, kBlackBlanket});
        turned(at(0, 0.76F, 0), at(0, 0.83F, 0), thick({{0, 0.13F}, {1, 0.12F}, {1, 0.09F}, {0.2F, 0}}), 10,
               kDarkPanel);
        end_part();

        constexpr float kFace = 0.42F;
        solid({ring(0.14F, 0.32F, 0.08F, 0.70F), ring(0.33F, 0.32F, 0.08F, 0.70F), ring(kFace, 0.27F, 0.11F, 0.66F)},
              {kPanel, kBlackBlanket, kPanel, kSilverFoil, kPanel, kPanel, kBlackBlanket, kDarkPanel});
        // The beam between the two triangular windows, and the hatch below it.
        solid({{at(-0.06F, 0.36F, kFace), at(0.06F, 0.36F, kFace), at(0.06F, 0.69F, kFace - 0.05F),
                at(-0.06F, 0.69F, kFace - 0.05F)},
               {at(-0.04F, 0.37F, 0.47F), at(0.04F, 0.37F, 0.47F), at(0.04F, 0.67F, 0.51F), at(-0.04F, 0.67F, 0.51F)}},
              {kPanel});
        for (const float side : {-1.0F, 1.0F}) {
            polygon({at(side * 0.06F, 0.35F, kFace + 0.004F), at(side * 0.265F, 0.5F, kFace + 0.004F),
                     at(side * 0.17F, 0.615F, kFace + 0.004F), at(side * 0.06F, 0.615F, kFace + 0.004F)},
                    kBlackBlanket);
            polygon({at(side * 0.08F, 0.40F, kFace + 0.008F), at(side * 0.225F, 0.545F, kFace + 0.008F),
                     at(side * 0.08F, 0.575F, kFace + 0.008F)},
                    kGlass);
        }
        box(at(0, 0.225F, kFace), size(0.115F, 0.105F, 0.02F), kBlackBlanket);
        box(at(0, 0.225F, kFace), size(0.09F, 0.085F, 0.028F), kDarkPanel);
        end_part();

        box(at(0, 0.48F, -0.38F), size(0.34F, 0.17F, 0.1F), kDarkPanel);  // the equipment bay
        end_part();
    }

    /// The propellant tanks' faceted covers. The lighter fuel sits further out, as on the real one.
    void tank(float side, float reach) {
        constexpr float kSixthTurn_rad = 1.0472F;
        const auto ring = [&](float x, float size) {
            Corners corners;
            for (int k = 0; k < 6; ++k) {
                const float angle_rad = kSixthTurn_rad * static_cast<float>(k);
                corners.push_back(at(side * x, 0.26F + 0.21F * size * std::cos(angle_rad),
                                     0.24F * size * std::sin(angle_rad) - 0.02F));
            }
            return corners;
        };
        solid({ring(0.28F, 1), ring(reach - 0.11F, 0.95F), ring(reach, 0.5F)},
              {kPanel, kDarkPanel, kBlackBlanket, kBlackBlanket, kPanel});
        end_part();
    }

    void thruster_quad(float x_side, float z_side) {
        const glm::vec3 hub = at(0.47F * x_side, 0.47F, 0.4F * z_side);
        rod(hub, at(0.3F * x_side, 0.56F, 0.24F * z_side), 0.014F * unit_m_, kDarkPanel);
        rod(hub, at(0.3F * x_side, 0.34F, 0.24F * z_side), 0.014F * unit_m_, kDarkPanel);
        box(hub, glm::vec3(0.04F, 0.05F, 0.04F) * unit_m_, kBlackBlanket);
        for (const glm::vec3& exhaust :
             {glm::vec3(0, 1, 0), glm::vec3(0, -1, 0), glm::vec3(x_side, 0, 0), glm::vec3(0, 0, z_side)}) {
            const glm::vec3 mouth = hub + exhaust * (0.135F * unit_m_);
            turned(hub, mouth, thick({{0.3F, 0.012F}, {1, 0.032F}}), 6, kMetal);
            model.thrusters.push_back({mouth, exhaust});
        }
        end_part();
    }

    void antennas() {
        dish(at(0, 0.68F, 0.36F), at(0, 0.85F, 0.4F), {0, 0.25F, 1}, 0.1F);                      // rendezvous radar
        dish(at(-0.3F, 0.6F, -0.05F), at(-0.42F, 0.88F, -0.05F), {-0.4F, 0.8F, -0.45F}, 0.11F);  // S-band, to Earth
        for (const float side : {-1.0F, 1.0F}) {
            const glm::vec3 tip = at(0.3F * side, 1, -0.3F);
            const glm::vec3 arm(0.06F * unit_m_, 0, 0);
            rod(at(0.15F * side, 0.7F, -0.22F), tip, 0.007F * unit_m_, kMetal);
            rod(tip - arm, tip + arm, 0.006F * unit_m_, kMetal);
        }
        end_part();
    }

private:
    /// The front and back legs take the mean of the side ones' strokes.
    glm::vec3 sole_of(int quarter, const glm::dvec2& stroke_m) const {
        const double crushed_m = quarter % 2 == 0 ? (stroke_m.x + stroke_m.y) / 2 : stroke_m[quarter == 1 ? 1 : 0];
        const glm::vec3 out = around(quarter, 1, 0, 0) / scale_m_.x * feet_m_.x;
        return {out.x, static_cast<float>(crushed_m) - feet_m_.y, out.z};
    }

    glm::vec3 at(float x, float y, float z) const { return glm::vec3(x, y - center_, z) * scale_m_; }

    glm::vec3 size(float x, float y, float z) const { return glm::vec3(x, y, z) * scale_m_; }

    /// A place `out` along a leg and `aside` of it. Leg 0 is the front one.
    glm::vec3 around(int quarter, float out, float y, float aside) const {
        glm::vec2 place(-aside, out);
        for (int turn = 0; turn < quarter; ++turn) place = {place.y, -place.x};
        return at(place.x, y, place.y);
    }

    /// A profile for `turned`, from one whose radii are thicknesses.
    std::vector<glm::vec2> thick(std::vector<glm::vec2> profile) const {
        for (glm::vec2& point : profile) point.y *= unit_m_;
        return profile;
    }

    void ladder(const glm::vec3& top, const glm::vec3& bottom) {
        constexpr int kRungs = 9;
        const glm::vec3 proud(0, 0.02F * unit_m_, 0.06F * unit_m_);
        const glm::vec3 half_width(0.075F * unit_m_, 0, 0);
        for (const float side : {-1.0F, 1.0F}) {
            rod(top + proud + half_width * side, bottom + proud + half_width * side, 0.009F * unit_m_, kMetal);
        }
        for (int rung = 0; rung < kRungs; ++rung) {
            const glm::vec3 middle = top + proud + (bottom - top) * (static_cast<float>(rung) / (kRungs - 1));
            rod(middle - half_width, middle + half_width, 0.007F * unit_m_, kMetal);
        }
        box(at(0, kDeck + 0.02F, 0.6F), size(0.11F, 0.007F, 0.17F), kMetal);  // the porch
    }

    void dish(const glm::vec3& root, const glm::vec3& hub, const glm::vec3& facing, float radius) {
        const glm::vec3 depth = glm::normalize(facing) * (0.45F * radius * unit_m_);
        rod(root, hub, 0.014F * unit_m_, kDarkPanel);
        turned(hub, hub + depth, thick({{0, 0}, {0.35F, 0.6F * radius}, {1, radius}}), 10, kPanel);
        rod(hub, hub + depth * 2.2F, 0.007F * unit_m_, kBlackBlanket);
        end_part();
    }

    glm::vec2 feet_m_;  ///< Out, and down.
    glm::vec3 scale_m_;
    float center_;
    float unit_m_;
};

}  // namespace

ShipModel make_lander_model(const Vehicle& vehicle, const glm::dvec2& stroke_m) {
    LanderBuilder builder(vehicle.foot_span_m, vehicle.center_height_m);
    builder.descent_stage();
    builder.legs(stroke_m);
    builder.ascent_stage();
    builder.contact_probes(stroke_m);
    return builder.model;
}

ShipModel make_descent_stage(const Vehicle& vehicle, const glm::dvec2& stroke_m) {
    LanderBuilder builder(vehicle.foot_span_m, vehicle.center_height_m);
    builder.descent_stage();
    builder.legs(stroke_m);
    return builder.model;
}

ShipModel make_flown_model(const Scenario& scenario, const glm::dvec2& stroke_m) {
    const Vehicle& vehicle = scenario.vehicle;
    const bool is_bound_for_orbit = has_target(scenario) || scenario.goal.periapsis_m;
    if (!scenario.ascent.is_flying && !(is_bound_for_orbit && vehicle.base == "apollo-ascent"))
        return make_lander_model(vehicle, stroke_m);
    // The top of a larger lander, so that the cabin and its tanks fill the vehicle's outline.
    constexpr double kWidening = 1.9;
    constexpr double kHeightening = 2.3;
    constexpr float kCabinMiddle = 0.41F;
    LanderBuilder builder(kWidening * vehicle.foot_span_m, kHeightening * vehicle.center_height_m, kCabinMiddle);
    builder.ascent_engine();
    builder.ascent_stage();
    return builder.model;
}

}  // namespace lander
