#include "app/platform/web/visit.hpp"

#include <algorithm>

#include "app/platform/web/link.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

namespace fs = std::filesystem;

/// Has a copy of the last log, or two players' logs, which the next flight would move.
constexpr const char* kLastFlightFolder = "/last-flight";

/// A page's files are in its memory, so the oldest must go.
void forget_old_flights() {
    constexpr std::uintmax_t kMostKept_bytes = 48U << 20U;
    std::vector<fs::directory_entry> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(telemetry_folder(), ignored)) {
        if (entry.is_regular_file() && entry.path().parent_path() != telemetry_folder()) files.push_back(entry);
    }
    std::ranges::sort(files, std::greater(), [](const fs::directory_entry& file) { return file.last_write_time(); });
    std::uintmax_t bytes = 0;
    for (const fs::directory_entry& file : files) {
        bytes += file.file_size();
        if (bytes > kMostKept_bytes) fs::remove(file.path());
    }
}

bool is_flown_by_hand(const FlightView& view) {
    return (is_person(view.pilot) && !view.summary) || (view.rival && is_flown_by_hand(*view.rival));
}

bool is_mid_flight(const FlightView& view) {
    return view.shows_hud && view.scene.state.tick > 0 && (!view.summary || (view.rival && !view.rival->summary));
}

}  // namespace

Visit::Visit(SessionOptions session, const WindowOptions& window, double pilot_timeout_s, bool has_picture)
    : pilot_timeout_s_(pilot_timeout_s),
      has_picture_(has_picture),
      game_(with_endings(std::move(session)), as_page(window), UserFolders::from_environment()),
      view_(window.view) {}

SessionOptions Visit::with_endings(SessionOptions session) {
    session.logging.warn = nullptr;  // the game shows them
    session.on_end = [this](const Flight& flight) { note_ending(flight); };
    return session;
}

WindowOptions Visit::as_page(WindowOptions window) {
    window.can_quit = false;
    window.waits_for_person = true;
    window.download = [this](const Path& file) {
        const bool is_report = file.filename() == "index.html";
        std::string name =
            is_report ? "report-" + file.parent_path().filename().string() + ".html" : file.filename().string();
        news_["downloads"].push_back({{"path", file.string()}, {"name", name}});
        return name;
    };
    return window;
}

void Visit::note_ending(const Flight& flight) {
    std::error_code ignored;
    if (!news_.contains("summaries")) fs::remove_all(kLastFlightFolder, ignored);
    news_["summaries"].push_back(to_json(flight.summary().value_or(Summary{})));
    if (flight.log_path().empty()) return;
    // In one piece, since a file in memory is copied each time that it grows.
    for (const Path& file : {flight.log_path(), record_path(flight.log_path())}) {
        if (fs::exists(file)) write_file_atomically(kLastFlightFolder / file.filename(), read_head(file, SIZE_MAX));
    }
    forget_old_flights();
}

FlightView Visit::run_frame(const Json& report) {
    page_.take(report);
    const double elapsed_s = report.at("elapsed_s");
    const bool is_away = has_picture_ && page_.is_hidden();
    if (is_away && game_.overlay() == Game::Overlay::None) {
        // Someone who comes back to the tab needs a moment to find the keys.
        const FlightView view = game_.view();
        if (is_mid_flight(view) && is_flown_by_hand(view)) game_.request(Action::Menu);
    }
    if (!display_ && has_picture_ && !is_away) {
        view_.quality = game_.quality();
        display_.emplace(view_, &page_);
    }
    if (display_) return frame(game_, *display_, page_, elapsed_s);
    page_.play({.volume = 0});
    game_.update({}, elapsed_s, is_away);
    return game_.view();
}

void Visit::use_script(bool is_wanted) {
    const PilotMaker make = [this](const Scenario& scenario) { return pilots_.make(scenario, pilot_timeout_s_); };
    game_.set_own_pilot(is_wanted ? make : nullptr);
    start_flight(game_, game_.start().value_or(GameStart{}).settings,
                 is_wanted ? FlightMode::Flying : FlightMode::Waiting);
}

Json Visit::answer(const Json& request) {
    const std::string kind = request.at("kind");
    if (kind == "frame") {
        const FlightView view = run_frame(request);
        news_["state"] = {{"has_menu", game_.menu().is_open()},
                          {"throttle", view.command.throttle},
                          {"fullscreen", game_.is_fullscreen()},
                          {"has_ended", game_.ending().has_value()}};
    } else if (kind == "pilot_reply") {
        pilots_.hear(request);
        game_.catch_up();
    } else if (kind == "use_script") {
        use_script(request.at("is_wanted"));
    } else if (kind == "describe") {
        const std::optional<GameStart> start = game_.start();
        news_["query"] = json_or_null(start ? query_for(*start) : std::nullopt);
        news_["is_mid_flight"] = is_mid_flight(game_.view());
    } else if (kind == "end_flight") {
        game_.show(make_title_screen());
        game_.cut();
        game_.update({}, 0, true);
    } else if (kind == "report") {
        game_.deliver({report_on(load_flight(request.at("log").get<std::string>(), RecordNeed::Required, {}))});
    } else if (kind == "left_fullscreen") {
        if (game_.is_fullscreen()) game_.request(Action::Fullscreen);
    } else if (kind == "lost_picture") {
        display_.reset();
    }
    news_["pilot_orders"] = pilots_.take_orders();
    news_["pilots"] = pilots_.numbers();
    return std::exchange(news_, Json::object());
}

}  // namespace lander
