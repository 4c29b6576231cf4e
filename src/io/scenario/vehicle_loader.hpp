// A vehicle from its file and that file's bases, and what is doubtful about the result.
#pragma once

#include "lander/io/input_error.hpp"
#include "lander/io/setting.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

inline constexpr double kStandardGravity_mps2 = 9.80665;  ///< By which a specific impulse is given in seconds.

/// One of the files that a vehicle is made from.
struct VehicleLayer {
    Path path;
    Settings settings;
    double full_mass_kg = 0;  ///< Of the vehicle as this file leaves it.
};

/// Fills in the vehicle and its gains from the file that `settings` name as their base. Returns the files in the order
/// in which they were applied. Throws InputError.
std::vector<VehicleLayer> load_vehicle(Scenario& scenario, const Settings& settings);

/// Refuses a file that gives one of the engine's figures in both ways, and differently.
void check_engine_figures(const Vehicle& vehicle, const Settings& settings);

/// Warns of a file that sets nothing, and of figures that come from a lander of quite another mass. `settings` are the
/// scenario's own, which were applied last.
void warn_of_vehicle(const Scenario& scenario, std::vector<VehicleLayer> layers, const Settings& settings,
                     const Warn& warn);

}  // namespace lander
