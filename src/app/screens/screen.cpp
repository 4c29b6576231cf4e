#include "app/screens/screen.hpp"

#include "lander/analysis/report.hpp"

namespace lander {

void start_flight(Host& host, Settings settings, FlightMode mode) {
    SessionOptions options = host.session_options();
    options.settings = std::move(settings);
    host.show(make_flight_screen(host, std::make_unique<Session>(std::move(options)), mode));
    host.cut();
}

Path new_output_path(const char* folder, const std::string& time_utc, const std::vector<std::string>& extensions) {
    return unused_path(LogTarget().path.parent_path() / folder, file_stem_for(time_utc), extensions);
}

Path report_on(const StoredFlight& flight) {
    return write_report({&flight, 1},
                        new_output_path("reports", flight.record ? flight.record->started_utc : utc_now(), {""}));
}

}  // namespace lander
