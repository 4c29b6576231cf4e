// Writes telemetry.csv and its record as a flight goes. Trouble with the disk is reported once, and never stops a
// flight.
#pragma once

#include <chrono>
#include <span>
#include <string>

#include "lander/io/descriptor.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/record.hpp"
#include "lander/io/telemetry_reader.hpp"

namespace lander {

struct LogTarget {
    Path path = telemetry_folder() / "telemetry.csv";
    bool keep_earlier = true;  ///< Move an earlier flight at this path to flights/ beside it, or else overwrite it.
    /// If another program is writing the log, or its record's name is taken, the flight goes on without one. With this
    /// set, it throws InputError instead.
    bool refuses_if_taken = false;
};

class FlightLog {
public:
    /// Writes the header, and the record as it stands at the start.
    FlightLog(const LogTarget& target, const FlightRecord& record, Warn warn);
    FlightLog(const FlightLog&) = delete;
    FlightLog& operator=(const FlightLog&) = delete;
    ~FlightLog();

    /// `extras` has a value for each added column.
    void add(const TelemetryRow& row, std::span<const double> extras = {});
    /// Adds a column at the end, with NaN in the rows so far. A pipe can be given one only before its first row.
    void add_column(const std::string& name);
    /// Writes the waiting rows if they have waited long enough. `add` does so too; call this while no rows come.
    void flush_if_due();
    /// Writes the waiting rows, and replaces the record.
    void finish(const FlightRecord& record);

    /// Where the rows go; empty after a failure.
    const Path& path() const { return path_; }

private:
    void open(const LogTarget& target, const std::string& started_utc);
    void flush();
    void write_record(const FlightRecord& record);
    void give_up(const std::string& why);

    Warn warn_;
    ColumnSet column_set_;
    Path path_;
    Descriptor file_;
    std::size_t written_bytes_ = 0;
    std::size_t extra_columns_ = 0;
    std::string waiting_;
    std::chrono::steady_clock::time_point flushed_at_;
};

/// Writes a whole flight and its record at once. Throws std::system_error.
void save_flight(const Path& csv_path, std::span<const TelemetryRow> rows, const FlightRecord& record,
                 CsvDialect dialect);
void save_flight(const Path& csv_path, std::span<const TelemetryRow> rows, const FlightRecord& record,
                 CsvDialect dialect, std::span<const ExtraColumn> extras);

/// Now, as ISO 8601 to the second.
std::string utc_now();

/// A start time as a file name: 2026-03-01T12-30-05Z.
std::string file_stem_for(std::string started_utc);

}  // namespace lander
