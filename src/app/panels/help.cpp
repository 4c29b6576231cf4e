#include "app/panels/help.hpp"

#include <fmt/core.h>

#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

std::vector<Hint> with_common_rows(std::vector<Hint> rows) {
    rows.insert(rows.end(), {{{Action::Camera}, "Next camera"},
                             {{Action::SwingLeft, Action::SwingRight}, "Swing it, or drag the mouse"},
                             {{Action::ZoomIn, Action::ZoomOut}, "Zoom, or turn the wheel"},
                             {{Action::Warp}, "Time warp, while held"},
                             {{Action::Menu}, "Menu: missions, settings"},
                             {{Action::Mute, Action::Fullscreen, Action::Screenshot}, "Mute, fullscreen, screenshot"},
                             {{Action::Help, Action::Pause, Action::Quit}, "Help, pause, close or quit"}});
    return rows;
}

std::vector<Hint> flying_rows() {
    return {{kThrottleActions, "Throttle"},
            {{Action::ThrottleFull, Action::ThrottleCut}, "Full throttle, cut the engine"},
            {kTurnActions, "Turn"},
            {{Action::Afterburner}, "Afterburner"},
            {{Action::PitchDown, Action::PitchUp, Action::YawLeft, Action::YawRight}, "Pitch, yaw"},
            {{Action::RateHold}, "Assist: descent-rate hold"},
            {{Action::LevelOut}, "Assist: level out"},
            {{Action::Director}, "Assist: flight director"}};
}

Hint pad_row() {
    return {{Action::PreviousPad, Action::NextPad}, "Choose a pad, or click on it"};
}

std::string to_close_help(const Hints& hints) {
    const std::string key = hints.name({Action::Help});
    if (hints.device() == Device::Touch) return "Tap to go on";
    return key.empty() ? "Click to go on" : "Press " + key + " to go on";
}

}  // namespace

std::string goal_text(const Scenario& scenario) {
    if (has_target(scenario) && scenario.ascent.is_fitted()) return "Land, lift off, and dock with the command module.";
    if (scenario.goal.periapsis_m) return "Climb to orbit, and stop the engine there.";
    if (has_legs(scenario)) return "Come to rest on your legs. Any ground will do.";
    if (has_target(scenario)) return "Meet the command module. The engine fires while you hold it.";
    if (scenario.world.is_round()) return "Land on a lit pad. The map camera shows your orbit.";
    return "Land with both feet on a lit pad. Narrow pads score double.";
}

std::string limits_text(const Scenario& scenario) {
    if (has_target(scenario) && !can_stage(scenario, {})) {
        return fmt::format("Come within {:g} m at under {:g} m/s{}.", kDockingRange_m, kDockingSpeed_mps,
                           scenario.target.port ? ", hatch first" : "");
    }
    if (const OrbitGoal& goal = scenario.goal; goal.periapsis_m) {
        return fmt::format("The best orbit is {:.0f} by {:.0f} km.", *goal.periapsis_m / 1000,
                           goal.apoapsis_m.value_or(*goal.periapsis_m) / 1000);
    }
    const Limits& limits = scenario.limits;
    return fmt::format("{} {:g} m/s down, {:g} m/s sideways and {:g}° of tilt.",
                       has_legs(scenario) ? "Aim for under" : "At most", limits.vertical_mps, limits.horizontal_mps,
                       limits.tilt_deg);
}

Help flight_help(const Hints& hints, const Scenario& scenario) {
    std::vector<Hint> rows = flying_rows();
    rows.insert(rows.end(), {{{Action::Simplex}, "Autopilot: fly to a pad and land"},
                             {{Action::Vertical}, "Autopilot: straight down"},
                             {{Action::Hold}, "Autopilot: hold the descent rate"},
                             {{Action::Optimal, Action::Apollo}, "Autopilot: least fuel, Apollo's"}});
    if (scenario.ascent.is_fitted()) rows[rows.size() - 3] = {{Action::Stage}, "Stage: abort, or lift off"};
    rows.push_back(has_target(scenario) ? Hint{{Action::Rendezvous}, "Autopilot: meet the target"} : pad_row());
    rows.push_back({{Action::Restart, Action::NewTerrain}, "Restart, new terrain"});
    rows.push_back(
        {{Action::Charts, Action::Search, Action::Tuning, Action::Faults}, "Charts, search, tuning, faults"});
    return {{goal_text(scenario), limits_text(scenario), "Touching a control takes over from the autopilot."},
            with_common_rows(std::move(rows)),
            to_close_help(hints)};
}

Help arcade_help(const Hints& hints, const Scenario& scenario) {
    std::vector<Hint> rows = flying_rows();
    rows.insert(rows.end(), {pad_row(), {{Action::Restart}, "Give up, and start the game again"}});
    return {{"Land on a lit pad, again and again, until the tank is empty.", limits_text(scenario)},
            with_common_rows(std::move(rows)),
            to_close_help(hints)};
}

Help replay_help(const Hints& hints) {
    return {{"This is a replay. Drag the bar or a chart to seek."},
            with_common_rows({{{Action::TurnLeft, Action::TurnRight}, "Seek"},
                              {{Action::ThrottleUp, Action::ThrottleDown}, "Faster, slower"},
                              {{Action::Vertical}, "Pause"},
                              {{Action::Restart}, "Rewind"},
                              {{Action::TakeOver}, "Fly from here"},
                              {{Action::Charts, Action::Report}, "Charts, write the report"}}),
            to_close_help(hints)};
}

Help duel_help(const Hints& hints, std::vector<std::string> introduction) {
    return {std::move(introduction),
            with_common_rows({{{Action::Restart, Action::NewTerrain}, "Again, new terrain"},
                              {{Action::RateHold}, "Descent-rate hold, for both"},
                              {{Action::LevelOut}, "Level out, for both"}}),
            to_close_help(hints)};
}

void draw_help(const Canvas& canvas, const Help& help, const Hints& hints) {
    constexpr float kLine = 21.5F;
    const Point half(264, 72 + kLine * static_cast<float>(help.introduction.size() + help.rows.size()) / 2);
    const Box box{canvas.size() / 2.0F - half, canvas.size() / 2.0F + half};
    canvas.card(box);
    const float middle = box.center().x;
    canvas.text({middle, box.min.y + 32}, "LUNAR LANDER", ink::kText, Face::Title, Align::Center);
    float y = box.min.y + 44;
    for (const std::string& line : help.introduction) {
        const bool fits = canvas.text_width(line, Face::Body) < box.size().x - 20;
        canvas.text({middle, y += kLine}, line, ink::kText, fits ? Face::Body : Face::Small, Align::Center);
    }
    y += 12;
    const auto draw_row = [&](std::string_view does, std::string_view keys, std::string_view gamepad, Color key_color,
                              Face face) {
        y += kLine;
        canvas.text({box.min.x + 20, y}, does, ink::kText, face);
        canvas.text({box.min.x + 272, y}, keys, key_color, face);
        canvas.text({box.min.x + 380, y}, gamepad, ink::kDim, face);
    };
    draw_row("", "KEYBOARD", "GAMEPAD", ink::kDim, Face::Small);
    for (const Hint& row : help.rows) {
        draw_row(row.does, hints.name_in(Layer::Keyboard, row.actions), hints.name_in(Layer::Gamepad, row.actions),
                 ink::kAccent, Face::Body);
    }
    canvas.text({middle, box.max.y - 28}, help.prompt, ink::kGood, Face::Figure, Align::Center);
}

}  // namespace lander
