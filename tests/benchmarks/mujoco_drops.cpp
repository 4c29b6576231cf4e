// Drops Apollo's lander here and in MuJoCo, and fails unless the two agree on whether it stands or topples.
#include <mujoco/mujoco.h>

#include <array>
#include <stdexcept>

#include "sim/ground/drops.hpp"

namespace {

using namespace lander;
using namespace lander::test;

/// The plane is MuJoCo's x and z. Each foot is on a slide whose dry friction is the soft part of the crush.
std::string model_text(const Scenario& scenario, const Drop& drop) {
    const double fuel_kg = initial_state(scenario).fuel_kg;
    std::string feet;
    for (const double x_m : {-4.25, 4.25}) {
        feet += fmt::format(R"(<body pos="{} 0 -3.49"><joint type="slide" axis="0 0 1" frictionloss="40000")"
                            R"( solreffriction="0.002 1" solimpfriction="0.9999 0.9999 0.001"/>)"
                            R"(<geom size="0.01" mass="20"/></body>)",
                            x_m);
    }
    return fmt::format(
        R"(<mujoco><option timestep="0.0002" gravity="0 0 -{0}" cone="elliptic"/>)"
        R"(<default><geom friction="{1} 0 0" solref="0.002 1" solimp="0.999 0.999 0.001"/></default>)"
        R"(<worldbody><geom type="plane" size="500 5 1" euler="0 {2} 0"/>)"
        R"(<body><joint type="slide" axis="1 0 0"/><joint type="slide" axis="0 0 1"/><joint axis="0 -1 0"/>)"
        R"(<inertial pos="0 0 0" mass="{3}" diaginertia="{4} {4} {4}"/>{5}</body></worldbody></mujoco>)",
        scenario.world.gravity_mps2, drop.friction, -drop.slope_deg, scenario.mass_kg(fuel_kg) - 40,
        scenario.inertia_kgm2(fuel_kg).z - 40 * (square(4.25) + square(3.5)), feet);
}

bool stands_in_mujoco(const Drop& drop) {
    const Scenario scenario = drop_scenario(drop);
    const TemporaryFolder folder;
    std::array<char, 256> error{};
    const std::unique_ptr<mjModel, void (*)(mjModel*)> model(
        mj_loadXML(folder.write("drop.xml", model_text(scenario, drop)).c_str(), nullptr, error.data(), error.size()),
        mj_deleteModel);
    if (!model) throw std::runtime_error(error.data());
    const std::unique_ptr<mjData, void (*)(mjData*)> data(mj_makeData(model.get()), mj_deleteData);
    data->qpos[1] = first_touch(scenario, drop).position_m.y + 0.01;
    data->qpos[2] = radians(drop.angle_deg);
    data->qvel[0] = drop.right_mps;
    data->qvel[1] = -drop.down_mps;
    while (data->time < 20 && std::abs(data->qpos[2]) < radians(90)) mj_step(model.get(), data.get());
    return std::abs(data->qpos[2]) < radians(30);
}

}  // namespace

int main() try {
    // Down and to the right in m/s, the lander's angle, the slope and the friction.
    const std::array<Drop, 10> drops{{{1, 0, 0, 0, 0.4},
                                      {2, 3, 0, 0, 0.4},
                                      {1, 2, 0, 0, 2},
                                      {1, 5, 0, 0, 2},
                                      {0.5, 0, 40, 0, 1},
                                      {0.5, 0, 55, 0, 1},
                                      {1.5, -1, 6, 12, 1},
                                      {1, -4, 20, 12, 1.5},
                                      {1, 2.5, -35, 0, 1.5},
                                      {1, 3, 10, 15, 0.7}}};
    int disagreements = 0;
    for (const Drop& drop : drops) {
        const bool here = stands(drop);
        const bool there = stands_in_mujoco(drop);
        fmt::print("{} here, and {} in MuJoCo\n", here ? "stands" : "topples", there ? "stands" : "topples");
        disagreements += here == there ? 0 : 1;
    }
    return disagreements;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
