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

void draw_kicks(const Canvas& canvas, const std::deque<Kick>& kicks) {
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
            fmt::format("{:.0f} / {:.0f}: rise {}, over {:.0f}%, settles {}",
                        kick.about_yaw ? kick.gains.kp_yaw : kick.gains.kp,
                        kick.about_yaw ? kick.gains.kd_yaw : kick.gains.kd, seconds_or_dash(metrics.rise_s),
                        100 * metrics.overshoot, seconds_or_dash(metrics.settling_s)),
            series_color(i));
    }
}

}  // namespace

void draw_tuning_panel(const Canvas& canvas, const TuningBench& bench, const Flight& flight, bool on_yaw,
                       const Hints& hints, PanelReport& report) {
    const Scenario& scenario = flight.scenario();
    begin_tool_panel(canvas);
    if (scenario.attitude.model != AttitudeModel::Rcs) {
        write(canvas, "Only the rcs attitude model has gains to tune.", ink::kText);
        return ImGui::End();
    }
    ImGui::PushFont(canvas.font(Face::Small));
    if (ImGui::RadioButton("Roll and pitch", !on_yaw)) report.tunes_yaw = false;
    ImGui::SameLine();
    if (ImGui::RadioButton("Yaw", on_yaw)) report.tunes_yaw = true;

    PdGains gains = bench.gains().value_or(scenario.attitude.gains);
    double& kp = on_yaw ? gains.kp_yaw : gains.kp;
    double& kd = on_yaw ? gains.kd_yaw : gains.kd;
    const int axis = on_yaw ? 1 : 2;
    const LoopShape shape = loop_shape(kp, kd, scenario.vehicle.inertia_with_fuel_kgm2(flight.state().fuel_kg)[axis],
                                       scenario.attitude.damping_ps);
    const double inertia_kgm2 = scenario.vehicle.inertia_kgm2[axis];
    const bool kp_moved = gain_slider(canvas, "Kp", kp, kFastestLoop_radps * kFastestLoop_radps * inertia_kgm2,
                                      fmt::format("natural {:.2f} rad/s", shape.frequency_radps));
    const bool kd_moved = gain_slider(canvas, "Kd", kd, 2 * kMostDampingRatio * kFastestLoop_radps * inertia_kgm2,
                                      fmt::format("damping {:.2f}", shape.damping_ratio));
    if (kp_moved || kd_moved) report.gains = gains;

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
    draw_kicks(canvas, bench.kicks());
    ImGui::End();
}

}  // namespace lander
