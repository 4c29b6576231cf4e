// The flight as seen from the side.
#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/analysis/flight_charts.hpp"
#include "lander/sim/contact.hpp"

namespace lander {
namespace {

constexpr double kSmallestLander_px = 15;
// These bound the size of the file.
constexpr std::size_t kMostPathPoints = 8000;
constexpr std::size_t kMostDrawnPads = 1000;
constexpr double kMostDrawnLaps = 50;

glm::dvec2 place_m(const StoredFlight& flight, std::size_t row) {
    return {flight.unwrapped_x_m(row), flight.telemetry.rows[row].y_m};
}

/// The rows that are at least `spacing_m` from the last one kept, and the last of all.
std::vector<std::size_t> spaced_rows(const StoredFlight& flight, double spacing_m) {
    const std::size_t last = flight.telemetry.rows.size() - 1;
    std::vector<std::size_t> kept{0};
    for (std::size_t row = 1; row <= last; ++row) {
        if (row == last || glm::distance(place_m(flight, row), place_m(flight, kept.back())) >= spacing_m) {
            kept.push_back(row);
        }
    }
    return kept;
}

/// A point to each pixel of its length, or fewer if that would be too many.
Line path_of(const StoredFlight& flight, double pixel_m) {
    std::vector<std::size_t> rows = spaced_rows(flight, pixel_m);
    for (int widening = 2; rows.size() > kMostPathPoints && widening < 1000; widening *= 2) {
        rows = spaced_rows(flight, widening * pixel_m);
    }
    rows.resize(std::min(rows.size(), kMostPathPoints));
    Line line;
    for (const std::size_t row : rows) line.push_back(place_m(flight, row));
    return line;
}

/// The terrain's own corners, or where they are finer than the pixels, the highest ground in each column.
Series ground_between(const Terrain& terrain, const Interval& x, int columns) {
    const std::int64_t first = terrain.vertex_before(x.low) + 1;
    const std::int64_t last = terrain.vertex_before(x.high);
    Line ground{{x.low, terrain.height_m(x.low)}};
    if (last - first < 2 * std::int64_t{columns}) {
        for (std::int64_t number = first; number <= last; ++number) {
            ground.emplace_back(terrain.vertex(number).x_m, terrain.vertex(number).y_m);
        }
    } else {
        const double column_m = x.size() / columns;
        for (int i = 0; i < columns; ++i) {
            ground.emplace_back(x.low + (i + 0.5) * column_m,
                                terrain.highest_m(x.low + i * column_m, x.low + (i + 1) * column_m));
        }
    }
    ground.emplace_back(x.high, terrain.height_m(x.high));
    return {"", {Role::Ground, 0, 1}, {ground}, Mark::Ground};
}

Series pads_between(const Terrain& terrain, const Interval& x) {
    Series pads{"pad", {Role::Pad, 0, 4}, {}};
    const double first_lap = std::floor(x.low / terrain.width_m());
    const double laps = x.size() / terrain.width_m() + 2;
    if (laps >= kMostDrawnLaps) return pads;
    for (int lap = 0; lap < laps; ++lap) {
        const double shift_m = (first_lap + lap) * terrain.width_m();
        for (const Pad& pad : terrain.pads()) {
            if (pads.pieces.size() > kMostDrawnPads) return pads;
            if (pad.right_m + shift_m < x.low || pad.left_m + shift_m > x.high) continue;
            pads.pieces.push_back({{pad.left_m + shift_m, pad.y_m}, {pad.right_m + shift_m, pad.y_m}});
        }
    }
    return pads;
}

/// The lander's outline at even distances along its path, magnified by a round number if it would be too small.
Series landers_along(const StoredFlight& flight, const Vehicle& vehicle, double pixel_m) {
    constexpr double kApart_sizes = 1.5;
    constexpr std::size_t kMostLanders = 60;
    const double size_m = 2 * outline_radius_m(vehicle);
    const double scale = kSmallestLander_px * pixel_m > size_m ? round_step(kSmallestLander_px * pixel_m / size_m) : 1;
    Series landers{
        scale > 1 ? fmt::format("lander, {:g} times life size", scale) : "lander", {Role::Series, 1, 1.2}, {}};
    std::vector<std::size_t> rows = spaced_rows(flight, kApart_sizes * scale * size_m);
    if (rows.size() > 2) rows.erase(rows.end() - 2);  // it would overlap the last
    for (std::size_t i = 0; i < rows.size(); i += 1 + rows.size() / kMostLanders) {
        const Pose pose{place_m(flight, rows[i]), sin_cos(wrap_angle(flight.telemetry.rows[rows[i]].angle_rad))};
        Line& outline = landers.pieces.emplace_back();
        // It grows from its feet, so that they still stand on the ground.
        const glm::dvec2 feet_m(0, -vehicle.center_height_m);
        for (const glm::dvec2& corner_m : outline_of(vehicle)) {
            outline.push_back(pose.to_world(feet_m + (corner_m - feet_m) * scale));
        }
        outline.push_back(outline.front());
    }
    return landers;
}

/// The terrain, if every flight has a record and all were flown over the same one.
const Terrain* shared_terrain(std::span<const StoredFlight> flights) {
    const Terrain* shared = nullptr;
    for (const StoredFlight& flight : flights) {
        if (!flight.record) return nullptr;
        const Terrain& terrain = *flight.record->scenario.terrain;
        if (shared != nullptr && *shared != terrain) return nullptr;
        shared = &terrain;
    }
    return shared;
}

/// The low and high corners of a box round the paths, which reaches to the lowest and highest ground too.
std::pair<glm::dvec2, glm::dvec2> extent_m(std::span<const StoredFlight> flights, const Terrain* terrain) {
    glm::dvec2 low_m = place_m(flights[0], 0);
    glm::dvec2 high_m = low_m;
    for (const StoredFlight& flight : flights) {
        for (std::size_t row = 0; row < flight.telemetry.rows.size(); ++row) {
            low_m = glm::min(low_m, place_m(flight, row));
            high_m = glm::max(high_m, place_m(flight, row));
        }
    }
    if (terrain != nullptr) {
        for (const TerrainPoint& point : terrain->points()) low_m.y = std::min(low_m.y, point.y_m);
        high_m.y = std::max(high_m.y, terrain->peak_m());
    }
    return {low_m, high_m};
}

}  // namespace

Chart path_chart(std::span<const StoredFlight> flights, std::span<const std::string> labels,
                 const glm::dvec2& plot_size) {
    constexpr double kSpare_m = 20;  // so that a flight that hardly moves still has a scale
    constexpr double kSpare_px = 70;
    constexpr double kBelowGround_px = 15;
    constexpr double kFurthestTerrain_m = 1e10;  // an edited log may hold an x too large to number the corners at
    const auto has_path = [](const StoredFlight& flight) {
        return flight.telemetry.has(&TelemetryRow::x_m) && flight.telemetry.has(&TelemetryRow::y_m);
    };
    Chart chart{"Path", "x, continued across the seam (m)", "y (m)"};
    if (!std::all_of(flights.begin(), flights.end(), has_path)) return chart;
    const Terrain* terrain = shared_terrain(flights);

    const auto [low_m, high_m] = extent_m(flights, terrain);
    const glm::dvec2 fit = (high_m - low_m + kSpare_m) / (plot_size - kSpare_px);
    const double pixel_m = std::max(fit.x, fit.y);
    const Interval x{(low_m.x + high_m.x - pixel_m * plot_size.x) / 2,
                     (low_m.x + high_m.x + pixel_m * plot_size.x) / 2};
    chart.x_range = x;
    chart.y_range = {low_m.y - kBelowGround_px * pixel_m, low_m.y + (plot_size.y - kBelowGround_px) * pixel_m};

    if (terrain != nullptr && std::max(-x.low, x.high) < kFurthestTerrain_m) {
        chart.series.push_back(ground_between(*terrain, x, static_cast<int>(plot_size.x)));
        if (const Series pads = pads_between(*terrain, x); !pads.pieces.empty()) chart.series.push_back(pads);
    }
    for (std::size_t i = 0; i < flights.size(); ++i) {
        chart.series.push_back({labels[i], {Role::Series, i}, {path_of(flights[i], pixel_m)}});
    }
    if (const std::optional<FlightRecord>& record = flights[0].record;
        flights.size() == 1 && record && flights[0].telemetry.has(&TelemetryRow::angle_rad)) {
        chart.series.push_back(landers_along(flights[0], record->scenario.vehicle, pixel_m));
    }
    return chart;
}

}  // namespace lander
