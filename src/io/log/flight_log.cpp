#include "lander/io/flight_log.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "io/base/overwriting.hpp"
#include "io/base/system.hpp"
#include "io/log/log_pair.hpp"

namespace lander {
namespace {

namespace fs = std::filesystem;

constexpr auto kLongestWait = std::chrono::milliseconds(250);  // what a killed flight can lose
constexpr std::size_t kLargestWait_bytes = 1U << 16U;

/// From its record, or failing that, when its log was last written.
std::string start_time_of(const Path& csv_path) {
    if (std::optional<std::string> recorded = read_start_time(record_path(csv_path))) return std::move(*recorded);
    return iso_time(last_written_time(csv_path).value_or(std::time(nullptr)));
}

Path archive_path(const Path& csv_path, const std::string& started_utc) {
    const Path folder = csv_path.parent_path() / "flights";
    fs::create_directories(folder);
    return unused_path(folder, file_stem_for(started_utc), {".csv", ".json"});
}

/// Moves an earlier flight out of the way and returns the path. A flight that is still being flown keeps it, as
/// does one that a spreadsheet has open on Windows, and the new one goes straight to the archive.
Path make_room(const Path& csv_path, const std::string& started_utc) {
    if (is_being_flown(csv_path)) return archive_path(csv_path, started_utc);
    if (!fs::exists(csv_path) && !fs::exists(record_path(csv_path))) return csv_path;
    const Path archived = archive_path(csv_path, start_time_of(csv_path));
    std::error_code is_in_use;
    if (fs::exists(csv_path)) fs::rename(csv_path, archived, is_in_use);
    if (!is_in_use && fs::exists(record_path(csv_path)))
        fs::rename(record_path(csv_path), record_path(archived), is_in_use);
    return is_in_use ? archive_path(csv_path, started_utc) : csv_path;
}

std::string with_column(std::string_view csv, std::string_view name) {
    std::string wider;
    for (std::size_t end = 0; (end = csv.find('\n')) != std::string_view::npos; csv.remove_prefix(end + 1)) {
        const std::string_view cell = wider.empty() ? name : "NaN";
        wider += csv.substr(0, end + 1);
        extend_csv_line(wider, cell, CsvDialect::CommasAndPoints);
    }
    return wider;
}

}  // namespace

FlightLog::FlightLog(const LogTarget& target, const FlightRecord& record, Warn warn)
    : warn_(std::move(warn)), column_set_(column_set_of(record.scenario)) {
    try {
        open(target, record.started_utc);
    } catch (const std::system_error& error) {
        give_up("cannot write " + target.path.string() + ": " + error.code().message());
        return;
    } catch (const InputError& error) {
        if (target.refuses_if_taken) throw;
        give_up(error.what());
        return;
    }
    if (warn_ && target.keep_earlier && target.path.is_absolute() && target.path.parent_path() == telemetry_folder()) {
        warn_("telemetry/ cannot be written here, so the log goes to " + path_.string());
    }
    append_csv_header(waiting_, column_set_);
    if (!is_stream(path_)) flush();
    write_record(record);
}

FlightLog::~FlightLog() {
    flush();
}

void FlightLog::open(const LogTarget& target, const std::string& started_utc) {
    const Path folder = fs::absolute(target.path).parent_path();
    fs::create_directories(folder);
    // Flights that start at the same moment take turns to choose their paths.
    std::error_code failure;
    const Descriptor turn = open_path(folder, OpenFor::LockingFolder, failure);
    if (target.keep_earlier) wait_for_lock(turn);
    path_ = target.keep_earlier ? make_room(target.path, started_utc) : target.path;
    if (!may_replace_record_of(path_)) {
        throw InputError(record_path(path_).string(), "it is not this log's record, so it is left alone");
    }
    file_ = open_path(path_, OpenFor::Writing, failure);
    if (failure) throw std::system_error(failure);
    if (!fs::is_regular_file(path_)) return;
    if (!try_lock(file_)) throw InputError(path_.string(), "another program is writing it now");
    cut_file_to(file_, 0);
}

void FlightLog::add(const TelemetryRow& row, std::span<const double> extras) {
    if (!file_.is_open()) return;
    append_csv_row(waiting_, row, column_set_);
    for (const double value : extras.first(std::min(extras.size(), extra_columns_)))
        extend_csv_line(waiting_, value, CsvDialect::CommasAndPoints);
    flush_if_due();
}

void FlightLog::add_column(const std::string& name) {
    if (!file_.is_open()) return;
    if (written_bytes_ == 0) {
        waiting_ = with_column(waiting_, name);
    } else if (is_stream(path_)) {
        if (warn_) warn_(name + " is not logged: a pipe takes only the signals of the pilot's first answer");
        return;
    } else {
        try {
            const std::string whole = with_column(read_head(path_, written_bytes_) + std::exchange(waiting_, {}), name);
            if (kIsWindows) file_ = Descriptor();  // where an open file cannot be replaced
            write_file_atomically(path_, whole);
            written_bytes_ = whole.size();
        } catch (const std::runtime_error& error) {
            return give_up(error.what());
        }
        std::error_code failure;
        file_ = open_path(path_, OpenFor::Appending, failure);
        if (failure) return give_up("cannot write " + path_.string() + ": " + failure.message());
        try_lock(file_);
    }
    ++extra_columns_;
}

void FlightLog::flush_if_due() {
    if (waiting_.size() >= kLargestWait_bytes || std::chrono::steady_clock::now() - flushed_at_ >= kLongestWait) {
        flush();
    }
}

void FlightLog::flush() {
    flushed_at_ = std::chrono::steady_clock::now();
    std::error_code failure;
    const std::size_t done_bytes = file_.is_open() ? write_all(file_, waiting_, failure) : 0;
    if (failure) {
        const std::size_t whole_rows_bytes = std::string_view(waiting_).substr(0, done_bytes).rfind('\n') + 1;
        cut_file_to(file_, written_bytes_ + whole_rows_bytes);
        give_up("cannot write " + path_.string() + ": " + failure.message());
    }
    written_bytes_ += waiting_.size();
    waiting_.clear();
}

void FlightLog::finish(const FlightRecord& record) {
    flush();
    write_record(record);
    file_ = Descriptor();
}

void FlightLog::write_record(const FlightRecord& record) {
    // A log that goes to a device or a pipe has no "beside it".
    if (!file_.is_open() || is_stream(path_)) return;
    try {
        write_file_atomically(record_path(path_), to_json(record));
    } catch (const std::system_error& error) {
        if (warn_) warn_(error.what());
    }
}

void FlightLog::give_up(const std::string& why) {
    file_ = Descriptor();
    path_.clear();
    if (warn_) warn_(why + "; the flight goes on without a log");
}

void save_flight(const Path& csv_path, std::span<const TelemetryRow> rows, const FlightRecord& record,
                 CsvDialect dialect) {
    save_flight(csv_path, rows, record, dialect, {});
}

void save_flight(const Path& csv_path, std::span<const TelemetryRow> rows, const FlightRecord& record,
                 CsvDialect dialect, std::span<const ExtraColumn> extras) {
    std::string text;
    const ColumnSet columns = column_set_of(record.scenario);
    append_csv_header(text, columns, dialect);
    for (const ExtraColumn& extra : extras) extend_csv_line(text, extra.name, dialect);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        append_csv_row(text, rows[row], columns, dialect);
        for (const ExtraColumn& extra : extras) extend_csv_line(text, extra.values.at(row), dialect);
    }
    write_file_atomically(csv_path, text);
    write_file_atomically(record_path(csv_path), to_json(record));
}

std::string utc_now() {
    return iso_time(std::time(nullptr));
}

std::string file_stem_for(std::string started_utc) {
    const auto is_unsafe = [](char letter) {
        return std::string_view("0123456789TZ").find(letter) == std::string_view::npos;
    };
    std::replace_if(started_utc.begin(), started_utc.end(), is_unsafe, '-');
    return started_utc;
}

}  // namespace lander
