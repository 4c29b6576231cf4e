#include "height_maps/flight_line.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr double kMostLineSteps = 1e6;        // each way; with the seam's, about all that a terrain file may have
constexpr double kLeastGlobalSpan_deg = 100;  // of latitude: some global maps leave out the poles

void check_line_choice(const LineChoice& choice) {
    if (choice.from_px.has_value() != choice.to_px.has_value()) {
        throw InputError("--from and --to", "give both or neither");
    }
    if (choice.latitude_deg.has_value() != choice.longitude_deg.has_value()) {
        throw InputError("--lat and --lon", "give both or neither");
    }
    if (choice.from_px && (choice.through_px || choice.latitude_deg || choice.heading_deg || choice.length_m)) {
        throw InputError("--from",
                         "fixes the line with --to, so leave out --through, --lat, --lon, --heading and --length");
    }
    if (choice.through_px && choice.latitude_deg) throw InputError("--through", "give it or --lat and --lon, not both");
}

const glm::dvec2& on_map(const HeightMap& map, const glm::dvec2& pixel, const std::string& option) {
    if (map.contains(pixel, kPixelEdge_px)) return pixel;
    throw InputError(
        option,
        fmt::format("column {:g}, row {:g} is off the map, which has columns {} to {} and rows {} to {}", pixel.x,
                    pixel.y, map.box.first.x, map.box.end().x - 1, map.box.first.y, map.box.end().y - 1));
}

/// Unit vectors to the east and the north of a place on the sphere, whose axis is z.
std::pair<glm::dvec3, glm::dvec3> compass_at(const glm::dvec3& up) {
    const double longitude_rad = std::atan2(up.y, up.x);
    const glm::dvec3 east(-std::sin(longitude_rad), std::cos(longitude_rad), 0);
    return {east, glm::cross(up, east)};
}

}  // namespace

FlightLine::FlightLine(const HeightMap& map, const LineChoice& choice) : map_(map) {
    check_line_choice(choice);
    if (choice.from_px && choice.to_px) {
        join(on_map(map, *choice.from_px, "--from"), on_map(map, *choice.to_px, "--to"));
        return;
    }
    aim(anchor_of(choice), radians(choice.heading_deg.value_or(90)));
    is_global_ = map.graticule && map.columns_wrap && !choice.length_m &&
                 map.box.size.y * std::abs(map.graticule->step_deg.y) >= kLeastGlobalSpan_deg;
    if (is_global_) {
        go_round_globe();
    } else {
        reach_out(choice.length_m);
    }
}

void FlightLine::go_round_globe() {
    // Two steps to a pixel, so that a line from a pixel's edge meets the centres too.
    steps_behind_ = std::min(map_.box.size.x, static_cast<int>(kMostLineSteps / 2));
    steps_ahead_ = steps_behind_ - 1;
    step_m_ = kPi * map_.radius_m / steps_behind_;
}

void FlightLine::reach_out(std::optional<double> length_m) {
    constexpr double kWidestTerrain_m = 1e8;
    constexpr int kFewestStepsEachWay = 8;  // so that a line shorter than a pixel still has a shape
    double reach_m = map_.graticule ? kPi * map_.radius_m : kWidestTerrain_m;
    if (length_m) {
        reach_m = std::min(reach_m, *length_m / 2);
        step_m_ = std::min(step_m_, reach_m / kFewestStepsEachWay);
    }
    const auto most = static_cast<int>(std::min(reach_m / step_m_ + 1e-9, kMostLineSteps));
    steps_behind_ = steps_within({-step_m_, 0}, most);
    steps_ahead_ = steps_within({step_m_, 0}, most);
}

glm::dvec2 FlightLine::anchor_of(const LineChoice& choice) const {
    if (choice.through_px) return on_map(map_, *choice.through_px, "--through");
    if (choice.latitude_deg && choice.longitude_deg) {
        if (!map_.graticule) {
            throw InputError("--lat",
                             map_.source + " is not laid out by latitude and longitude; use --through COLUMN,ROW");
        }
        return on_map(map_, pixel_of(*choice.latitude_deg, *choice.longitude_deg), "--lat and --lon");
    }
    // A globe's exact middle is on the equator. Elsewhere a pixel's centre keeps the map's own heights.
    const glm::dvec2 middle = glm::dvec2(map_.box.first + map_.box.end() - 1) / 2.0;
    return map_.columns_wrap ? middle : glm::ceil(middle);
}

void FlightLine::aim(const glm::dvec2& anchor_px, double heading_rad) {
    anchor_px_ = anchor_px;
    heading_ = {std::sin(heading_rad), -std::cos(heading_rad)};
    glm::dvec2 pixel_m = map_.pixel_m;
    if (map_.graticule) {
        up_ = direction_of(anchor_px);
        const auto [east, north] = compass_at(up_);
        ahead_ = heading_.x * east - heading_.y * north;
        // Columns close up towards the poles. The limit keeps a line from there from having ever more steps.
        constexpr double kClosestColumns = 0.1;
        pixel_m.x *= std::max(std::hypot(up_.x, up_.y), kClosestColumns);
    }
    step_m_ = 1 / std::max(std::abs(heading_.x) / pixel_m.x, std::abs(heading_.y) / pixel_m.y);
}

