#include "height_maps/profiles/elevation_profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "height_maps/void_finder.hpp"
#include "io/base/units.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr double kMeanMoonRadius_m = 1737400;

using Places = std::optional<std::array<std::size_t, 2>>;

Places places_of(const ColumnNames& names, ColumnKind first, ColumnKind second) {
    const std::optional<std::size_t> one = place_of(names, {first});
    const std::optional<std::size_t> other = place_of(names, {second});
    return one && other ? Places({*one, *other}) : std::nullopt;
}

std::string listed(const ProfileTable& table) {
    if (!table.has_heading()) return fmt::format("it has {} columns with no names", table.names().size());
    std::vector<std::string> names;
    for (const ColumnName& name : table.names()) names.push_back(quote(name.text));
    return "its columns are " + joined(names, ", ");
}

std::size_t chosen_place(const ProfileTable& table, const std::string& choice) {
    const ColumnNames& names = table.names();
    for (std::size_t place = 0; place < names.size(); ++place) {
        const std::string& text = names[place].text;
        if (lower_case(choice) == lower_case(text) || Heading(choice).name == Heading(text).name) return place;
    }
    for (std::size_t place = 0; place < names.size(); ++place) {
        if (choice == std::to_string(place + 1)) return place;
    }
    throw InputError("--columns", fmt::format("{} has no column {}; {}", table.source(), quote(choice), listed(table)));
}

/// Which columns hold what. With no distance, it is measured between the places that the rows give.
struct ProfileColumns {
    std::optional<std::size_t> distance;
    std::size_t height = 0;
    Places on_globe;  ///< Longitude and latitude.
    Places on_plane;  ///< x and y.
};

ProfileColumns columns_of(const ProfileTable& table, const ProfileOptions& options) {
    using enum ColumnKind;
    const ColumnNames& names = table.names();
    const Places on_globe = places_of(names, Longitude, Latitude);
    if (!options.columns.empty()) {
        return {chosen_place(table, options.columns[0]), chosen_place(table, options.columns[1]), on_globe, {}};
    }
    const auto is_open_to = [&](std::size_t place, ColumnKind kind) {
        return names[place].kind == Unknown || names[place].kind == kind;
    };
    const Places on_plane = place_of(names, {Height, Z}) ? places_of(names, X, Y) : std::nullopt;
    const std::optional<std::size_t> distance = on_plane ? place_of(names, {Distance}) : place_of(names, {Distance, X});
    const std::optional<std::size_t> height = place_of(names, {Height, Z, Y});
    if (height && (distance || on_globe || on_plane)) return {distance, *height, on_globe, on_plane};
    if (names.size() == 2 && is_open_to(0, Distance) && is_open_to(1, Height)) return {0, 1, {}, {}};
    throw InputError(table.source(), listed(table) + "; say which are the distance and the height, with --columns A,B");
}

/// The way so far at each row, through the places in two columns. `step_m` gives the length between two places.
template <class Step>
std::vector<double> way_through(const std::vector<std::vector<double>>& places, const Step& step_m) {
    std::vector<double> way_m;
    std::optional<glm::dvec2> last;
    double so_far_m = 0;
    for (std::size_t row = 0; row < places[0].size(); ++row) {
        const glm::dvec2 place(places[0][row], places[1][row]);
        const bool is_known = !std::isnan(place.x + place.y);
        if (is_known) so_far_m += step_m(last.value_or(place), place);
        if (is_known) last = place;
        way_m.push_back(is_known ? so_far_m : place.x + place.y);
    }
    return way_m;
}

double span_of(const std::vector<double>& values) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const double value : values) {
        low = std::fmin(low, value);
        high = std::fmax(high, value);
    }
    return high - low;
}

/// Reads the distances and heights in metres, and says what it had to assume.
class ProfileReader {
public:
    ProfileReader(const ProfileTable& table, const ProfileOptions& options, const MapOptions& heights, const Warn& warn)
        : table_(table), options_(options), heights_(heights), warn_(warn), columns_(columns_of(table, options)) {}

