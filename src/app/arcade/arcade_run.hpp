// The rules of the arcade game: one tank, and landing after landing on harder ground until it is empty.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "lander/sim/ending.hpp"

namespace lander {

/// What an arcade flight's record gives as its terrain's name.
inline constexpr std::string_view kArcadeTerrain = "arcade";

struct LandingGrade {
    std::string_view name;
    double most_share_of_limits;  ///< Of both speed limits.
    std::int64_t points;          ///< Times the pad's multiplier.
    double fuel_kg;               ///< Added to the tank.
};

/// The best first. A landing has the first whose limits it keeps to.
inline constexpr std::array kLandingGrades{LandingGrade{"Perfect landing", 0.3, 100, 1500},
                                           LandingGrade{"Good landing", 0.6, 50, 1000},
                                           LandingGrade{"Hard landing", 1, 15, 0}};
inline constexpr LandingGrade kCrashGrade{"Crashed", 0, 0, -1000};
inline constexpr double kArcadeTank_kg = 8000;

struct ArcadeAward {
    LandingGrade grade;
    std::int64_t points = 0;
    double fuel_kg = 0;  ///< What the tank really gained or lost.
};

class ArcadeRun {
public:
    explicit ArcadeRun(std::int64_t seed) : seed_(seed) {}

    /// The next flight. Its ground and its start depend only on the seed and on the number of landings so far.
    Scenario scenario() const;
    /// For that flight, once it has ended.
    ArcadeAward finish(const Summary& summary);

    bool is_over() const { return fuel_kg_ <= 0; }
    std::int64_t seed() const { return seed_; }
    std::int64_t landings() const { return landings_; }
    std::int64_t score() const { return score_; }
    double fuel_kg() const { return fuel_kg_; }

private:
    std::int64_t seed_;
    std::int64_t landings_ = 0;
    std::int64_t score_ = 0;
    double fuel_kg_ = kArcadeTank_kg;
};

}  // namespace lander
