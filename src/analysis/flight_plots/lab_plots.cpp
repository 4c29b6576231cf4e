#include "analysis/flight_plots/lab_plots.hpp"

#include <algorithm>
#include <cmath>

#include "lander/analysis/phase_plane_chart.hpp"
#include "lander/sim/faults.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

struct Estimated {
    const char* id;
    const char* name;
    const char* unit;
    TelemetryField estimate;
    TelemetryField truth;
    TelemetryField sigma;
    double scale = 1;
    double period = 0;  ///< After which the figure repeats, if it does.
};

TimePlot error_plot(const PlottedFlight& flight, const Estimated& figure) {
    const std::string id = std::string("nav-") + figure.id;
    const auto error = [figure, estimate = flight.column(figure.estimate).value,
                        truth = flight.column(figure.truth).value](std::size_t row) {
        const double off = estimate(row) - truth(row);
        return figure.scale *
               (figure.period > 0 && std::abs(off) > figure.period / 2 ? std::remainder(off, figure.period) : off);
    };
    const auto bound = [&](double sigmas) {
        return Signal{&flight.base(), id + (sigmas > 0 ? " high" : " low"),
                      [times = sigmas * figure.scale, sigma = flight.column(figure.sigma).value](std::size_t row) {
                          return times * sigma(row);
                      }};
    };
    return {id,
            std::string("Navigation error in ") + figure.name,
            std::string("estimate - truth (") + figure.unit + ")",
            1e-3,
            {{"error", {}, {&flight.base(), id, error}}, {"+3σ", kLimitPen, bound(3)}, {"-3σ", kLimitPen, bound(-3)}}};
}

bool fires_own_thrusters(const FlightRecord& record) {
    return std::ranges::any_of(record.commands, [](const TimedCommand& timed) {
        return timed.command.rcs.value_or(glm::dvec3(0)) != glm::dvec3(0);
    });
}

/// The plain PD law with nothing to fight has its step response to show, and no more.
bool has_phase_plane(const FlightRecord& record) {
    const Scenario& scenario = record.scenario;
    const AttitudeSettings& attitude = scenario.attitude;
    return attitude.model == AttitudeModel::Rcs &&
           (attitude.thrusters == ThrusterKind::OnOff || attitude.law != AttitudeLaw::Pd || attitude.gains.ki != 0 ||
            scenario.errors.disturbance_torque_nm != glm::dvec3(0) ||
            scenario.errors.thrust_offset_m != glm::dvec3(0) || scenario.faults.stuck_thruster != Thruster::None ||
            fires_own_thrusters(record));
}

/// As the attitude law saw it, so that it can be read against the law's curves.
PhasePath roll_path(const PlottedFlight& flight, const FlightRecord& record) {
    const Scenario& scenario = record.scenario;
    const TimeBase& base = flight.base();
    const bool is_estimated = scenario.sensors.is_inertial() && flight.has({&TelemetryRow::nav_angle_rad});
    PhasePath path{{{}}};
    Command command;
    auto next = record.commands.begin();
    std::size_t burning_rows = 0;
    for (std::size_t i = 0; i < base.rows.size(); ++i) {
        const TelemetryRow& row = base.rows[i];
        for (; next != record.commands.end() &&
               (static_cast<double>(next->tick) - 0.5) * scenario.world.step_s < row.time_s;
             ++next)
            command = next->command;
        const glm::dvec2 point(
            degrees(wrap_angle((is_estimated ? row.nav_angle_rad : row.angle_rad) - row.desired_angle_rad)),
            degrees(row.roll_rate_radps - command.desired_roll_rate_radps));
        const Line& piece = path.pieces.back();
        if (!piece.empty() && (std::abs(point.x - piece.back().x) > 180 || std::ranges::binary_search(base.breaks, i)))
            path.pieces.emplace_back();
        path.pieces.back().push_back(point);
        burning_rows += row.thrust_n > 0 ? 1 : 0;
    }
    if (!fires_own_thrusters(record)) path.gains = command.gains.value_or(scenario.attitude.gains);
    path.fuel_kg = std::clamp(base.rows[base.rows.size() / 2].fuel_kg, 0.0, scenario.vehicle.fuel_kg);
    path.is_engine_on = 2 * burning_rows > base.rows.size();
    return path;
}

}  // namespace

