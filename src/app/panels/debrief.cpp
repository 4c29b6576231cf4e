#include "app/panels/debrief.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/hud/hud.hpp"
#include "app/hud/medals.hpp"
#include "app/panels/dialogs.hpp"
#include "app/view/advice.hpp"
#include "app/view/words.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr float kDebriefWidth = 528;
constexpr float kMostDebriefShare = 0.45F;  // leaves the camera room for the lander, however long the debrief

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

std::string fuel_text(const FuelComparison& fuel) {
    if (!fuel.excess) return fmt::format("The optimal plan lands on {:.0f} kg of fuel.", fuel.planned_kg);
    return fmt::format("The optimal plan for that pad takes {:.0f} kg; this flight took {:.1f}% {}.", fuel.planned_kg,
                       100 * std::abs(*fuel.excess),
                       *fuel.excess < 0 ? "less, since that plan keeps thrust in reserve" : "more");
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
    const std::string_view aid = kAidNames[static_cast<std::size_t>(result.help.aid())];
    const bool is_best = score > result.earlier_best;
    here.text({row.max.x, y},
              is_best ? fmt::format("New best, {}", aid) : fmt::format("Best, {}: {}", aid, result.earlier_best),
              is_best ? ink::kGood : ink::kDim, Face::Body, Align::Right);
    if (const std::string why = result.help.explanation(); !why.empty()) write(canvas, why, ink::kDim, Face::Small);
}

void draw_mission_verdict(const Canvas& canvas, const Flight& flight, const DebriefDetails& details) {
    const Summary summary = flight.summary().value_or(Summary{});
    if (!details.result) return write(canvas, "A retry is practice, so it earns no medal.", ink::kDim);
    const Mission& mission = details.result->mission;
    if (details.result->has_medal) return draw_mission_result(canvas, *details.result, summary.score);
    if (!mission.pad) return write(canvas, "No medal: that is not what this mission is for.", ink::kCaution);
    write(canvas,
          fmt::format("No medal: this mission is to reach the {}.",
                      pad_words(*flight.scenario().terrain, mission.pad.value_or(0))),
          ink::kCaution);
}

}  // namespace

