// A flight's log: its columns, its files, its plots and its checks.
#include "analysis/flight_plots/flight_plots.hpp"
#include "io/base/overwriting.hpp"
#include "io/log/log_pair.hpp"
#include "lander/analysis/fuel_comparison.hpp"
#include "lander/analysis/report.hpp"
#include "lander/flight/replay.hpp"
#include "python/binding.hpp"

namespace lander::python {
namespace {

StoredFlight read_log(const Path& path) {
    StoredFlight flight;
    {
        const Unlocked unlocked;
        flight = load_flight(path, RecordNeed::Optional, {});
        // With its scenery, so that a saved copy still names it.
        if (flight.record && flight.record->scenery) flight = load_flight(path, RecordNeed::Required, {});
    }
    for (const std::string& note : flight.notes) warn(note);
    return flight;
}

nb::dict telemetry_of(const StoredFlight& flight) {
    const Telemetry& telemetry = flight.telemetry;
    const ExactRows exact(telemetry);
    const std::size_t count = telemetry.rows.size();
    nb::dict columns;
    for (const TelemetryColumn& column : telemetry_columns(telemetry.column_set)) {
        if (!telemetry.has(column.field)) continue;
        std::vector<double> values;
        values.reserve(count);
        for (const TelemetryRow& row : exact.rows()) values.push_back(row.*column.field + 0.0);  // a log has no -0
        columns[text(column.name)] = to_array(std::move(values), {count});
    }
    for (const ExtraColumn& extra : telemetry.extras) columns[text(extra.name)] = to_array(extra.values, {count});
    return columns;
}

const Summary* summary_of(const StoredFlight& flight) {
    return flight.record && flight.record->summary ? &*flight.record->summary : nullptr;
}

void save(const StoredFlight& flight, const Path& path) {
    const std::string where = path.string();
    const Telemetry& telemetry = flight.telemetry;
    if (!flight.record || !telemetry.missing.empty() || !telemetry.gaps.empty())
        throw InputError(flight.path.string(),
                         "only a whole log with its record can be saved; try to_pandas().to_csv()");
    if (!path.has_filename()) throw InputError(where, "it is not a file name");
    if (record_path(path) == path)
        throw InputError(where, "the log cannot end in .json: its flight record has that name");
    claim_output(path, where);
    claim_record_of(path, where);
    save_flight(path, telemetry.rows, *flight.record, CsvDialect::CommasAndPoints, telemetry.extras);
}

std::map<std::string, std::string> named_plots(const StoredFlight& flight) {
    // A plot's file is named for the flight's number and log, and then for the plot.
    const std::size_t prefix = ("1-" + file_word(flight.path.stem().string()) + "-").size();
    std::map<std::string, std::string> plots;
    for (auto& [name, svg] : flight_report({&flight, 1}).plots)
        plots[Path(name.substr(prefix)).stem().string()] = std::move(svg);
    return plots;
}

nb::object fuel_comparison(const StoredFlight& flight) {
    const Summary* summary = summary_of(flight);
    const std::optional<FuelComparison> fuel =
        summary != nullptr ? compare_with_plan(flight.record->scenario, *summary) : std::nullopt;
    return fuel ? nb::object(nb::make_tuple(fuel->pad, fuel->planned_kg, fuel->excess)) : nb::none();
}

}  // namespace

void bind_logs(nb::module_& module) {
    using WithoutLock = nb::call_guard<Unlocked>;
    nb::class_<StoredFlight>(module, "Log")
        .def("columns", telemetry_of)
        .def("summary",
             [](const StoredFlight& flight) {
                 return summary_of(flight) != nullptr ? to_json(*summary_of(flight)) : std::string("{}");
             })
        .def("description",
             [](const StoredFlight& flight) {
                 const Summary* summary = summary_of(flight);
                 return text(summary != nullptr ? describe(*summary, flight.record->scenario.limits) : "No verdict");
             })
        .def("phases",
             [](const StoredFlight& flight) { return flight.record ? flight.record->phases : FlightRecord().phases; })
        .def("fuel_comparison", fuel_comparison)
        .def("first_difference", nb::overload_cast<const StoredFlight&>(first_difference), WithoutLock())
        .def("save", save, WithoutLock())
        .def("plots", named_plots, WithoutLock());
    module.def("read_log", read_log);
    module.def(
        "write_report",
        [](const std::vector<StoredFlight>& flights, const Path& folder) { return write_report(flights, folder); },
        WithoutLock());
}

}  // namespace lander::python
