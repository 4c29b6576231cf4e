#include "lander/app/help.hpp"

#include <fmt/core.h>

namespace lander {
namespace {

constexpr std::string_view kToClose = "Press F1 to go on";

std::vector<Help::Row> with_common_rows(std::vector<Help::Row> rows) {
    rows.insert(rows.end(), {{"Next camera", "C", "Y"},
                             {"Swing the camera", "Mouse drag", "Right stick"},
                             {"Zoom", "+ -, wheel", "D-pad up, down"},
                             {"Time warp", "Tab", "Right bumper"},
                             {"Pause", "P", "Start"},
                             {"Screenshot", "F12", ""},
                             {"Help, quit", "F1, Esc", "D-pad left"}});
    return rows;
}

}  // namespace

Help flight_help(const Limits& limits, bool before_start) {
    return {{"Land with both feet on a lit pad. Narrow pads score double.",
             fmt::format("At most {:g} m/s down, {:g} m/s sideways and {:g}° of tilt.", limits.vertical_mps,
                         limits.horizontal_mps, limits.tilt_deg),
             "Touching a control takes over from the autopilot."},
            with_common_rows({{"Throttle", "Up, Down", "Right trigger"},
                              {"Turn", "Left, Right", "Left stick"},
                              {"Afterburner", "X", "B"},
                              {"Pitch, yaw", "I K, J L", ""},
                              {"Autopilot: fly to a pad and land", "1", "A"},
                              {"Autopilot: straight down", "Space", "X"},
                              {"Autopilot: hold the descent rate", "2", "Left bumper"},
                              {"Restart, new terrain", "R, N", "Back, D-pad right"},
                              {"Charts, search, PD tuning", "G, O, T", ""}}),
            before_start ? "Press Up to fly, or 1 to watch" : kToClose};
}

Help replay_help() {
    return {{"This is a replay. Drag the bar or a chart to seek."},
            with_common_rows({{"Seek", "Left, Right", "Left stick"},
                              {"Faster, slower", "Up, Down", ""},
                              {"Rewind", "R", "Back"},
                              {"Fly from here", "Enter", "A"},
                              {"Charts, write the report", "G, W", ""}}),
            kToClose};
}

void draw_help(const Canvas& canvas, const Help& help) {
    constexpr float kLine = 22;
    const Point half(264, 72 + kLine * static_cast<float>(help.introduction.size() + help.rows.size()) / 2);
    const Box box{canvas.size() / 2.0F - half, canvas.size() / 2.0F + half};
    canvas.fill(box, faded(ink::kPanel, 0.93F), 7);
    canvas.frame(box, ink::kLine, 7);
    const float middle = box.center().x;
    canvas.text({middle, box.min.y + 32}, "LUNAR LANDER", ink::kText, Face::Title, Align::Center);
    float y = box.min.y + 44;
    for (const std::string& line : help.introduction) {
        canvas.text({middle, y += kLine}, line, ink::kText, Face::Body, Align::Center);
    }
    y += 12;
    const auto draw_row = [&](const Help::Row& row, Color key_color, Face face) {
        y += kLine;
        canvas.text({box.min.x + 20, y}, row.does, ink::kText, face);
        canvas.text({box.min.x + 272, y}, row.keys, key_color, face);
        canvas.text({box.min.x + 380, y}, row.gamepad, ink::kDim, face);
    };
    draw_row({"", "KEYBOARD", "GAMEPAD"}, ink::kDim, Face::Small);
    for (const Help::Row& row : help.rows) draw_row(row, ink::kAccent, Face::Body);
    canvas.text({middle, box.max.y - 28}, help.prompt, ink::kGood, Face::Figure, Align::Center);
}

}  // namespace lander
