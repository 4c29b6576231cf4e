#include "app/panels/debrief.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/hud/hud.hpp"
#include "app/hud/medals.hpp"
#include "app/panels/dialogs.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr float kDebriefWidth = 528;
constexpr float kMostDebriefShare = 0.45F;  // leaves the camera room for the lander, however long the debrief

void begin_debrief(const Canvas& canvas) {
    const Box clear = clear_area(canvas);
    begin_dialog(canvas, "Debrief", {clear.center().x, clear.min.y}, {0.5F, 0}, kDebriefWidth);
}

void draw_losses(const Canvas& canvas, const std::vector<PointLoss>& losses) {
    constexpr float kLine = 19;
    const Box box = reserve_box(canvas, kLine * static_cast<float>(losses.size()));
    const Canvas here = canvas.in_window();
    float y = box.min.y + kLine / 2;
    for (const PointLoss& loss : losses) {
        const float share =
            static_cast<float>(loss.points) / static_cast<float>(std::max<std::int64_t>(losses[0].points, 1));
        const bool dearest = &loss == losses.data();
        here.text({box.min.x, y}, loss.cause, ink::kText, Face::Body);
        here.fill({{box.max.x - 80 - 150 * share, y - 4}, {box.max.x - 79, y + 4}},
                  dearest ? ink::kCaution : ink::kDim);
        here.text({box.max.x, y}, fmt::format("{}", -loss.points), dearest ? ink::kCaution : ink::kDim, Face::Body,
                  Align::Right);
        y += kLine;
    }
}

std::string crash_advice(const Summary& summary) {
    const auto has = [&](CrashReason reason) { return std::ranges::count(summary.reasons, reason) > 0; };
    if (has(CrashReason::DockingSpeed))
        return "Point at the brake mark, and close each second by a twentieth of the range at most.";
    if (summary.fuel_fraction <= 0) return "The tank ran dry. Hovering costs fuel: fall further, and brake later.";
    if (has(CrashReason::VerticalSpeed))
        return "Open the throttle sooner. Below the hover mark you are still speeding up.";
    if (has(CrashReason::HorizontalSpeed)) return "Lean against the drift with the engine on, until VX shows green.";
    if (has(CrashReason::Tilt)) return "Stop the drift while you are high, and come down upright.";
    return "Stop over a lit pad first, and then come straight down.";
}

std::string fuel_text(const FuelComparison& fuel) {
    const std::string plan = fmt::format("The optimal plan to pad {} takes {:.0f} kg", fuel.pad, fuel.planned_kg);
    if (!fuel.excess) return plan + ".";
    return fmt::format("{}; this flight took {:.1f}% {}.", plan, 100 * std::abs(*fuel.excess),
                       *fuel.excess < 0 ? "less" : "more");
}

void draw_mission_result(const Canvas& canvas, const MissionResult& result, std::int64_t score) {
    const Mission& mission = result.mission;
    const Medal medal = mission.medal_for(score);
    const Box row = reserve_box(canvas, 28);
    const Canvas here = canvas.in_window();
    const float y = row.center().y;
    draw_medal(here, {row.min.x + 14, y}, 14, medal);
    const std::string_view name = kMedalNames[static_cast<std::size_t>(medal)];
    here.text({row.min.x + 36, y}, name, medal_color(medal), Face::Figure);
    if (medal != Medal::Gold) {
        here.text({row.min.x + 48 + here.text_width(name, Face::Figure), y + 1},
                  medal == Medal::Silver ? fmt::format("gold at {}", mission.gold)
                                         : fmt::format("silver at {}", mission.silver),
                  ink::kDim);
    }
    const std::string_view aid = kAidNames[static_cast<std::size_t>(result.aid)];
    const bool is_best = score > result.earlier_best;
    here.text({row.max.x, y},
              is_best ? fmt::format("New best, {}", aid) : fmt::format("Best, {}: {}", aid, result.earlier_best),
              is_best ? ink::kGood : ink::kDim, Face::Body, Align::Right);
}

}  // namespace

std::vector<PointLoss> point_losses(const Summary& summary, const Scenario& scenario) {
    if (summary.target_speed_mps) {
        const ScoreParts got = docking_score_parts(scenario, *summary.target_speed_mps, summary.fuel_fraction);
        const ScoreParts perfect = docking_score_parts(scenario, 0, scenario.start.fuel_fraction);
        std::vector<PointLoss> losses{
            {fmt::format("Met it at {:.2f} m/s", *summary.target_speed_mps),
             std::llround(2 * (perfect.vertical - got.vertical))},
            {fmt::format("Burnt {:.0f} kg of fuel", summary.fuel_used_kg), std::llround(perfect.fuel - got.fuel)}};
        std::ranges::stable_sort(losses, std::greater(), &PointLoss::points);
        return losses;
    }
    const ScoreParts got = score_parts(scenario.limits, {summary.vx_mps, summary.vy_mps}, summary.fuel_fraction);
    const ScoreParts perfect = score_parts(scenario.limits, {0, 0}, scenario.start.fuel_fraction);
    const auto lost = [&](double ScoreParts::*part) {
        return std::llround(summary.multiplier * (perfect.*part - got.*part));
    };
    std::vector<PointLoss> losses{
        {fmt::format("Came down at {:.2f} m/s", std::abs(summary.vy_mps)), lost(&ScoreParts::vertical)},
        {fmt::format("Drifted at {:.2f} m/s", std::abs(summary.vx_mps)), lost(&ScoreParts::horizontal)},
        {fmt::format("Burnt {:.0f} kg of fuel", summary.fuel_used_kg), lost(&ScoreParts::fuel)}};
    int best_multiplier = summary.multiplier;
    for (const Pad& pad : scenario.terrain->pads()) best_multiplier = std::max(best_multiplier, pad.multiplier);
    if (best_multiplier > summary.multiplier) {
        losses.push_back({fmt::format("Not on a {}x pad", best_multiplier),
                          perfect.total(best_multiplier) - perfect.total(summary.multiplier)});
    }
    std::ranges::stable_sort(losses, std::greater(), &PointLoss::points);
    return losses;
}

