#include "app/panels/tuning_panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/panels/dialogs.hpp"
#include "app/panels/strip_charts.hpp"
#include "lander/analysis/tuning.hpp"

namespace lander {
namespace {

// Where the sliders end, with a full tank. For an inertia I, Kp = I w^2 and Kd = 2 I w times the damping ratio.
constexpr double kFastestLoop_radps = 15;
constexpr double kMostDampingRatio = 2;

/// Logarithmic over three decades up to `most`, and zero at the far left.
bool gain_slider(const Canvas& canvas, const char* name, double& gain, double most, const std::string& beside) {
    constexpr double kZero = 0;
    constexpr double kDecades = 3;
    double place = gain > 0 ? std::max(kZero, std::log10(gain / most) + kDecades) : 0;
    ImGui::SetNextItemWidth(canvas.to_ui({215, 0}).x);
    const bool moved = ImGui::SliderScalar((beside + "###" + name).c_str(), ImGuiDataType_Double, &place, &kZero,
                                           &kDecades, fmt::format("{} {:.0f}", name, gain).c_str(),
                                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (!moved) return false;
    const double exact = most * std::pow(10, place - kDecades);
    const double unit = std::pow(10, std::floor(std::log10(exact)) - 2);  // rounds to three figures
    gain = place > 0 ? std::round(exact / unit) * unit : 0;
    return true;
}

std::string seconds_or_dash(const std::optional<double>& time_s) {
    return time_s ? fmt::format("{:.2f} s", *time_s) : "-";
}

std::string kicked_gains_text(const Kick& kick, AttitudeLaw law) {
    const PdGains& gains = kick.gains;
    if (law == AttitudeLaw::PhasePlane) return fmt::format("±{:g}°", gains.deadband_deg);
    return fmt::format("{:.0f} / {:.0f}", kick.about_yaw ? gains.kp_yaw : gains.kp,
                       kick.about_yaw ? gains.kd_yaw : gains.kd);
}

void draw_kicks(const Canvas& canvas, const std::deque<Kick>& kicks, AttitudeLaw law) {
    Chart chart{"", "", "response to a kick (%), against time (s)"};
    chart.x_range = {0, TuningBench::kKickTime_s};
    chart.series.push_back({"", {Role::Axis, 0, 1}, {{{0, 100}, {TuningBench::kKickTime_s, 100}}, {{0, 0}, {0, 100}}}});
    for (std::size_t i = kicks.size(); i-- > 0;) {
        Line percent = kicks[i].response;
        for (glm::dvec2& point : percent) point.y *= 100;
        chart.series.push_back({"", {Role::Series, i, i == 0 ? 2.2 : 1}, {percent}});
    }
    draw_chart(canvas.in_window(), chart, reserve_box(canvas, 128));
    for (std::size_t i = 0; i < kicks.size(); ++i) {
        const Kick& kick = kicks[i];
        const StepMetrics metrics = measure_step(kick.response);
        const Box row = reserve_box(canvas, 9);
        canvas.in_window().text(
            {row.min.x, row.center().y},
            fmt::format("{}: rise {}, over {:.0f}%, settles {}", kicked_gains_text(kick, law),
                        seconds_or_dash(metrics.rise_s), 100 * metrics.overshoot, seconds_or_dash(metrics.settling_s)),
            series_color(i));
    }
}

void draw_phase_plane(const Canvas& canvas, const TuningBench& bench, const Flight& flight, bool on_yaw) {
    constexpr double kShownShare = 0.9;  // so that one turn does not hide a limit cycle for half a minute
    Chart chart = phase_plane_chart(flight.scenario(), bench.phase_path(flight, on_yaw), kShownShare);
    chart.y_label = "rate (°/s), against error (°)";
    draw_chart(canvas.in_window(), chart, reserve_box(canvas, 150));
    const ThrusterTally& tally = flight.thruster_tally();
    write(canvas, fmt::format("{} firings so far, on {:.2f} kg of fuel", tally.firings, tally.fuel_kg), ink::kText,
          Face::Small);
}

/// True if one moved.
bool pid_sliders(const Canvas& canvas, const Flight& flight, bool on_yaw, PdGains& gains) {
    constexpr double kMostKiShare = 0.1;  // of I w^3, where the loop goes unstable at about 1
    const Scenario& scenario = flight.scenario();
    double& kp = on_yaw ? gains.kp_yaw : gains.kp;
    double& kd = on_yaw ? gains.kd_yaw : gains.kd;
    const int axis = on_yaw ? 1 : 2;
    const LoopShape shape = loop_shape(kp, kd, scenario.vehicle.inertia_with_fuel_kgm2(flight.state().fuel_kg)[axis],
                                       scenario.attitude.damping_ps);
    const double most_kp = kFastestLoop_radps * kFastestLoop_radps * scenario.vehicle.inertia_kgm2[axis];
    const bool kp_moved =
        gain_slider(canvas, "Kp", kp, most_kp, fmt::format("natural {:.2f} rad/s", shape.frequency_radps));
    const bool kd_moved = gain_slider(canvas, "Kd", kd, 2 * kMostDampingRatio * most_kp / kFastestLoop_radps,
                                      fmt::format("damping {:.2f}", shape.damping_ratio));
    const bool ki_moved = gain_slider(canvas, "Ki", gains.ki, kMostKiShare * kFastestLoop_radps * most_kp,
                                      gains.ki > 0 ? fmt::format("trims in {:.3g} s", kp / gains.ki) : "no integral");
    return kp_moved || kd_moved || ki_moved;
}

bool deadband_slider(const Canvas& canvas, double& deadband_deg) {
    constexpr double kNone = 0;
    constexpr double kWidest_deg = 5;  // Apollo's
    ImGui::SetNextItemWidth(canvas.to_ui({215, 0}).x);
    return ImGui::SliderScalar("deadband", ImGuiDataType_Double, &deadband_deg, &kNone, &kWidest_deg, "%.1f°",
                               ImGuiSliderFlags_NoInput);
}

}  // namespace

void draw_tuning_panel(const Canvas& canvas, const TuningBench& bench, const Flight& flight, const TuningView& view,
                       const Hints& hints, PanelReport& report) {
    const Scenario& scenario = flight.scenario();
    begin_tool_panel(canvas);
    if (scenario.attitude.model != AttitudeModel::Rcs) {
        write(canvas, "Only the rcs attitude model has gains to tune.", ink::kText);
        return ImGui::End();
    }
    ImGui::PushFont(canvas.font(Face::Small));
    if (ImGui::RadioButton("Roll and pitch", !view.on_yaw)) report.tunes_yaw = false;
    ImGui::SameLine();
    if (ImGui::RadioButton("Yaw", view.on_yaw)) report.tunes_yaw = true;
    ImGui::SameLine(canvas.to_ui({235, 0}).x);
    if (bool shows = view.shows_phase_plane; ImGui::Checkbox("Phase plane", &shows)) report.shows_phase_plane = shows;

    PdGains gains = bench.gains().value_or(scenario.attitude.gains);
    if (scenario.attitude.law == AttitudeLaw::Pd ? pid_sliders(canvas, flight, view.on_yaw, gains)
                                                 : deadband_slider(canvas, gains.deadband_deg))
        report.gains = gains;

    ImGui::BeginDisabled(bench.is_kicking() || flight.ended());
    if (ImGui::Button(hints.labelled(fmt::format("Kick {:g}°", TuningBench::kKick_deg), Action::Kick).c_str()))
        report.action = Action::Kick;
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Reset")) report.gains = scenario.attitude.gains;
    ImGui::SameLine();
    if (ImGui::Button("Save as Scenario")) report.action = Action::SaveScenario;
    ImGui::PopFont();
    if (bench.was_last_kick_dropped()) {
        write(canvas, "Kick dropped: the lander was being turned.", ink::kCaution, Face::Small);
    }
    if (view.shows_phase_plane) {
        draw_phase_plane(canvas, bench, flight, view.on_yaw);
    } else {
        draw_kicks(canvas, bench.kicks(), scenario.attitude.law);
    }
    ImGui::End();
}

}  // namespace lander
