#include "analysis/flight_plots/plotted_flight.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "io/base/system.hpp"

namespace lander {
namespace {

constexpr double kEarliestUnixTime_s = 1e8;  // 1973, and three years is the longest flight
constexpr double kLatestUnixTime_s = 1e10;

/// The median of up to five intervals, from `first`. Repeated times do not count.
double usual_interval_s(Rows rows, std::size_t first, std::size_t end) {
    std::vector<double> intervals_s;
    for (std::size_t row = first; row < std::min(end, rows.size()); ++row) {
        if (rows[row].time_s > rows[row - 1].time_s) intervals_s.push_back(rows[row].time_s - rows[row - 1].time_s);
    }
    std::ranges::sort(intervals_s);
    return intervals_s.empty() ? 0 : intervals_s[(intervals_s.size() - 1) / 2];
}

/// An interval is judged by those on both sides, since a log's rate may change, and its user may have thinned it.
std::vector<std::size_t> rows_after_missing_ones(const StoredFlight& flight) {
    constexpr std::size_t kNeighbours = 5;
    // A rate that does not divide the tick's makes one interval twice another. Only a record can rule that out.
    const double least_ratio = flight.record ? 1.75 : 2.5;
    double longest_logged_s = 0;
    if (const std::optional<FlightRecord>& record = flight.record) {
        const double step_s = record->scenario.world.step_s;
        const double ticks = std::ceil((1 / record->log_hz + record->coast_row_period_s.value_or(0)) / step_s - 1e-6);
        longest_logged_s = (ticks + 0.5) * step_s;
    }
    const Rows rows = flight.telemetry.rows;
    const auto interval_s = [&](std::size_t row) { return rows[row].time_s - rows[row - 1].time_s; };
    std::vector<std::size_t> breaks;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        const double own_s = interval_s(row);
        if (own_s <= longest_logged_s) continue;
        const bool is_like_last_two =
            row > 2 && own_s <= least_ratio * std::min(interval_s(row - 1), interval_s(row - 2));
        if (is_like_last_two) continue;
        const double usual_s = std::max(usual_interval_s(rows, row - std::min(row - 1, kNeighbours), row),
                                        usual_interval_s(rows, row + 1, row + 1 + kNeighbours));
        // A flight ends between two rows, so its last interval alone says nothing of the rate.
        if (usual_s > 0 && own_s > least_ratio * usual_s && rows.size() > 3) breaks.push_back(row);
    }
    return breaks;
}

std::optional<LandingSite> site_of(const StoredFlight& flight, const Scenario& scenario, const Summary& summary) {
    const Terrain& terrain = *scenario.terrain;
    const std::optional<int> number = pad_of_ending(terrain, summary, scenario.pilot.pad);
    if (!number) return std::nullopt;
    const Pad& pad = terrain.pad(*number);
    const double end_m = flight.unwrapped_x_m(flight.telemetry.rows.size() - 1);
    const bool is_endless = terrain.is_endless(pad);
    const double miss_m = is_endless ? 0 : terrain.offset_m(pad.center_m(), end_m);
    return LandingSite{*number, pad, end_m - miss_m, miss_m, is_endless};
}

}  // namespace

double time_origin_s(Rows rows) {
    constexpr double kLeastOrigin_s = 1e5;
    const double first_s = rows.front().time_s;
    const bool is_far =
        std::abs(first_s) >= std::clamp(rows.back().time_s - first_s, kLeastOrigin_s, kEarliestUnixTime_s);
    return is_far ? first_s : 0;
}

std::vector<std::size_t> rows_after_gaps(const StoredFlight& flight) {
    std::vector<std::size_t> rows = rows_after_missing_ones(flight);
    if (flight.starts_late()) rows.insert(rows.begin(), 0);
    return rows;
}

PlottedFlight::PlottedFlight(const StoredFlight& flight)
    : stored_(flight),
      base_{flight.telemetry.rows, time_origin_s(flight.telemetry.rows), rows_after_missing_ones(flight)} {
    if (flight.record) base_.phase_names = flight.record->phases;
    if (has_come_down() && summary() != nullptr && has({&TelemetryRow::x_m}))
        site_ = site_of(flight, *scenario(), *summary());
}

bool PlottedFlight::has(std::initializer_list<TelemetryField> fields) const {
    return std::ranges::all_of(fields, [&](TelemetryField field) { return stored_.telemetry.has(field); });
}

const Summary* PlottedFlight::summary() const {
    return stored_.record && stored_.record->summary ? &*stored_.record->summary : nullptr;
}

bool PlottedFlight::has_come_down() const {
    const double status = base_.rows.back().status;
    if (has({&TelemetryRow::status})) {
        return !has_met_target() && (status == static_cast<double>(FlightStatus::Landed) ||
                                     status == static_cast<double>(FlightStatus::Crashed));
    }
    return summary() != nullptr && !has_met_target() &&
           (summary()->outcome == Outcome::Landed || summary()->outcome == Outcome::Crashed);
}

Signal PlottedFlight::column(TelemetryField field) const {
    Signal signal = column_of(base_, field);
    auto is_empty = std::make_shared<std::vector<bool>>();
    for (const TelemetryGap& gap : stored_.telemetry.gaps) {
        if (gap.field != field) continue;
        is_empty->resize(base_.rows.size());
        for (std::size_t row = gap.first_row; row < gap.end_row; ++row) (*is_empty)[row] = true;
    }
    if (is_empty->empty()) return signal;
    signal.value = [is_empty, bridged = signal.value](std::size_t row) {
        return (*is_empty)[row] ? std::numeric_limits<double>::quiet_NaN() : bridged(row);
    };
    return signal;
}

Signal PlottedFlight::derived(std::string key, std::function<double(const TelemetryRow&)> value) const {
    return {&base_, std::move(key),
            [rows = base_.rows, value = std::move(value)](std::size_t row) { return value(rows[row]); }};
}

Signal PlottedFlight::unwrapped_x() const {
    return {&base_, "unwrapped x", std::bind_front(&StoredFlight::unwrapped_x_m, &stored_)};
}

std::string PlottedFlight::time_axis() const {
    const double origin_s = base_.origin_s;
    if (origin_s == 0) return "time (s)";
    if (origin_s < kEarliestUnixTime_s || origin_s > kLatestUnixTime_s)
        return fmt::format("time since {} s (s)", origin_s);
    return fmt::format("time since {}, which is {} (s)", origin_s, iso_time(static_cast<std::time_t>(origin_s)));
}

}  // namespace lander
