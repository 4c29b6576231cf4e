// Times a tick, a simplex search and a plan, beside MuJoCo's step of one free body.
#include <benchmark/benchmark.h>

#include <array>
#include <cmath>
#include <stdexcept>

#include "lander/flight/flight.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/pilots/two_leg_plan.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/random.hpp"
#include "lander/sim/tick.hpp"
#include "support/support.hpp"

#if LANDER_HAS_MUJOCO
#include <fmt/core.h>
#include <mujoco/mujoco.h>
#endif

namespace {

using namespace lander;

constexpr int kTicksPerBatch = 1000;

/// `classic`, tumbling about all three axes.
Scenario tumbling(const std::string& attitude_model) {
    return test::in_space({"attitude.model=" + attitude_model, "start.pitch_rate_dps=10", "start.yaw_rate_dps=20",
                           "start.roll_rate_dps=30"});
}

/// With `rcs` the thrusters work all the time, for the commanded attitude is far off.
void time_tick(benchmark::State& timer, const char* attitude_model, double throttle) {
    const Scenario scenario = tumbling(attitude_model);
    const State start = initial_state(scenario);
    const Command command{throttle, {3, 0.3, -2}, false, {}};
    while (timer.KeepRunningBatch(kTicksPerBatch)) {
        State state = start;
        for (int tick = 0; tick < kTicksPerBatch; ++tick) state = step(scenario, state, command);
        benchmark::DoNotOptimize(state);
    }
    timer.SetItemsProcessed(timer.iterations());
}

/// What `lander run --telemetry none` does, for each tick.
void time_flight(benchmark::State& timer, const char* name, const std::vector<std::string>& assignments) {
    const Scenario scenario = test::shipped(name, assignments);
    Flight trial(scenario);
    if (trial.fly_to_end().outcome != Outcome::Landed) throw std::logic_error(std::string(name) + " was not landed");
    while (timer.KeepRunningBatch(trial.state().tick)) benchmark::DoNotOptimize(Flight(scenario).fly_to_end().time_s);
    timer.SetItemsProcessed(timer.iterations());
}

/// `inertial`, with every other disturbance and fault too. The planner's own time is left out by flying `hold`.
std::vector<std::string> whole_lab(const std::string& law) {
    return {"pilot.name=hold",
            "world.terrain=flat",
            "start.vx_mps=0",
            "limits.horizontal_mps=20",
            "attitude.law=" + law,
            "attitude.ki=1e6",
            "errors.disturbance_torque_nm=[900, 500, -700]",
            "faults.stuck_thruster=rcs_left",
            "faults.stuck_level=0.05",
            "faults.thrust_loss=0.1",
            "faults.leak_kgps=1",
            "faults.radar_out_at_s=5",
            "faults.radar_out_for_s=1"};
}

/// A pilot's first command is where it searches or plans.
void time_first_command(benchmark::State& timer, const char* pilot_name, const char* scenario_name) {
    const Scenario scenario = test::shipped(scenario_name);
    const State start = initial_state(scenario);
    while (timer.KeepRunning()) {
        const std::unique_ptr<Pilot> pilot = make_pilot(pilot_name, scenario);
        benchmark::DoNotOptimize(pilot->command(start));
        const PilotStatus& status = pilot->status();
        if (!status.target_pad || (pilot->name() != "optimal" && !status.search)) {
            throw std::logic_error(std::string(pilot_name) + " decided nothing in its first command");
        }
    }
}

#if LANDER_HAS_MUJOCO
std::unique_ptr<mjModel, void (*)(mjModel*)> free_body(const Scenario& scenario, const char* integrator) {
    const Vehicle& vehicle = scenario.vehicle;
    const test::TemporaryFolder folder;
    const Path path = folder.write(
        "body.xml",
        fmt::format(
            R"(<mujoco><option timestep="{}" integrator="{}" gravity="0 -{} 0"><flag contact="disable"/></option>)"
            R"(<worldbody><body><freejoint/><inertial pos="0 0 0" mass="{}" diaginertia="{} {} {}"/></body></worldbody>)"
            R"(</mujoco>)",
            scenario.world.step_s, integrator, scenario.world.gravity_mps2, vehicle.mass_kg(vehicle.fuel_kg),
            vehicle.inertia_kgm2.x, vehicle.inertia_kgm2.y, vehicle.inertia_kgm2.z));
    std::array<char, 256> error{};
    mjModel* model = mj_loadXML(path.c_str(), nullptr, error.data(), error.size());
    if (model == nullptr) throw std::runtime_error(error.data());
    return {model, mj_deleteModel};
}

/// The same body and tumble as tick/free_body. `rate_gap_dps` is how far apart the two are after 10 s.
void time_mujoco_step(benchmark::State& timer, const char* integrator) {
    const Scenario scenario = tumbling("free");
    const State start = initial_state(scenario);
    const auto model = free_body(scenario, integrator);
    const std::unique_ptr<mjData, void (*)(mjData*)> data(mj_makeData(model.get()), mj_deleteData);
    while (timer.KeepRunningBatch(kTicksPerBatch)) {
        mj_resetData(model.get(), data.get());
        for (int axis = 0; axis < 3; ++axis) data->qvel[3 + axis] = start.body_rate_radps[axis];
        for (int tick = 0; tick < kTicksPerBatch; ++tick) mj_step(model.get(), data.get());
    }
    timer.SetItemsProcessed(timer.iterations());
    const glm::dvec3 gap_radps = test::fly(scenario, {}, kTicksPerBatch * scenario.world.step_s).body_rate_radps -
                                 glm::dvec3(data->qvel[3], data->qvel[4], data->qvel[5]);
    timer.counters["rate_gap_dps"] = degrees(std::hypot(gap_radps.x, gap_radps.y, gap_radps.z));
}
#endif

/// Over random cases: positions of 1 km, velocities of 50 m/s, one sigma on each axis, and 2 m/s².
void time_two_legs(benchmark::State& timer, double tolerance) {
    constexpr int kCases = 100'000;
    Random random(1);
    std::vector<std::array<glm::dvec3, 2>> cases(kCases);
    for (auto& [position_m, velocity_mps] : cases) {
        for (int axis = 0; axis < 3; ++axis) {
            position_m[axis] = random.normal(0, 1000);
            velocity_mps[axis] = random.normal(0, 50);
        }
    }
    double bisections = 0;
    while (timer.KeepRunningBatch(kCases)) {
        for (const auto& [position_m, velocity_mps] : cases)
            bisections += plan_two_legs(position_m, velocity_mps, 2, tolerance).bisections;
    }
    timer.SetItemsProcessed(timer.iterations());
    timer.counters["bisections"] = bisections / static_cast<double>(timer.iterations());
}

}  // namespace

