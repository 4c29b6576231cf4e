#include "lander/io/flight_log.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <fstream>
#include <system_error>
#include <utility>

namespace lander {
namespace {

namespace fs = std::filesystem;

constexpr auto kLongestWait = std::chrono::milliseconds(250);  // what a killed flight can lose
constexpr std::size_t kLargestWait_bytes = 1U << 16U;

std::string iso_time(std::time_t time) {
    std::tm parts{};
    gmtime_r(&time, &parts);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

[[noreturn]] void throw_errno(const Path& path) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

/// From the head of its record, or failing that, when its log was last written.
std::string start_time_of(const Path& csv_path) {
    constexpr std::string_view kKey = R"("started_utc": ")";
    constexpr std::size_t kTimeLength = 20;
    std::string head(256, ' ');
    std::ifstream(record_path(csv_path)).read(head.data(), std::ssize(head));
    if (const std::size_t at = head.find(kKey); at != std::string::npos) {
        return head.substr(at + kKey.size(), kTimeLength);
    }
    struct stat status {};
    return stat(csv_path.c_str(), &status) == 0 ? iso_time(status.st_mtime) : utc_now();
}

Path archive_path(const Path& csv_path, const std::string& started_utc) {
    const Path folder = csv_path.parent_path() / "flights";
    fs::create_directories(folder);
    return unused_path(folder, file_stem_for(started_utc), {".csv", ".json"});
}

/// Holds a lock on a file or folder, if it exists.
class Lock {
public:
    Lock(const Path& path, int operation)
        : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)),
          refused_(descriptor_ >= 0 && flock(descriptor_, operation) != 0 && errno == EWOULDBLOCK) {}
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
        if (descriptor_ >= 0) close(descriptor_);
    }
    bool refused() const { return refused_; }

private:
    int descriptor_;
    bool refused_;
};

/// Moves an earlier flight out of the way and returns the path. A flight that is still being flown keeps it, and the
/// new one goes straight to the archive.
Path make_room(const Path& csv_path, const std::string& started_utc) {
    if (Lock(csv_path, LOCK_EX | LOCK_NB).refused()) return archive_path(csv_path, started_utc);
    if (!fs::exists(csv_path) && !fs::exists(record_path(csv_path))) return csv_path;
    const Path archived = archive_path(csv_path, start_time_of(csv_path));
    if (fs::exists(csv_path)) fs::rename(csv_path, archived);
    if (fs::exists(record_path(csv_path))) fs::rename(record_path(csv_path), record_path(archived));
    return csv_path;
}

}  // namespace

FlightLog::FlightLog(const LogTarget& target, const FlightRecord& record, Warn warn)
    : warn_(std::move(warn)), column_set_(column_set_of(record.scenario)) {
    try {
        open(target, record.started_utc);
    } catch (const std::system_error& error) {
        give_up("cannot write " + target.path.string() + ": " + error.code().message());
        return;
    }
    if (warn_ && target.keep_earlier && target.path.is_absolute() && target.path.parent_path() == telemetry_folder()) {
        warn_("telemetry/ cannot be written here, so the log goes to " + path_.string());
    }
    append_csv_header(waiting_, column_set_);
    flush();
    write_record(record);
}

FlightLog::~FlightLog() {
    flush();
    if (descriptor_ >= 0) close(descriptor_);
}

void FlightLog::open(const LogTarget& target, const std::string& started_utc) {
    const Path folder = fs::absolute(target.path).parent_path();
    fs::create_directories(folder);
    // Flights that start at the same moment take turns to choose their paths.
    std::optional<Lock> turn;
    if (target.keep_earlier) turn.emplace(folder, LOCK_EX);
    path_ = target.keep_earlier ? make_room(target.path, started_utc) : target.path;
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw_errno(path_);
    flock(descriptor_, LOCK_EX | LOCK_NB);
}

void FlightLog::add(const TelemetryRow& row) {
    if (descriptor_ < 0) return;
    append_csv_row(waiting_, row, column_set_);
    flush_if_due();
}

void FlightLog::flush_if_due() {
    if (waiting_.size() >= kLargestWait_bytes || std::chrono::steady_clock::now() - flushed_at_ >= kLongestWait) {
        flush();
    }
}

void FlightLog::flush() {
    flushed_at_ = std::chrono::steady_clock::now();
    for (std::size_t done = 0; descriptor_ >= 0 && done < waiting_.size();) {
        const ssize_t count = write(descriptor_, waiting_.data() + done, waiting_.size() - done);
        if (count >= 0) {
            done += static_cast<std::size_t>(count);
        } else if (errno != EINTR) {
            const std::string why = "cannot write " + path_.string() + ": " + std::generic_category().message(errno);
            // Keeps the whole rows that fitted. On a pipe this fails, and there is nothing to take back.
            const std::size_t whole_bytes = std::string_view(waiting_).substr(0, done).rfind('\n') + 1;
            [[maybe_unused]] const int cut = ftruncate(descriptor_, static_cast<off_t>(written_bytes_ + whole_bytes));
            give_up(why);
        }
    }
    written_bytes_ += waiting_.size();
    waiting_.clear();
}

void FlightLog::finish(const FlightRecord& record) {
    flush();
    write_record(record);
    if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
}

void FlightLog::write_record(const FlightRecord& record) {
    std::error_code ignored;
    // A log that goes to a device or a pipe has no "beside it".
    if (descriptor_ < 0 || !fs::is_regular_file(path_, ignored) || path_.string().starts_with("/dev/std")) return;
    try {
        write_file_atomically(record_path(path_), to_json(record));
    } catch (const std::system_error& error) {
        if (warn_) warn_(error.what());
    }
}

void FlightLog::give_up(const std::string& why) {
    if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
    path_.clear();
    if (warn_) warn_(why + "; the flight goes on without a log");
}

void save_flight(const Path& csv_path, std::span<const TelemetryRow> rows, const FlightRecord& record,
                 CsvDialect dialect) {
    std::string text;
    const ColumnSet columns = column_set_of(record.scenario);
    append_csv_header(text, columns, dialect);
    for (const TelemetryRow& row : rows) append_csv_row(text, row, columns, dialect);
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
