// The page that lists stored flights, by mission.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <memory>

#include "app/arcade/arcade_run.hpp"
#include "app/menu/menu_pages.hpp"
#include "app/screens/screen.hpp"
#include "app/view/words.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kMostListedFlights = 100;  // of those that are logged; the best flights are all listed
constexpr auto kReadingPerFrame = std::chrono::milliseconds(20);  // so that a long list never stalls the window

constexpr const char* kBestKind = "Best, ";

struct ListedFlight {
    Path path;
    std::string kind;
    std::filesystem::file_time_type written;
    // Once its record has been read.
    std::string group{};
    MenuItem item{};
};

using ListedFlights = std::shared_ptr<std::vector<ListedFlight>>;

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
    list_flights_in(flights, usual / "saved", "Saved, ");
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

/// A best flight's file is named after its mission's title, the mission's fingerprint, and its kind of aid.
void name_best_flight(ListedFlight& flight, const std::vector<LoadedMission>& missions) {
    const std::string stem = printable(flight.path.stem().string());
    const std::string key = stem.substr(0, stem.rfind('-'));
    const auto title_in = [](const std::string& whole) { return whole.substr(0, whole.rfind('-')); };
    const auto mission =
        std::ranges::find_if(missions, [&](const LoadedMission& each) { return title_in(each.key) == title_in(key); });
    flight.group = mission != missions.end() ? mission->mission.title : "Missions that are gone";
    flight.item.label = kBestKind + stem.substr(stem.rfind('-') + 1);
    if (std::ranges::count(missions, key, &LoadedMission::key) == 0) flight.item.label += ", another version";
}

std::string group_of(const Scenario& flown, Profile& profile) {
    if (const Mission* mission = profile.mission_flown_in(flown)) return mission->title;
    return flown.world.terrain == kArcadeTerrain ? "Arcade" : "Free flights and retries";
}

void read_listed_flight(Host& host, ListedFlight& flight) {
    try {
        const FlightRecord record = read_record(record_path(flight.path));
        std::string when = printable(record.started_utc.substr(0, 16));
        std::replace(when.begin(), when.end(), 'T', ' ');
        const std::optional<Summary>& summary = record.summary;
        flight.item = {flight.kind + when + " UTC", printable(flight.path.string()),
                       [&host, log = flight.path] {
                           host.show_over(make_replay_screen(host, load_flight(log, RecordNeed::Required, {})));
                       },
                       !summary
                           ? "Unfinished"
                           : ending_words(*summary) + (summary->score > 0 ? fmt::format(", {}", summary->score) : "")};
        if (flight.kind == kBestKind) return name_best_flight(flight, host.profile().missions());
        flight.group = group_of(record.scenario, host.profile());
    } catch (const InputError& error) {
        flight.item = {printable(flight.path.filename().string()), printable(error.what())};
        flight.group = "Cannot be read";
    }
}

void read_some(Host& host, std::vector<ListedFlight>& flights) {
    const auto deadline = std::chrono::steady_clock::now() + kReadingPerFrame;
    for (ListedFlight& flight : flights) {
        if (!flight.group.empty()) continue;
        read_listed_flight(host, flight);
        if (std::chrono::steady_clock::now() > deadline) return;
    }
}

void open_group_page(Host& host, Menu& menu, const ListedFlights& flights, const std::string& group) {
    menu.open([&host, flights, group] {
        read_some(host, *flights);
        MenuPage page{capitals(group)};
        for (const ListedFlight& flight : *flights) {
            if (flight.group == group) page.items.push_back(flight.item);
        }
        return page;
    });
}

}  // namespace

void open_replays_page(Host& host, Menu& menu) {
    menu.open([&host, &menu, flights = std::make_shared<std::vector<ListedFlight>>(list_flights(host))] {
        read_some(host, *flights);
        // In the order in which they are read, so that no row moves: the one that was flown last comes first.
        MenuPage page{"REPLAYS"};
        for (const ListedFlight& flight : *flights) {
            if (flight.group.empty() || std::ranges::count(page.items, flight.group, &MenuItem::label) > 0) continue;
            const auto count = std::ranges::count(*flights, flight.group, &ListedFlight::group);
            page.items.push_back(
                {flight.group, "",
                 [&host, &menu, flights, group = flight.group] { open_group_page(host, menu, flights, group); },
                 fmt::format("{} flight{}", count, count == 1 ? "" : "s")});
        }
        if (flights->empty()) page.items.push_back({"No flights yet", "Every flight is logged, and then shows here."});
        return page;
    });
}

}  // namespace lander
