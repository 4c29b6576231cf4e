// The terrain's outline, carried out into three dimensions. On the flight line it is exact; further out it blurs and
// wanders, so that it becomes hills and not an extrusion, or gives way to the heights of a scenery map.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "lander/sim/scenario.hpp"
#include "render/land/basins.hpp"
#include "render/land/geography.hpp"
#include "render/land/knobs.hpp"
#include "render/land/line_blur.hpp"
#include "render/land/mapped_land.hpp"
#include "render/land/noise.hpp"
#include "render/land/short_blur.hpp"
#include "render/view/curvature.hpp"

namespace lander {

/// How far a pad reaches to each side of the flight line: enough for the front and back legs.
inline double pad_half_depth_m(const Vehicle& vehicle) {
    return 0.9 * vehicle.foot_span_m;
}

/// Each random pattern adds its own number to the world's seed, so that no two are alike. The last five have one
/// pattern for each size, which adds its level too.
enum class Pattern {
    FineWander = 1,
    BroadWander,
    FineWanderAside,
    BroadWanderAside,
    FineSway,
    BroadSway,
    Highlands,
    BoulderFields,
    Seas,
    Roughness = 0,
    Ridges = 50,
    Craters = 100,
    Boulders = 200,
    KnobFields = 300,
};

class Landform {
public:
    explicit Landform(const Scenario& scenario);

    // The work that depends on x alone, or on z alone, is done once for a whole column or row of samples.
    struct Column {
        double x_m = 0;
        double exact_m = 0;  ///< The height on the flight line.
        double lane_m = 0;   ///< Out to this |z| the ground has the exact height.
        double grading = 0;
        glm::dvec3 wander{0};  ///< Its dot product with a row's `wander_m` moves the outline along x.
        MappedLand::Taps taps;
        double mapped_m = 0;  ///< What the map adds on the flight line.
        Basins::Nearby basins{};
        double bare_m = 0;  ///< The exact height, less any knob.
        double knob_reach_m = 0;
    };
    struct Row {
        double z_m = 0;
        glm::dvec3 wander_m{0};
        MappedLand::Taps taps;
        double outline_share = 1;  ///< None is left at the poles, where all columns meet.
    };
    Column column(double x_m, double texel_m) const;
    Row row(double z_m, double texel_m) const;

    double height_m(const Column& column, const Row& row) const;

    /// To the nearest pad's edge; negative on a pad.
    double from_pad_m(double x_m) const;
    /// 1 on a pad, and 0 away from one.
    double grading(double x_m) const;

    /// How far the outline rises and falls at about this wavelength: near a place, and over its whole length.
    double ruggedness_m(double x_m, double wavelength_m) const;
    double usual_ruggedness_m(double wavelength_m) const;

    /// On a round world the wavelength is shortened a little, so that a whole number of them goes round.
    LapNoise noise(std::uint64_t seed, double wavelength_m) const;

    std::uint64_t seed_for(Pattern pattern) const { return seed_ + static_cast<std::uint64_t>(pattern); }
    std::uint64_t seed_for(Pattern pattern, int level) const {
        return scramble(seed_for(pattern) + static_cast<std::uint64_t>(level));
    }

    const Terrain& terrain() const { return *terrain_; }
    const Knobs& knobs() const { return knobs_; }
    double mean_m() const { return mean_m_; }
    /// 0 for an outline that is a plain, and 1 for one that is all hills.
    double steepness() const { return steepness_; }
    double pad_lane_m() const { return pad_lane_m_; }
    /// See sky_frame.
    const Curvature& sky() const { return sky_; }
    bool is_round() const { return sky_.is_round(); }
    double radius_m() const { return sky_.radius_m; }
    /// Null where all the land is generated.
    const MappedLand* map() const { return map_ ? &*map_ : nullptr; }
    /// Null on a flat world, and where a map covers the globe.
    const Geography* geography() const { return geography_ ? &*geography_ : nullptr; }
    double lowest_m() const { return lowest_m_; }
    double highest_m() const { return highest_m_; }

private:
    /// The terrain's heights, less those of any map along the flight line.
    LineBlur outline_less_map() const;
    /// `off_m` is the distance from the lane's edge.
    double free_height_m(const Column& column, const Row& row, double off_m) const;
    double short_height_m(const ShortBlur& outline, const Column& column, const Row& row, double off_m) const;
    double wide_height_m(const Column& column, const Row& row, double off_m) const;
    double blurred_m(double x_m, double blur_m) const;
    /// What of the outline is of about this wavelength.
    double band_m(double x_m, double wavelength_m) const;

    std::shared_ptr<const Terrain> terrain_;
    Knobs knobs_;
    std::uint64_t seed_;
    double pad_lane_m_;
    Curvature sky_;
    std::optional<MappedLand> map_;
    std::optional<Geography> geography_;
    Basins basins_;
    double mean_m_ = 0;
    double steepness_ = 0;
    double lowest_m_;
    double highest_m_;

    // Exactly one is set. A round or mapped world is too wide to blur beforehand.
    std::optional<ShortBlur> short_outline_;
    std::optional<LineBlur> wide_outline_;
};

}  // namespace lander
