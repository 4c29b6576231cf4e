// Terrains that go right round a sphere.
#pragma once

#include <cstdint>

#include "lander/sim/terrain.hpp"

namespace lander {

double circumference_m(double radius_m);

/// Seeded relief with two 30 m pads (1x) and three 15 m pads (2x).
Terrain random_round_terrain(std::uint64_t seed, double radius_m);

/// True for a terrain that is the circumference, as near as its file's digits can say.
bool spans_world(const Terrain& terrain, double radius_m);

/// A terrain that is no wider than the circumference, at its own x, with seeded relief for the rest of the way round.
/// The pads are its own.
Terrain set_into_relief(const Terrain& site, std::uint64_t seed, double radius_m);

}  // namespace lander