std::vector<PointLoss> point_losses(const Summary& summary, const Scenario& scenario) {
    if (summary.periapsis_m && summary.apoapsis_m) {
        const ScoreParts got =
            orbit_score_parts(scenario.goal, *summary.periapsis_m, *summary.apoapsis_m, summary.fuel_fraction);
        const double best = score_parts(scenario.limits, {0, 0}, 0).vertical;
        std::vector<PointLoss> losses{
            {fmt::format("Low point {:.1f} km", *summary.periapsis_m / 1000), std::llround(best - got.vertical)},
            {fmt::format("High point {:.1f} km", *summary.apoapsis_m / 1000), std::llround(best - got.horizontal)}};
        std::ranges::stable_sort(losses, std::greater(), &PointLoss::points);
        return losses;
    }
    if (summary.target_speed_mps) {
        const ScoreParts got = docking_score_parts(scenario, *summary.target_speed_mps, summary.fuel_fraction);
        const ScoreParts perfect = docking_score_parts(
            scenario, 0, scenario.ascent.is_fitted() ? summary.fuel_fraction : scenario.start.fuel_fraction);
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

Action DebriefDetails::next_step() const {
    const bool has_missed_medal = is_mission && (!result || !result->has_medal);
    return has_succeeded && !has_missed_medal ? Action::NewTerrain : Action::Restart;
}

DebriefDetails debrief_of(const Flight& flight) {
    const Summary summary = flight.summary().value_or(Summary{});
    DebriefDetails details;
    details.advice =
        summary.pilot_trouble.empty()
            ? crash_advice(flight)
            : std::vector{"Autopilot: " + trouble_words(*flight.scenario().terrain, summary.pilot_trouble)};
    if (summary.succeeded()) details.fuel = compare_with_plan(flight.scenario(), summary);
    if (!flight.log_path().empty()) details.log = "Logged to " + flight.log_path().string();
    details.has_succeeded = summary.succeeded();
    return details;
}

void begin_debrief(const Canvas& canvas, const std::string& headline, Color color, const std::string& aside) {
    const Box clear = clear_area(canvas);
    begin_dialog(canvas, "Debrief", {clear.center().x, clear.min.y}, {0.5F, 0}, kDebriefWidth);
    canvas.in_window().text(canvas.from_ui(ImGui::GetCursorScreenPos()) + Point(kDebriefWidth - 32, 17), aside,
                            ink::kText, Face::Figure, Align::Right);
    write(canvas, headline, color, Face::Title);
}

void end_debrief(const Canvas& canvas, PanelReport& report) {
    report.debrief_share =
        std::min((canvas.from_ui(ImGui::GetCursorScreenPos()).y + 8) / canvas.size().y, kMostDebriefShare);
    ImGui::End();
}

void draw_action_buttons(const Canvas& canvas, const Hints& hints, const std::vector<Hint>& buttons,
                         PanelReport& report) {
    constexpr float kGap = 7;
    const Canvas here = canvas.in_window();
    const float width =
        (canvas.from_ui(ImGui::GetContentRegionAvail()).x + kGap) / static_cast<float>(buttons.size()) - kGap;
    for (const Hint& button : buttons) {
        if (&button != buttons.data()) ImGui::SameLine(0, canvas.to_ui({kGap, 0}).x);
        if (ImGui::Button(("##" + button.does).c_str(), canvas.to_ui({width, 42})))
            report.action = button.actions.front();
        const Point middle =
            Box{canvas.from_ui(ImGui::GetItemRectMin()), canvas.from_ui(ImGui::GetItemRectMax())}.center();
        const std::string keys = hints.name(button.actions);
        here.text(middle - Point(0, keys.empty() ? 0 : 8), button.does, ink::kText, Face::Body, Align::Center);
        here.text(middle + Point(0, 10), keys, ink::kAccent, Face::Small, Align::Center);
    }
}

void draw_debrief(const Canvas& canvas, const Flight& flight, const DebriefDetails& details, const Hints& hints,
                  PanelReport& report) {
    const Summary summary = flight.summary().value_or(Summary{});
    const Scenario& scenario = flight.scenario();
    const bool landed = summary.succeeded();
    begin_debrief(canvas, ending_words(summary), landed ? ink::kGood : ink::kDanger,
                  landed ? fmt::format("Score {}", summary.score) : "");
    if (landed && details.is_mission) draw_mission_verdict(canvas, flight, details);
    if (landed) draw_losses(canvas, point_losses(summary, scenario));
    if (!summary.reasons.empty()) write(canvas, joined(reason_phrases(summary, scenario.limits), "  ·  "), ink::kText);
    for (const std::string& advice : details.advice) write(canvas, advice, ink::kCaution);
    if (details.fuel) write(canvas, fuel_text(*details.fuel), ink::kDim, Face::Small);

    const auto button = [&](Action action, const char* label) {
        return action == details.next_step() && hints.device() == Device::Keyboard
                   ? Hint{{action, Action::TakeOver}, label}
                   : Hint{{action}, label};
    };
    draw_action_buttons(canvas, hints,
                        {button(Action::Restart, "Start over"), button(Action::Retry, "Retry last 10 s"),
                         button(Action::Replay, "Watch replay"),
                         button(Action::NewTerrain, details.is_mission ? "Next mission" : "New terrain")},
                        report);
    ImGui::PushFont(canvas.font(Face::Small));
    if (ImGui::SmallButton(hints.labelled("Save flight data", Action::Save).c_str())) report.action = Action::Save;
    ImGui::SameLine();
    if (ImGui::SmallButton(hints.labelled("Write report", Action::Report).c_str())) report.action = Action::Report;
    ImGui::PopFont();
    const std::string files =
        details.log + (details.log.empty() || details.report.empty() ? "" : "\n") + details.report;
    if (!files.empty()) write(canvas, files, ink::kDim, Face::Small);
    end_debrief(canvas, report);
}

std::string result_text(const Duel& duel) {
    const std::optional<std::size_t> winner = duel.winner();
    return winner ? fmt::format("Player {} wins", *winner + 1) : "A draw";
}

void draw_duel_debrief(const Canvas& canvas, const Duel& duel, const std::array<int, 2>& wins, const Hints& hints,
                       PanelReport& report) {
    const std::optional<std::size_t> winner = duel.winner();
    begin_debrief(canvas, result_text(duel), winner ? ink::kPlayers[*winner] : ink::kText,
                  fmt::format("Rounds {} : {}", wins[0], wins[1]));
    std::vector<std::string> logs;
    for (std::size_t player = 0; player < 2; ++player) {
        const Flight& flight = duel.flight(player);
        const Summary summary = flight.summary().value_or(Summary{});
        std::string why = joined(reason_phrases(summary, flight.scenario().limits), "; ");
        if (summary.outcome == Outcome::Landed) {
            const PointLoss dearest = point_losses(summary, flight.scenario()).front();
            why = fmt::format("{}, which cost {}", dearest.cause, dearest.points);
        }
        write(canvas, fmt::format("Player {}: {}, score {}", player + 1, ending_words(summary), summary.score),
              ink::kPlayers[player]);
        if (!why.empty()) write(canvas, why, ink::kDim, Face::Small);
        if (!flight.log_path().empty()) logs.push_back(flight.log_path().string());
    }
    draw_action_buttons(canvas, hints,
                        {{{Action::Restart}, "Again"}, {{Action::NewTerrain}, "New terrain"}, {{Action::Menu}, "Menu"}},
                        report);
    if (!logs.empty()) write(canvas, "Logged to " + joined(logs, " and "), ink::kDim, Face::Small);
    end_debrief(canvas, report);
}

}  // namespace lander