void draw_debrief(const Canvas& canvas, const Summary& summary, const Scenario& scenario, const DebriefDetails& details,
                  bool spreadsheet_csv, PanelReport& report) {
    begin_debrief(canvas);
    const bool landed = summary.succeeded();
    canvas.in_window().text(canvas.from_ui(ImGui::GetCursorScreenPos()) + Point(kDebriefWidth - 32, 17),
                            fmt::format("Score {}", summary.score), ink::kText, Face::Figure, Align::Right);
    write(canvas, headline(summary), landed ? ink::kGood : ink::kDanger, Face::Title);
    if (landed && details.result) draw_mission_result(canvas, *details.result, summary.score);
    if (landed) draw_losses(canvas, point_losses(summary, scenario));
    for (const std::string& reason : reason_phrases(summary, scenario.limits)) write(canvas, reason, ink::kText);
    if (!summary.pilot_trouble.empty()) {
        write(canvas, "Autopilot: " + summary.pilot_trouble, ink::kCaution);
    } else if (summary.outcome == Outcome::Crashed) {
        write(canvas, crash_advice(summary), ink::kCaution);
    }

    if (details.fuel) write(canvas, fuel_text(*details.fuel), ink::kDim, Face::Small);

    if (ImGui::Button("Start Over")) report.action = Action::Restart;
    ImGui::SameLine();
    if (ImGui::Button(details.result ? "Next Mission" : "Generate Random Terrain")) report.action = Action::NewTerrain;
    ImGui::SameLine();
    if (ImGui::Button("Save Flight Data")) report.action = Action::Save;
    ImGui::PushFont(canvas.font(Face::Small));
    if (ImGui::Button("Write Report")) report.action = Action::Report;
    ImGui::SameLine();
    if (ImGui::Checkbox("Save with semicolons and decimal commas", &spreadsheet_csv))
        report.spreadsheet_csv = spreadsheet_csv;
    ImGui::PopFont();
    const std::string files =
        details.log + (details.log.empty() || details.report.empty() ? "" : "\n") + details.report;
    if (!files.empty()) write(canvas, files, ink::kDim, Face::Small);
    report.debrief_share =
        std::min((canvas.from_ui(ImGui::GetCursorScreenPos()).y + 8) / canvas.size().y, kMostDebriefShare);
    ImGui::End();
}

std::string result_text(const Duel& duel) {
    const std::optional<std::size_t> winner = duel.winner();
    return winner ? fmt::format("Player {} wins", *winner + 1) : "A draw";
}

void draw_duel_debrief(const Canvas& canvas, const Duel& duel, const std::array<int, 2>& wins, PanelReport& report) {
    begin_debrief(canvas);
    const std::optional<std::size_t> winner = duel.winner();
    canvas.in_window().text(canvas.from_ui(ImGui::GetCursorScreenPos()) + Point(kDebriefWidth - 32, 17),
                            fmt::format("Rounds {} : {}", wins[0], wins[1]), ink::kText, Face::Figure, Align::Right);
    write(canvas, result_text(duel), winner ? ink::kPlayers[*winner] : ink::kText, Face::Title);
    std::vector<std::string> logs;
    for (std::size_t player = 0; player < 2; ++player) {
        const Flight& flight = duel.flight(player);
        const Summary summary = flight.summary().value_or(Summary{});
        std::string why = joined(reason_phrases(summary, flight.scenario().limits), "; ");
        if (summary.outcome == Outcome::Landed) {
            const PointLoss dearest = point_losses(summary, flight.scenario()).front();
            why = fmt::format("{}, which cost {}", dearest.cause, dearest.points);
        }
        write(canvas, fmt::format("Player {}: {}, score {}", player + 1, headline(summary), summary.score),
              ink::kPlayers[player]);
        if (!why.empty()) write(canvas, why, ink::kDim, Face::Small);
        if (!flight.log_path().empty()) logs.push_back(flight.log_path().string());
    }
    if (ImGui::Button("Again")) report.action = Action::Restart;
    ImGui::SameLine();
    if (ImGui::Button("Generate Random Terrain")) report.action = Action::NewTerrain;
    ImGui::SameLine();
    if (ImGui::Button("Menu")) report.action = Action::Menu;
    if (!logs.empty()) write(canvas, "Logged to " + joined(logs, " and "), ink::kDim, Face::Small);
    report.debrief_share = std::min(canvas.from_ui(ImGui::GetCursorScreenPos()).y / canvas.size().y, kMostDebriefShare);
    ImGui::End();
}

}  // namespace lander
