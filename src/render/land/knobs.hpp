// The outline's narrow, steep humps, read as boulders. Each is as deep as it is wide, where the land beside the line
// would draw it out into a ridge.
#pragma once

#include <memory>
#include <vector>

#include "lander/sim/terrain.hpp"

namespace lander {

class Knobs {
public:
    /// With none wanted, the terrain is left as it is.
    Knobs(std::shared_ptr<const Terrain> terrain, bool are_wanted);

    /// The terrain without them.
    const Terrain& bare() const { return *bare_; }
    /// How far the one at this x reaches to each side; 0 where there is none.
    double reach_m(double x_m) const;
    bool is_empty() const { return knobs_.empty(); }
    /// 1 in the thick of a field of them, and 0 far from any.
    double crowding(double x_m, double z_m) const;

private:
    struct Knob {
        double left_m;
        double right_m;
    };

    std::shared_ptr<const Terrain> bare_;
    std::vector<Knob> knobs_;
};

}  // namespace lander
