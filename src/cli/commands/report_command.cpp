// lander report: plots and tables of stored flights.
#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "lander/analysis/report.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

int report_command(std::vector<std::string> logs, const Path& folder) {
    if (logs.empty()) logs.push_back(LogTarget().path.string());
    std::vector<StoredFlight> flights;
    std::vector<std::string> warnings;  // held back, so that a refusal is the only line
    flights.reserve(logs.size());
    for (const std::string& log : logs) {
        flights.push_back(
            load_flight(log, RecordNeed::Optional, [&](const std::string& warning) { warnings.push_back(warning); }));
    }
    const Path page = write_report(flights, folder);
    for (const std::string& warning : warnings) print_warning(warning);
    fmt::print("{}\n", one_line(page.string()));
    return kExitSuccess;
}

}  // namespace

CommandAction define_report(Options& options, CommonOptions& /*common*/) {
    const auto logs = std::make_shared<std::vector<std::string>>();
    const auto folder = std::make_shared<std::string>((telemetry_folder() / "report").string());
    options.words("logs", "FILE.csv", "Telemetry files (the last flight's)", *logs);
    options.word("-o,--output", "DIR", "The folder to write to (telemetry/report)", *folder);
    return [=] { return report_command(*logs, *folder); };
}

}  // namespace lander
