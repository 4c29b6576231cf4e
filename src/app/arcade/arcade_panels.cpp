#include "app/arcade/arcade_panels.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/panels/debrief.hpp"
#include "app/panels/dialogs.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

void draw_high_scores(const Canvas& canvas, const std::vector<HighScore>& runs, std::optional<std::size_t> own_place) {
    constexpr float kLine = 20;
    constexpr std::array kColumnEnds{0.05F, 0.2F, 0.38F, 0.56F, 0.8F, 1.0F};
    const Box box = reserve_box(canvas, kLine * static_cast<float>(runs.size() + 1));
    float y = box.min.y + kLine / 2;
    const auto draw_row = [&](const std::array<std::string, kColumnEnds.size()>& cells, Color color, Face face) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            canvas.in_window().text({std::lerp(box.min.x, box.max.x, kColumnEnds[i]), y}, cells[i], color, face,
                                    Align::Right);
        }
        y += kLine;
    };
    draw_row({"", "SCORE", "LANDINGS", "SEED", "DATE", ""}, ink::kDim, Face::Small);
    for (std::size_t place = 0; place < runs.size(); ++place) {
        const HighScore& run = runs[place];
        draw_row({std::to_string(place + 1), std::to_string(run.score), std::to_string(run.landings),
                  std::to_string(run.seed), run.date, run.is_assisted ? "assisted" : "unaided"},
                 place == own_place ? ink::kGood : ink::kText, Face::Body);
    }
}

std::string award_text(const ArcadeAward& award, const ArcadeRun& run) {
    std::string text = award.points > 0 ? fmt::format("{} points. ", award.points) : "";
    if (award.fuel_kg != 0) {
        text +=
            fmt::format("{} {:.0f} kg of fuel. ", award.fuel_kg > 0 ? "You win" : "You lose", std::abs(award.fuel_kg));
    }
    return text + (run.is_over() ? "The tank is empty." : fmt::format("You go on with {:.0f} kg.", run.fuel_kg()));
}

}  // namespace

std::string better_grade_text(const LandingGrade& grade, const Summary& summary) {
    const auto own = std::ranges::find(kLandingGrades, grade.name, &LandingGrade::name);
    if (own == kLandingGrades.begin() || own == kLandingGrades.end()) return "";
    const LandingGrade& better = *(own - 1);
    return fmt::format(
        "You touched at {:.1f} m/s down and {:.1f} sideways. Under {:g} and {:g} is a {}, which pays more.",
        std::abs(summary.vy_mps), std::abs(summary.vx_mps), better.most_share_of_limits * Limits().vertical_mps,
        better.most_share_of_limits * Limits().horizontal_mps, lower_case(better.name));
}

std::string run_text(std::int64_t score, std::int64_t landings) {
    return fmt::format("{} points, {} landing{}", score, landings, landings == 1 ? "" : "s");
}

void draw_arcade_debrief(const Canvas& canvas, const ArcadeRun& run, const ArcadeDebrief& debrief,
                         const HighScores& high_scores, const Hints& hints, PanelReport& report) {
    const ArcadeAward& award = debrief.award;
    const Color color = award.points > 0 ? ink::kGood : ink::kDanger;
    begin_debrief(canvas, run.is_over() ? "Game over" : std::string(award.grade.name),
                  run.is_over() ? ink::kText : color, run_text(run.score(), run.landings()));
    write(canvas, (run.is_over() ? std::string(award.grade.name) + ". " : "") + award_text(award, run), ink::kText);
    for (const std::string& remark : debrief.remarks) write(canvas, remark, ink::kCaution);
    if (run.is_over()) {
        if (!high_scores.runs().empty()) draw_high_scores(canvas, high_scores.runs(), debrief.place);
        write(canvas, fmt::format("A friend gets the same game from seed {}.", run.seed()), ink::kDim);
        draw_action_buttons(
            canvas, hints,
            {{{Action::NewTerrain}, "New game"}, {{Action::Restart}, "Same seed again"}, {{Action::Menu}, "Menu"}},
            report);
    } else {
        draw_action_buttons(canvas, hints, {{{Action::TakeOver}, award.points > 0 ? "Next landing" : "Try again"}},
                            report);
    }
    end_debrief(canvas, report);
}

}  // namespace lander