void FlightLine::join(const glm::dvec2& from_px, const glm::dvec2& to_px) {
    glm::dvec2 way = (to_px - from_px) * map_.pixel_m;
    double length_m = glm::length(way);
    if (map_.graticule) {
        const glm::dvec3 from = direction_of(from_px);
        const glm::dvec3 to = direction_of(to_px);
        const auto [east, north] = compass_at(from);
        way = {glm::dot(to, east), -glm::dot(to, north)};
        length_m = map_.radius_m * std::atan2(glm::length(way), glm::dot(from, to));
    }
    if (length_m < 1) throw InputError("--to", "is less than a metre from --from");
    aim(from_px, std::atan2(way.x, -way.y));
    steps_ahead_ = static_cast<int>(std::clamp(std::ceil(length_m / step_m_ - 1e-6), 1.0, kMostLineSteps));
    step_m_ = length_m / steps_ahead_;
}

glm::dvec3 FlightLine::direction_of(const glm::dvec2& pixel) const {
    const Graticule grid = map_.graticule.value_or(Graticule{});
    const double longitude_rad = radians(grid.west_deg + (pixel.x + 0.5) * grid.step_deg.x);
    const double latitude_rad = radians(grid.north_deg - (pixel.y + 0.5) * grid.step_deg.y);
    return {std::cos(latitude_rad) * std::cos(longitude_rad), std::cos(latitude_rad) * std::sin(longitude_rad),
            std::sin(latitude_rad)};
}

glm::dvec2 FlightLine::pixel_of(double latitude_deg, double longitude_deg) const {
    const Graticule grid = map_.graticule.value_or(Graticule{});
    const double middle_deg = (map_.box.first.x + map_.box.size.x / 2.0) * grid.step_deg.x;
    const double east_deg = middle_deg + wrap_signed(longitude_deg - grid.west_deg - middle_deg, 360);
    return glm::dvec2(east_deg, grid.north_deg - latitude_deg) / grid.step_deg - 0.5;
}

glm::dvec2 FlightLine::pixel_at(double along_m, double across_m) const {
    if (!map_.graticule) {
        return anchor_px_ + (along_m * heading_ + across_m * glm::dvec2(-heading_.y, heading_.x)) / map_.pixel_m;
    }
    const double along_rad = along_m / map_.radius_m;
    const double across_rad = across_m / map_.radius_m;
    const glm::dvec3 place = std::cos(across_rad) * (std::cos(along_rad) * up_ + std::sin(along_rad) * ahead_) +
                             std::sin(across_rad) * glm::cross(ahead_, up_);
    return pixel_of(degrees(std::asin(std::clamp(place.z, -1.0, 1.0))), degrees(std::atan2(place.y, place.x)));
}

PixelBox FlightLine::surroundings() const {
    constexpr int kSamples = 64;  // each way: a great circle bows, so its ends do not bound it
    constexpr double kMargin_px = 4;
    const double length_m = (steps_behind_ + steps_ahead_) * step_m_;
    // The scenery's cells are a step wide, or wider on a long line, and a little more for the seam.
    const double side_m = 0.55 * std::max(length_m, kMostSceneryCells * step_m_);
    glm::dvec2 low_px = anchor_px_;
    glm::dvec2 high_px = anchor_px_;
    for (int i = 0; i <= kSamples; ++i) {
        for (int j = 0; j <= kSamples; ++j) {
            const glm::dvec2 pixel =
                pixel_at(length_m * i / kSamples - steps_behind_ * step_m_, side_m * (2.0 * j / kSamples - 1));
            low_px = glm::min(low_px, pixel);
            high_px = glm::max(high_px, pixel);
        }
    }
    const glm::dvec2 first(map_.box.first);
    const glm::dvec2 end(map_.box.end());
    glm::ivec2 low(glm::clamp(low_px - kMargin_px, first, end));
    glm::ivec2 high(glm::clamp(high_px + kMargin_px + 1.0, first, end));
    // A line that crosses a global map's edge needs both sides of it.
    if (map_.columns_wrap && high.x - low.x > map_.box.size.x / 2) {
        low.x = map_.box.first.x;
        high.x = map_.box.end().x;
    }
    return {low, high - low};
}

int FlightLine::steps_within(const glm::dvec2& step_m, int most) const {
    int steps = 0;
    while (steps < most && map_.contains(pixel_at((steps + 1) * step_m.x, (steps + 1) * step_m.y), kPixelEdge_px))
        ++steps;
    return steps;
}

}  // namespace lander
