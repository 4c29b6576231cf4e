// lander bench: how fast the simulation ticks and the picture draws.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <limits>
#include <optional>

#include "app/platform/desktop/offscreen.hpp"
#include "cli/commands/commands.hpp"
#include "cli/progress_bar.hpp"
#include "io/base/json.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/landing_plan.hpp"

namespace lander {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

Scenario shipped_scenario(const char* name) {
    return load_scenario(read_settings(find_file(kScenarios, name, data_folder() / kScenarios.folder, "bench")));
}

/// Whole flights of `descent`, pilot and all.
double ticks_per_second() {
    const Scenario scenario = shipped_scenario("descent");
    const Clock::time_point start = Clock::now();
    std::int64_t ticks = 0;
    while (seconds_since(start) < 1) {
        Flight flight(scenario);
        flight.fly_to_end();
        ticks += flight.state().tick;
    }
    return static_cast<double>(ticks) / seconds_since(start);
}

/// The median, over the course cases and each of their pads, of a plan from cold.
double median_plan_ms() {
    std::vector<double> times_ms;
    for (const char* name : {"t1", "t2", "t3", "t4", "t5", "t6", "t3-hard", "t4-hard"}) {
        const Scenario scenario = shipped_scenario(name);
        for (int pad = 0; pad < std::ssize(scenario.terrain->pads()); ++pad) {
            const Clock::time_point start = Clock::now();
            first_plan(scenario, pad);
            times_ms.push_back(1000 * seconds_since(start));
        }
    }
    std::ranges::sort(times_ms);
    return times_ms[times_ms.size() / 2];
}

/// A landing at 30 frames a second, with the next outside camera every 4 s, and a second at rest. Above
/// `real_time_below_m`, time is warped in proportion to the altitude.
struct Film {
    const char* scenario;
    double real_time_below_m;
};

constexpr double kFrame_s = 1.0 / 30;
constexpr int kFramesPerCamera = 120;
// To draw them all would take minutes without a GPU. So one in twelve is timed, and the one before it is drawn too, to
// catch up on the ground that the ten between would have made.
constexpr int kFramesPerSample = 12;

/// Calls `draw` with the number and the view of each frame that is drawn.
template <class Draw>
void play(const Film& film, const Draw& draw) {
    Flight flight(shipped_scenario(film.scenario));
    FlightWatcher watcher(flight);
    double time_s = 0;
    double since_end_s = 0;
    for (int frame = 0; since_end_s < 1; ++frame) {
        if (frame % kFramesPerSample <= 1) draw(frame, watcher.view(flight, 1, since_end_s));
        time_s += kFrame_s * std::max(1.0, altitude_m(flight.scenario(), flight.state()) / film.real_time_below_m);
        while (!flight.ended() && flight.state().time_s < time_s) watcher.tick(flight);
        if (flight.ended()) since_end_s = time_s - flight.state().time_s;
    }
}

/// The time that the ticks take is left out.
double mean_frame_ms(const ViewOptions& options, const Film& film, const std::function<void()>& after_frame) {
    Offscreen offscreen(options);
    int timed = 0;
    double drawing_s = 0;
    play(film, [&](int frame, const FlightView& view) {
        if (frame > 0 && frame % kFramesPerCamera == 0) offscreen.camera().next_mode();
        // The cockpit is half instruments, so it would flatter the figure.
        if (offscreen.camera().mode() == CameraMode::Cockpit) offscreen.camera().next_mode();
        const Clock::time_point start = Clock::now();
        const bool is_timed = frame % kFramesPerSample == 1;
        offscreen.draw(view, is_timed ? kFrame_s : (kFramesPerSample - 1) * kFrame_s);
        if (is_timed) {
            drawing_s += seconds_since(start);
            ++timed;
        }
        after_frame();
    });
    return 1000 * drawing_s / timed;
}

int bench_command(ViewOptions view, bool json) {
    view.quality = view.quality.value_or(Quality::Low);
    const std::array films{Film{"t1", std::numeric_limits<double>::infinity()}, Film{"apollo11", 300}};
    std::size_t frames = 0;
    for (const Film& film : films) play(film, [&](int /*frame*/, const FlightView& /*view*/) { ++frames; });

    std::optional<ProgressBar> bar(std::in_place, 0, frames);
    const std::function<void()> count_frame = [&, drawn = std::size_t{0}]() mutable { bar->show(++drawn); };
    const double frame_ms = mean_frame_ms(view, films[0], count_frame);
    const double round_frame_ms = mean_frame_ms(view, films[1], count_frame);
    const double ticks_per_s = ticks_per_second();
    const double plan_ms = median_plan_ms();
    bar.reset();
    if (json) {
        std::puts(json_text({{"ticks_per_s", std::llround(ticks_per_s)},
                             {"plan_ms", json_number(plan_ms, 3)},
                             {"frame_ms", json_number(frame_ms, 2)},
                             {"round_frame_ms", json_number(round_frame_ms, 2)}})
                      .c_str());
    } else {
        fmt::print("ticks_per_s     {:.0f}\nplan_ms         {:.3f}\nframe_ms        {:.2f}\nround_frame_ms  {:.2f}\n",
                   ticks_per_s, plan_ms, frame_ms, round_frame_ms);
    }
    return kExitSuccess;
}

}  // namespace

CommandAction define_bench(Options& options, CommonOptions& common) {
    add_view_options(options, common.window.view);
    options.flag("--json", "Print the figures as JSON", common.json);
    return [&common] { return bench_command(common.window.view, common.json); };
}

}  // namespace lander
