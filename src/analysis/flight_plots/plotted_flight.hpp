// A stored flight as its plots take it: with time from its start, its gaps, and the pad that it was making for.
#pragma once

#include "analysis/flight_plots/time_plot.hpp"
#include "lander/sim/target.hpp"

namespace lander {

/// The pad that a flight came down on, or else the one that it was asked for, or else the nearest to where it ended.
struct LandingSite {
    int number = 0;
    Pad pad;
    double x_m = 0;     ///< Of its centre, continued across the seam as the flight's x is.
    double miss_m = 0;  ///< Of the lander, to the right of that.
    bool is_endless = false;
};

/// What is shown as time 0. A clock that did not start with the flight, such as Unix time, would fill an axis with
/// digits that never change.
double time_origin_s(Rows rows);

/// Each row that comes after missing ones. That includes the first, in a log whose start was cut off.
std::vector<std::size_t> rows_after_gaps(const StoredFlight& flight);

/// Its signals point into it, so it stays where it is made.
class PlottedFlight {
public:
    explicit PlottedFlight(const StoredFlight& flight);
    PlottedFlight(const PlottedFlight&) = delete;
    PlottedFlight& operator=(const PlottedFlight&) = delete;

    const StoredFlight& stored() const { return stored_; }
    const TimeBase& base() const { return base_; }
    std::size_t last_row() const { return base_.rows.size() - 1; }
    bool has(std::initializer_list<TelemetryField> fields) const;
    bool has_path() const { return has({&TelemetryRow::x_m, &TelemetryRow::y_m}); }
    /// Both are null without a record.
    const Scenario* scenario() const { return stored_.record ? &stored_.record->scenario : nullptr; }
    const Summary* summary() const;

    bool is_on_round_world() const { return scenario() != nullptr && scenario()->world.is_round(); }
    bool is_rendezvous() const { return is_on_round_world() && has_target(*scenario()); }
    bool has_met_target() const { return summary() != nullptr && summary()->target_speed_mps.has_value(); }
    bool has_come_down() const;
    /// Only for a flight that has come down.
    const std::optional<LandingSite>& site() const { return site_; }

    /// With NaN in its empty cells.
    Signal column(TelemetryField field) const;
    ColumnSource columns() const { return std::bind_front(&PlottedFlight::column, this); }
    /// Worked out from each row, whose empty cells are bridged.
    Signal derived(std::string key, std::function<double(const TelemetryRow&)> value) const;
    Signal unwrapped_x() const;

    /// The label of its time axis, which names the origin if that is not 0.
    std::string time_axis() const;

private:
    const StoredFlight& stored_;
    TimeBase base_;
    std::optional<LandingSite> site_;
};

}  // namespace lander
