// lander shot: one frame of a flight, as a PNG, with no display.
#include "lander/app/offscreen.hpp"
#include "lander/cli/commands.hpp"
#include "lander/io/scenario_loader.hpp"

namespace lander {

int shot_command(const FlightOptions& options, const ViewOptions& view_options, const ShotOptions& shot) {
    if (shot.output.empty()) throw InputError("-o", "shot needs the PNG file to write");
    Logging logging = options.logging();
    // A picture is no reason to move the last flight's log aside.
    if (logging.target && logging.target->keep_earlier) logging.target.reset();
    Flight flight(load_scenario(options.settings(), print_warning), logging);
    Offscreen offscreen(view_options);

    FlightWatcher watcher(flight);
    const double half_step_s = flight.scenario().world.step_s / 2;
    while (!flight.ended() && (shot.from_end || flight.state().time_s + half_step_s < shot.time_s)) {
        watcher.tick(flight);
    }
    FlightView view =
        watcher.view(flight, 1, shot.from_end ? shot.time_s : std::max(0.0, shot.time_s - flight.state().time_s));
    view.wall_s = view.scene.state.time_s / options.turbo;

    offscreen.camera().zoom(shot.zoom_steps);
    offscreen.camera().drag(shot.swing_rad);
    offscreen.draw(view, 0);
    write_png(shot.output, offscreen.picture());
    return kExitSuccess;
}

}  // namespace lander
