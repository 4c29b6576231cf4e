#include "app/panels/faults_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "app/panels/dialogs.hpp"
#include "app/view/words.hpp"

namespace lander {
namespace {

constexpr float kSliderWidth = 270;
constexpr int kLeakSteps = 100;  // up to the engine's full flow
constexpr int kLongestOutage_s = 120;

/// It moves `value` in whole `unit`s, from `least` of them to `most`.
void size_slider(const Canvas& canvas, double& value, double unit, int least, int most, const std::string& words) {
    int count = static_cast<int>(std::lround(value / unit));
    ImGui::SetNextItemWidth(canvas.to_ui({kSliderWidth, 0}).x);
    if (ImGui::SliderInt("##size", &count, least, most, words.c_str(),
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
        value = count / (1 / unit);
}

void choose_thruster(Thruster& chosen) {
    for (std::size_t i = 0; i < kThrusters.size(); ++i) {
        if (i % 2 == 1) ImGui::SameLine(ImGui::GetWindowWidth() * 0.4F);
        if (ImGui::RadioButton(std::string(thruster_words(kThrusters[i])).c_str(), chosen == kThrusters[i]))
            chosen = kThrusters[i];
    }
}

/// Empty if it can.
std::string_view why_fault_cannot_strike(const Scenario& scenario, FaultEvent::Kind kind) {
    if (kind == FaultEvent::StuckThruster && scenario.attitude.model == AttitudeModel::Ideal)
        return "The ideal attitude model has no thrusters.";
    if (kind == FaultEvent::Leak && scenario.vehicle.unlimited_fuel) return "This tank never runs dry.";
    if (kind == FaultEvent::RadarOut && !(scenario.sensors.is_inertial() && scenario.sensors.radar))
        return "This lander has no radar. Try the inertial scenario.";
    return {};
}

}  // namespace

Faults usual_fault_sizes(const Vehicle& vehicle) {
    return {.stuck_thruster = Thruster::Left,
            .stuck_level = 0.3,
            .thrust_loss = 0.3,
            .leak_kgps = 20 * vehicle.burn_rate_kgps / kLeakSteps,
            .radar_out_for_s = 30};
}

void draw_faults_panel(const Canvas& canvas, const Flight& flight, const Faults& sizes, PanelReport& report) {
    const Scenario& scenario = flight.scenario();
    const std::vector<FaultEvent> events = fault_events_of(scenario);
    Faults chosen = sizes;
    begin_tool_panel(canvas);
    write(canvas, "FAULTS", ink::kText);
    const auto draw_fault = [&](FaultEvent::Kind kind, const char* name, const std::function<void()>& draw_size) {
        ImGui::Separator();
        write(canvas, name, ink::kDim, Face::Small);
        if (const auto set = std::ranges::find(events, kind, &FaultEvent::kind); set != events.end()) {
            const bool has_come = has_struck(set->time_s, flight.state().time_s);
            return write(canvas, fmt::format("{}{}, at {:.1f} s", has_come ? "" : "To come: ", set->words, set->time_s),
                         has_come ? ink::kDanger : ink::kCaution, Face::Small);
        }
        if (const std::string_view why = why_fault_cannot_strike(scenario, kind); !why.empty())
            return write(canvas, std::string(why), ink::kText, Face::Small);
        ImGui::PushID(name);
        ImGui::PushFont(canvas.font(Face::Small));
        draw_size();
        ImGui::SameLine();
        ImGui::BeginDisabled(flight.ended());
        if (ImGui::Button("Set off")) report.fault_set_off = kind;
        ImGui::EndDisabled();
        ImGui::PopFont();
        ImGui::PopID();
    };
    draw_fault(FaultEvent::StuckThruster, "A thruster sticks", [&] {
        choose_thruster(chosen.stuck_thruster);
        size_slider(canvas, chosen.stuck_level, 0.01, 0, 100, chosen.stuck_level > 0 ? "at %d%%" : "off, and is dead");
    });
    draw_fault(FaultEvent::LostThrust, "The engine loses thrust",
               [&] { size_slider(canvas, chosen.thrust_loss, 0.01, 1, 100, "%d%% of it"); });
    draw_fault(FaultEvent::Leak, "The tank leaks", [&] {
        size_slider(canvas, chosen.leak_kgps, scenario.vehicle.burn_rate_kgps / kLeakSteps, 1, kLeakSteps,
                    fmt::format("{:.3g} kg/s", chosen.leak_kgps));
    });
    draw_fault(FaultEvent::RadarOut, "The radar goes out", [&] {
        double out_s = chosen.radar_out_for_s.value_or(0);
        size_slider(canvas, out_s, 1, 1, kLongestOutage_s, "for %d s");
        chosen.radar_out_for_s = out_s;
    });
    ImGui::End();
    if (chosen != sizes) report.fault_sizes = chosen;
}

}  // namespace lander
