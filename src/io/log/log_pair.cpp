#include "io/log/log_pair.hpp"

#include <algorithm>

#include "io/base/overwriting.hpp"
#include "io/base/system.hpp"
#include "lander/io/stored_flight.hpp"

namespace lander {
namespace {

/// a.csv, a.txt and a all have the record a.json, so there may be several. In order of name.
std::vector<Path> logs_beside(const Path& record) {
    std::vector<Path> logs;
    std::error_code ignored;
    const Path folder = record.parent_path();
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const Path name = entry.path().filename();
        if (name != record.filename() && record_path(name) == record.filename() && entry.is_regular_file(ignored) &&
            !is_free_or_ours(entry.path(), std::not_fn(begins_with_mark("time_s")))) {
            logs.push_back(folder / name);
        }
    }
    std::ranges::sort(logs);
    return logs;
}

IsOurs is_record_of(const Path& log) {
    return [log](const Path& record) {
        if (!read_start_time(record) || !begins_with_mark("\"log_hz\"")(record)) return false;
        const auto is_this_log = [&](const Path& other) { return is_same_file(other, log); };
        if (std::ranges::all_of(logs_beside(link_target(record)), is_this_log)) return true;
        // The other may only be a copy that a spreadsheet saved. Then this log still fits the record.
        std::error_code ignored;
        return std::filesystem::is_regular_file(log, ignored) && !std::filesystem::is_symlink(record, ignored) &&
               load_flight(log, RecordNeed::Optional, {}).notes.empty();
    };
}

}  // namespace

Path log_of_record(const Path& record) {
    Path usual = Path(record).replace_extension(".csv");
    if (std::error_code ignored; std::filesystem::exists(usual, ignored)) return usual;
    const std::vector<Path> logs = logs_beside(record);
    return logs.empty() ? usual : logs.front();
}

bool is_own_log(const Path& path) {
    return begins_with_mark("time_s,x_m,y_m,vx_mps,vy_mps,throttle,")(path);
}

bool is_being_flown(const Path& log) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(log, ignored) && !try_lock(open_path(log, OpenFor::Locking, ignored));
}

bool may_replace_record_of(const Path& log) {
    return is_stream(log) || is_free_or_ours(record_path(log), is_record_of(log));
}

void claim_record_of(const Path& log, const std::string& where) {
    if (is_being_flown(log)) throw InputError(where, "another program is writing " + log.string() + " now");
    if (is_stream(log)) return;
    claim_implied_output(record_path(log), where, "the flight record of " + log.filename().string(), is_record_of(log));
}

Path log_of_player(Path log, std::size_t player) {
    return log.replace_filename(log.stem().string() + (player == 0 ? "-p1" : "-p2") + log.extension().string());
}

}  // namespace lander
