// Flying, stepping by hand, and planning.
#include <algorithm>
#include <chrono>
#include <cmath>

#include "analysis/plan_remarks.hpp"
#include "flight/periodic_pilot.hpp"
#include "io/log/flight_fields.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"
#include "python/binding.hpp"

namespace lander::python {
namespace {

constexpr int kTicksBetweenSignalChecks = 1000;

/// The protocol's, without going through its text.
nb::dict observation_of(const Scenario& scenario, const State& state, const Navigation& navigation) {
    Moment moment = moment_of(scenario, state);
    moment.navigation = navigation;
    const ColumnSet groups = column_set_of(scenario);
    nb::dict observation;
    for (const FlightField& field : told_fields()) {
        if (!has_group(groups, field.group)) continue;
        const double value = field.source.get(moment);
        observation[nb::cast(field.name)] = field.source.is_flag
                                                ? nb::cast(value != 0)
                                                : (field.name == "tick" ? nb::cast(state.tick) : nb::cast(value));
    }
    return observation;
}

class FunctionPilot final : public PeriodicPilot {
public:
    FunctionPilot(const nb::callable& start, const Scenario& scenario)
        : PeriodicPilot(scenario), function_(call_python(start, text(briefing_line(briefing())))) {}

private:
    PilotAnswer answer(const State& seen, const Navigation& navigation) override {
        return answer_in(nb::cast<std::string>(call_python(function_, observation_of(briefing(), seen, navigation))),
                         briefing());
    }

    nb::object function_;
};

/// Other Python threads run meanwhile, unless the pilot is Python's too.
StoredFlight fly_until(Flight& flight, std::int64_t last_tick, bool needs_lock) {
    const auto is_done = [&] { return flight.ended() || flight.state().tick >= last_tick; };
    while (!is_done()) {
        check_signals();
        std::optional<Unlocked> unlocked;
        if (!needs_lock) unlocked.emplace();
        for (int i = 0; i < kTicksBetweenSignalChecks && !is_done(); ++i) flight.tick();
    }
    flight.stop();
    return stored(flight);
}

Logging in_memory(double log_hz) {
    if (!(log_hz >= 0.001 && log_hz <= kHighestLogRate_hz)) throw InputError("log_hz", "must be from 0.001 to 1e6");
    return {std::nullopt, log_hz, true, {}};
}

StoredFlight fly(const Request& request, const std::optional<nb::callable>& start, double log_hz) {
    const Scenario scenario = load_scenario(request.settings, warn);
    Flight flight(scenario, start ? make_function_pilot(*start, scenario) : pilot_for(scenario), in_memory(log_hz));
    return fly_until(flight, std::numeric_limits<std::int64_t>::max(), start.has_value());
}

nb::dict columns_of(const planner::Trajectory& path) {
    constexpr double kSpacing_s = 0.1;
    constexpr double kMostSteps = 1e5;
    const auto steps = static_cast<std::size_t>(std::clamp(std::ceil(path.duration_s() / kSpacing_s), 1.0, kMostSteps));
    constexpr std::array kNames{"time_s", "x_m", "y_m", "vx_mps", "vy_mps", "throttle", "angle_rad", "mass_kg"};
    std::array<std::vector<double>, kNames.size()> figures;
    for (std::size_t step = 0; step <= steps; ++step) {
        const double time_s =
            path.start_s + path.duration_s() * (static_cast<double>(step) / static_cast<double>(steps));
        const planner::PathPoint at = path.point_at(time_s);
        const std::array row{time_s,      at.position_m.x, at.position_m.y, at.velocity_mps.x, at.velocity_mps.y,
                             at.throttle, at.angle_rad,    at.mass_kg};
        for (std::size_t i = 0; i < row.size(); ++i) figures[i].push_back(row[i]);
    }
    nb::dict columns;
    for (std::size_t i = 0; i < kNames.size(); ++i) columns[kNames[i]] = to_array(std::move(figures[i]), {steps + 1});
    return columns;
}

std::pair<std::string, nb::dict> plan(const Request& request) {
    const Scenario scenario = load_scenario(request.settings, warn);
    Planning planning;
    std::string json;
    {
        const Unlocked unlocked;
        const auto start = std::chrono::steady_clock::now();
        planning = first_plan(scenario, scenario.pilot.pad);
        const std::chrono::duration<double, std::milli> solve = std::chrono::steady_clock::now() - start;
        json = plan_json(scenario, planning, solve.count());
    }
    return {json, planning.plan ? columns_of(planning.plan->path) : nb::dict()};
}

/// It leaves the old one alone, so that a step which is interrupted changes nothing.
SteppedFlight after(SteppedFlight flight, std::string_view answer) {
    if (flight.simulation().is_over()) throw std::logic_error("the flight has ended");
    flight.step(answer_in(answer, flight.simulation().scenario()), [](const Command& /*command*/) { check_signals(); });
    return flight;
}

}  // namespace

PilotAnswer answer_in(std::string_view json, const Scenario& scenario) {
    try {
        return parse_answer(json, *scenario.terrain);
    } catch (const PilotError& error) {
        throw BadAnswer(error.what());
    }
}

std::unique_ptr<Pilot> make_function_pilot(const nb::callable& start, const Scenario& scenario) {
    return std::make_unique<FunctionPilot>(start, scenario);
}

StoredFlight log_of(const SteppedFlight& flight, double log_hz) {
    const std::int64_t ticks = flight.simulation().state().tick;
    if (ticks == 0) throw std::logic_error("nothing has been flown yet");
    return fly_until(*flight.again(in_memory(log_hz)), ticks, false);
}

void bind_flights(nb::module_& module) {
    module.def("fly", fly, nb::arg("request"), nb::arg("start").none(), nb::arg("log_hz"));
    module.def("plan", plan);
    nb::class_<SteppedFlight>(module, "SteppedFlight")
        .def(
            nb::new_([](const Request& request) { return SteppedFlight(load_scenario(request.settings, warn), true); }))
        .def("after", after)
        .def("log", log_of)
        .def("is_over", [](const SteppedFlight& flight) { return flight.simulation().is_over(); })
        .def("summary", [](const SteppedFlight& flight) { return to_json(flight.summary()); })
        .def("briefing",
             [](const SteppedFlight& flight) {
                 return briefing_line(periodic_briefing_of(flight.simulation().given_scenario()));
             })
        .def("observation",
             [](SteppedFlight& flight) {
                 Simulation& simulation = flight.simulation();
                 return observation_of(briefing_of(simulation.scenario()), simulation.measure().seen,
                                       simulation.navigation());
             })
        .def("truth", [](const SteppedFlight& flight) {
            const Simulation& simulation = flight.simulation();
            return observation_of(simulation.scenario(), simulation.state(), simulation.navigation());
        });
}

}  // namespace lander::python