    /// NaN where a row has no height.
    std::vector<glm::dvec2> points_m() {
        std::vector<std::size_t> wanted{columns_.height};
        if (columns_.distance) wanted.push_back(*columns_.distance);
        const std::vector<std::vector<double>> numbers = table_.numbers_in(wanted, warn_);
        const std::vector<double> distances_m =
            columns_.distance ? in_metres(numbers[1], *columns_.distance) : measured_way_m();
        const double unit_m = heights_.height_scale_m ? *heights_.height_scale_m : unit_m_of(columns_.height, 1, 1);
        const std::vector<double> voids = voids_among(numbers[0]);
        std::vector<glm::dvec2> points;
        for (std::size_t row = 0; row < distances_m.size(); ++row) {
            const double stored = numbers[0][row];
            if (std::isnan(distances_m[row])) throw InputError(table_.where(row), "the row has no distance");
            const bool is_void = std::isnan(stored) || std::ranges::count(voids, stored) > 0;
            points.emplace_back(distances_m[row], is_void ? NAN : height_m(stored * unit_m, row));
        }
        if (!assumed_.empty()) {
            warn_(fmt::format("{}: took {}; --units gives others, as in --units km,m", table_.source(),
                              joined(assumed_, ", and ")));
        }
        return points;
    }

private:
    /// `axis` is 0 for the distance and 1 for the height.
    double unit_m_of(std::size_t column, std::size_t axis, double guess_m) {
        if (!options_.units_m.empty()) return options_.units_m[axis];
        const ColumnName& name = table_.names()[column];
        if (const std::optional<double> unit_m = metres_in(name.unit)) return *unit_m;
        assumed_.push_back(fmt::format(
            "{} to be in {}", table_.has_heading() ? quote(name.text) : fmt::format("column {}", column + 1),
            guess_m == 1 ? "metres" : "kilometres, as its longitudes and latitudes suggest"));
        return guess_m;
    }

    std::vector<double> way_over_globe_m(const std::array<std::size_t, 2>& places) const {
        const double radius_m = heights_.radius_m.value_or(kMeanMoonRadius_m);
        return way_through(
            table_.numbers_in({places[0], places[1]}, warn_), [&](const glm::dvec2& from, const glm::dvec2& to) {
                const double haversine =
                    square(std::sin(radians(to.y - from.y) / 2)) +
                    std::cos(radians(from.y)) * std::cos(radians(to.y)) * square(std::sin(radians(to.x - from.x) / 2));
                return 2 * radius_m * std::asin(std::sqrt(std::clamp(haversine, 0.0, 1.0)));
            });
    }

    /// A distance with no unit is in metres or kilometres. Those are so far apart that any body's radius tells which.
    std::vector<double> in_metres(std::vector<double> distances, std::size_t column) {
        const bool must_guess = options_.units_m.empty() && !metres_in(table_.names()[column].unit);
        const bool is_in_km = must_guess && columns_.on_globe &&
                              span_of(way_over_globe_m(*columns_.on_globe)) > std::sqrt(1000) * span_of(distances);
        const double unit_m = unit_m_of(column, 0, is_in_km ? 1000 : 1);
        for (double& distance : distances) distance *= unit_m;
        return distances;
    }

    std::vector<double> measured_way_m() {
        if (columns_.on_globe) {
            if (!heights_.radius_m)
                warn_(table_.source() + ": measured its distances on the Moon; --radius gives another body");
            return way_over_globe_m(*columns_.on_globe);
        }
        const auto [x, y] = columns_.on_plane.value_or(std::array<std::size_t, 2>{});
        const double unit_m = unit_m_of(x, 0, 1);
        return way_through(table_.numbers_in({x, y}, warn_), [&](const glm::dvec2& from, const glm::dvec2& to) {
            return unit_m * std::hypot(to.x - from.x, to.y - from.y);
        });
    }

    std::vector<double> voids_among(const std::vector<double>& stored) const {
        if (heights_.no_data) return {*heights_.no_data};
        VoidFinder finder;
        for (const double value : stored) {
            if (!std::isnan(value)) finder.add(value);
        }
        std::vector<double> markers = finder.markers();
        for (const double marker : markers) warn_(void_warning(table_.source(), marker));
        return markers;
    }

