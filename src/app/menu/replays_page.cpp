// The page that lists stored flights.
#include <fmt/core.h>

#include <algorithm>

#include "app/menu/menu_pages.hpp"
#include "app/screens/screen.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kMostListedFlights = 100;  // of those that are logged; the best flights are all listed

constexpr const char* kBestKind = "Best: ";

struct ListedFlight {
    Path path;
    std::string kind;
    std::filesystem::file_time_type written;
    std::optional<MenuItem> item{};  ///< Once its record has been read.
};

void list_flights_in(std::vector<ListedFlight>& flights, const Path& folder, const std::string& kind) {
    for (const Path& path : files_in(folder, ".csv")) {
        std::error_code error;
        const auto written = std::filesystem::last_write_time(record_path(path), error);
        if (!error) flights.push_back({path, kind, written});
    }
}

/// The newest first, and then the best of each mission.
std::vector<ListedFlight> list_flights(Host& host) {
    std::vector<ListedFlight> flights;
    const Path usual = LogTarget().path.parent_path();
    list_flights_in(flights, usual, "");
    list_flights_in(flights, usual / "flights", "");
    list_flights_in(flights, usual / "saved", "Saved: ");
    if (const std::optional<LogTarget>& target = host.session_options().logging.target;
        target && target->path.parent_path() != usual) {
        list_flights_in(flights, target->path.has_parent_path() ? target->path.parent_path() : ".", "");
    }
    std::stable_sort(flights.begin(), flights.end(),
                     [](const auto& a, const auto& b) { return a.written > b.written; });
    if (flights.size() > kMostListedFlights) flights.resize(kMostListedFlights);
    list_flights_in(flights, host.profile().scores().flights_folder(), kBestKind);
    return flights;
}

/// A best flight's file is named after its mission, the mission's fingerprint, and its kind of aid.
std::string best_flight_title(const Path& path) {
    std::vector<std::string> words;
    for (const std::string stem = printable(path.stem().string()); const std::string_view word : split(stem, '-'))
        words.emplace_back(word);
    if (words.size() < 2) return joined(words, " ");
    const std::string aid = words.back();
    words.resize(words.size() - 2);
    return joined(words, " ") + ", " + aid;
}

MenuItem replay_item(Host& host, const ListedFlight& flight) {
    const std::string path = printable(flight.path.string());
    try {
        const FlightRecord record = read_record(record_path(flight.path));
        std::string when = printable(record.started_utc.substr(0, 16));
        std::replace(when.begin(), when.end(), 'T', ' ');
        const std::optional<Summary>& summary = record.summary;
        const std::string terrain = printable(Path(record.scenario.world.terrain).stem().string());
        return {flight.kind + (flight.kind == kBestKind ? best_flight_title(flight.path)
                                                        : fmt::format("{}, {} UTC", terrain, when)),
                path,
                [&host, log = flight.path] {
                    host.show(make_replay_screen(host, load_flight(log, RecordNeed::Required, {})));
                },
                !summary ? "Unfinished"
                         : headline(*summary) + (summary->score > 0 ? fmt::format(", {}", summary->score) : "")};
    } catch (const InputError& error) {
        return {printable(flight.path.filename().string()), printable(error.what()), {}, "Cannot be read"};
    }
}

}  // namespace

void open_replays_page(Host& host, Menu& menu) {
    menu.open([&host, flights = list_flights(host)]() mutable {
        MenuPage page{"REPLAYS"};
        // One record is read each time, so that a long list never stalls the window.
        const auto unread =
            std::find_if(flights.begin(), flights.end(), [](const auto& flight) { return !flight.item; });
        if (unread != flights.end()) unread->item = replay_item(host, *unread);
        for (const ListedFlight& flight : flights) page.items.push_back(flight.item.value_or(MenuItem{"..."}));
        if (flights.empty()) page.items.push_back({"No flights yet", "Every flight is logged, and then shows here."});
        return page;
    });
}

}  // namespace lander