std::vector<TimePlot> navigation_plots(const PlottedFlight& flight) {
    using Log = TelemetryRow;
    std::vector<TimePlot> plots;
    if (!has_group(flight.stored().telemetry.column_set, ColumnSet::Inertial)) return plots;
    const double width_m = flight.scenario() != nullptr ? flight.scenario()->terrain->width_m() : 0;
    for (const Estimated& figure : {
             Estimated{"x", "x", "m", &Log::nav_x_m, &Log::x_m, &Log::nav_x_sigma_m, 1, width_m},
             Estimated{"y", "y", "m", &Log::nav_y_m, &Log::y_m, &Log::nav_y_sigma_m},
             Estimated{"vx", "vx", "m/s", &Log::nav_vx_mps, &Log::vx_mps, &Log::nav_vx_sigma_mps},
             Estimated{"vy", "vy", "m/s", &Log::nav_vy_mps, &Log::vy_mps, &Log::nav_vy_sigma_mps},
             Estimated{"angle", "the angle", "°", &Log::nav_angle_rad, &Log::angle_rad, &Log::nav_angle_sigma_rad,
                       degrees(1), 2 * kPi},
         }) {
        if (flight.has({figure.estimate, figure.truth, figure.sigma})) plots.push_back(error_plot(flight, figure));
    }
    if (!flight.has({&Log::radar_range_m, &Log::altitude_m})) return plots;
    const Signal locked = flight.derived("locked range", [](const Log& row) {
        return row.radar_range_m > 0 ? row.radar_range_m : std::numeric_limits<double>::quiet_NaN();
    });
    plots.push_back({"radar",
                     "Landing radar",
                     "distance (m)",
                     1,
                     {{"range, while it has a lock", {}, locked},
                      {"altitude", {Role::Series, 1, 1.2, true}, flight.column(&Log::altitude_m)}}});
    return plots;
}

std::optional<TimePlot> stuck_pair_plot(const PlottedFlight& flight) {
    using Log = TelemetryRow;
    constexpr std::array kColumns{&Log::rcs_left, &Log::rcs_right,    &Log::rcs_front,
                                  &Log::rcs_back, &Log::rcs_yaw_left, &Log::rcs_yaw_right};
    const Thruster stuck = flight.scenario() != nullptr ? flight.scenario()->faults.stuck_thruster : Thruster::None;
    if (stuck == Thruster::None) return std::nullopt;
    Quantity pair{"stuck", "The faulty thruster and its opposite", "level (%)", {}, 100};
    for (std::size_t i = 0; i < kThrusters.size(); ++i) {
        if (axis_of(kThrusters[i]) == axis_of(stuck)) pair.traces.push_back({name_of(kThrusters[i]), kColumns[i]});
    }
    TimePlot plot = plot_of(pair, flight.columns(), flight.stored().telemetry.missing);
    return plot.lines.empty() ? std::nullopt : std::optional(std::move(plot));
}

std::vector<NamedChart> phase_plane_charts(const PlottedFlight& flight) {
    constexpr double kCloseShare = 0.6;
    const std::optional<FlightRecord>& record = flight.stored().record;
    if (!record || !has_phase_plane(*record) ||
        !flight.has({&TelemetryRow::angle_rad, &TelemetryRow::desired_angle_rad, &TelemetryRow::roll_rate_radps}))
        return {};
    const PhasePath path = roll_path(flight, *record);
    std::vector<NamedChart> charts{{"phase-plane", phase_plane_chart(record->scenario, path)},
                                   {"phase-plane-close", phase_plane_chart(record->scenario, path, kCloseShare)}};
    charts[0].chart.title = "Phase plane in roll";
    charts[1].chart.title = "The same, close up";
    return charts;
}

}  // namespace lander
