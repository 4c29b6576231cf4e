// lander shot: one frame of a flight, as a PNG, with no display.
#include "app/hud/hud.hpp"
#include "app/input/bindings.hpp"
#include "app/platform/desktop/offscreen.hpp"
#include "app/session/assists.hpp"
#include "app/view/pad_reach.hpp"
#include "cli/commands/commands.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

using Text = const std::string&;

struct ShotOptions {
    double time_s = 0;
    bool from_end = false;  ///< `time_s` counts from the end of the flight.
    std::string output;
    double zoom_steps = 0;
    glm::dvec2 swing_rad{0};
};

int shot_command(const FlightOptions& options, const ViewOptions& view_options, const ShotOptions& shot) {
    if (shot.output.empty()) throw InputError("-o", "shot needs the PNG file to write");
    const Scenario scenario = load_scenario(options.settings(), print_warning);
    check_camera(view_options, scenario);
    Logging logging = options.claimed_logging();
    // A picture is no reason to move the last flight's log aside.
    if (logging.target && logging.target->keep_earlier) logging.target.reset();
    claim_output(shot.output, "-o");
    Flight flight(scenario, pilot_for(scenario, options.make_own_pilot), logging);
    Offscreen offscreen(view_options);

    FlightWatcher watcher(flight);
    const double half_step_s = flight.scenario().world.step_s / 2;
    while (!flight.ended() && (shot.from_end || flight.state().time_s + half_step_s < shot.time_s)) {
        watcher.tick(flight);
    }
    FlightView view =
        watcher.view(flight, 1, shot.from_end ? shot.time_s : std::max(0.0, shot.time_s - flight.state().time_s));
    view.wall_s = view.scene.state.time_s / options.turbo;
    if (view_options.hud) {
        show_assists(view, {});
        for (const auto& question : reach_questions(scenario, flight.state())) view.reach.push_back(question());
    }

    offscreen.camera().zoom(shot.zoom_steps);
    offscreen.camera().drag(shot.swing_rad);
    offscreen.draw(view, 0, [&](const Canvas& canvas) {
        draw_menu_button(canvas, menu_button_box(canvas, view, offscreen.camera().is_inside(view.scene)),
                         name_of(Bindings().source(Layer::Keyboard, Action::Menu)), false);
    });
    write_png(shot.output, offscreen.picture());
    return kExitSuccess;
}

void add_shot_options(Options& options, ShotOptions& shot, ViewOptions& view) {
    options.value("--at", "T", "The time in seconds (0), or end, or end+T for the aftermath", [&](Text text) {
        shot.from_end = text == "end" || text.starts_with("end+");
        shot.time_s = text == "end" ? 0 : number_in(text.substr(shot.from_end ? 4 : 0), 0, 1e8, "--at");
    });
    options.word("-o,--output", "FILE", "The PNG file to write", shot.output);
    options.number("--zoom", "Steps closer, as with the + key", shot.zoom_steps, -100, 100);
    options.value("--swing", "DEG", "Round to the right, as with the mouse",
                  [&](Text text) { shot.swing_rad.x = radians(number_in(text, -360, 360, "--swing")); });
    options.value("--raise", "DEG", "Upwards, as with the mouse",
                  [&](Text text) { shot.swing_rad.y = radians(number_in(text, -90, 90, "--raise")); });
    options.action("--no-hud", "Leave out the instruments", [&] { view.hud = false; });
}

}  // namespace

CommandAction define_shot(Options& options, CommonOptions& common) {
    const auto shot = std::make_shared<ShotOptions>();
    add_flight_options(options, common.flight);
    add_view_options(options, common.window.view);
    add_shot_options(options, *shot, common.window.view);
    return [shot, &common] { return shot_command(common.flight, common.window.view, *shot); };
}

}  // namespace lander