int main(int argc, char** argv) {
    using benchmark::RegisterBenchmark;
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    RegisterBenchmark("tick/hold_flight", time_flight, "descent", std::vector<std::string>());
    RegisterBenchmark("tick/whole_lab_pid", time_flight, "inertial", whole_lab("pd"));
    RegisterBenchmark("tick/whole_lab_phase_plane", time_flight, "inertial", whole_lab("phase_plane"));
    RegisterBenchmark("tick/inertial_optimal", time_flight, "inertial", std::vector<std::string>());
    RegisterBenchmark("tick/free_body", time_tick, "free", 0.0);
    RegisterBenchmark("tick/turning_under_thrust", time_tick, "rcs", 0.5);
    RegisterBenchmark("two_legs/1%", time_two_legs, 0.01);
    RegisterBenchmark("two_legs/1e-6", time_two_legs, 1e-6);
#if LANDER_HAS_MUJOCO
    RegisterBenchmark("mujoco/rk4", time_mujoco_step, "RK4");
    RegisterBenchmark("mujoco/euler", time_mujoco_step, "Euler");
#endif
    RegisterBenchmark("search/vertical", time_first_command, "vertical", "vertical")->Unit(benchmark::kMillisecond);
    RegisterBenchmark("search/braking", time_first_command, "simplex", "t1")->Unit(benchmark::kMillisecond);
    RegisterBenchmark("plan/t1", time_first_command, "optimal", "t1")->Unit(benchmark::kMillisecond);
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
