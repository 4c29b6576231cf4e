// How much of a ship lies round each place in it. Light from the ground gets less far into a crowded corner.
#pragma once

#include <cstdint>
#include <vector>

#include "render/ships/ship_model.hpp"

namespace lander {

inline constexpr int kCrowdingCells = 40;

/// A cube of so many cells a side, which just holds the model's sphere, with x changing fastest. A cell holds the area
/// of surface near it: 255 is four times what a flat wall through it would give.
std::vector<std::uint8_t> crowding_of(const ShipModel& model);

}  // namespace lander