    double height_m(double scaled_m, std::size_t row) const {
        const std::optional<double> height_m = height_over_radius_m(scaled_m + heights_.height_offset_m.value_or(0),
                                                                    heights_.radius_m.value_or(kMeanMoonRadius_m));
        if (height_m) return *height_m;
        throw InputError(
            table_.where(row),
            fmt::format("a height of {:g} m is past the limit of 100 km; see --units, --radius and --no-data",
                        scaled_m));
    }

    const ProfileTable& table_;
    const ProfileOptions& options_;
    const MapOptions& heights_;
    const Warn& warn_;
    ProfileColumns columns_;
    std::vector<std::string> assumed_;
};

/// From x = 0 up, whichever way the distances run.
void lay_from_zero(std::vector<glm::dvec2>& points_m, const ProfileTable& table) {
    const double way = points_m.back().x < points_m.front().x ? -1 : 1;
    for (std::size_t row = 1; row < points_m.size(); ++row) {
        if (way * points_m[row].x >= way * points_m[row - 1].x) continue;
        throw InputError(table.where(row),
                         "the distance turns back; sort the rows by it, and leave out any thousands separators");
    }
    if (way < 0) std::ranges::reverse(points_m);
    const auto has_height = [](const glm::dvec2& point) { return !std::isnan(point.y); };
    points_m.erase(points_m.begin(), std::ranges::find_if(points_m, has_height));
    while (!points_m.empty() && !has_height(points_m.back())) points_m.pop_back();
    const double length_m = points_m.empty() ? 0 : points_m.back().x - points_m.front().x;
    if (!(length_m >= 1 && length_m <= 4e7)) {
        throw InputError(
            table.source(),
            fmt::format("its heights span {:g} m, and must span from 1 m to 4e7 m; see --units", length_m));
    }
    const double first_m = points_m.front().x;
    for (glm::dvec2& point : points_m) point.x -= first_m;
}

}  // namespace

ProfileSite profile_site(const ProfileTable& table, const ProfileOptions& options, const MapOptions& heights,
                         const PadPlan& pads, const Warn& warn) {
    std::vector<glm::dvec2> points_m = ProfileReader(table, options, heights, warn).points_m();
    lay_from_zero(points_m, table);
    std::vector<TerrainPoint> corners;
    for (const glm::dvec2& point : points_m) {
        const TerrainPoint corner{to_millimetres(point.x), to_millimetres(point.y)};
        if (!std::isnan(point.y) && (corners.empty() || corner.x_m > corners.back().x_m)) corners.push_back(corner);
    }
    const auto gaps = std::ranges::count_if(points_m, [](const glm::dvec2& point) { return std::isnan(point.y); });
    if (gaps > 0)
        warn(fmt::format("{}: {} of its {} rows have no height, and are bridged", table.source(), gaps,
                         points_m.size()));

    // Even steps, which the search for pads and the seam need. The terrain keeps the table's own corners.
    constexpr std::size_t kFewestProfileSteps = 200;
    const std::size_t steps = std::max(points_m.size() - 1, kFewestProfileSteps);
    const double length_m = corners.back().x_m;
    const Terrain outline(corners, 2 * length_m);
    HeightProfile profile{length_m / static_cast<double>(steps), {}, {}};
    for (std::size_t step = 0; step <= steps; ++step) {
        const double x_m = static_cast<double>(step) * profile.step_m;
        const auto next = std::ranges::lower_bound(points_m.begin() + 1, points_m.end() - 1, x_m, {},
                                                   [](const glm::dvec2& point) { return point.x; });
        profile.heights_m.push_back(outline.height_m(x_m));
        profile.is_made_up.push_back(std::isnan(next->y) || std::isnan((next - 1)->y));
    }
    close_seam(profile);
    try {
        return {graded(std::move(corners), profile, pads), length_m};
    } catch (const InputError& no_room) {
        // A profile that is too short is mostly one in kilometres.
        throw InputError(table.source(),
                         std::string(no_room.what()) + "; or if its distances are not in metres, see --units");
    }
}

}  // namespace lander
