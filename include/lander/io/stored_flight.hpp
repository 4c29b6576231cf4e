// A log with the record beside it.
#pragma once

#include "lander/io/record.hpp"
#include "lander/io/telemetry_reader.hpp"

namespace lander {

struct StoredFlight {
    Path path;  ///< Of the log.
    Telemetry telemetry;
    std::optional<FlightRecord> record;
    std::vector<std::string> notes;  ///< What was missing or dropped.

    /// Whether the record shows that rows were cut off the log's start, or its end.
    bool starts_late() const;
    bool ends_early() const;

    /// x along the way flown, which does not jump at the seam. Needs the x_m or downrange_m column.
    double unwrapped_x_m(std::size_t row) const {
        return telemetry.rows[0].x_m + telemetry.rows[row].downrange_m - telemetry.rows[0].downrange_m;
    }
};

/// A flight that needs its record is to be watched, so it gets its scenery too.
enum class RecordNeed { Optional, Required };

/// `path` may name either file of the pair. A missing downrange_m is worked out from x_m. Throws InputError.
StoredFlight load_flight(Path path, RecordNeed need, const Warn& warn);

/// The inverse of make_row, as far as a row goes.
State state_of(const TelemetryRow& row, const Scenario& scenario);
Command command_of(const TelemetryRow& row);

}  // namespace lander
