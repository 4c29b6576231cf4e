// The picture behind the title: the last seconds of a landing.

#include <algorithm>

#include "app/screens/screen.hpp"
#include "lander/io/scenario_loader.hpp"

namespace lander {
namespace {

constexpr double kTitleShare = 0.5;  // how far the title reaches into the picture, in picture heights

Scenario title_scenario() {
    return load_scenario({{"world.terrain", std::string("mesa"), "the title", data_folder() / kTerrains.folder},
                          {"pilot.name", std::string("hold")},
                          {"pilot.descent_mps", 0.8},
                          {"start.x_m", 400.0},
                          {"start.altitude_m", 9.0},
                          {"start.vx_mps", 0.0}});
}

class TitleScreen final : public Screen {
public:
    void take_report(const PanelReport& /*report*/) override {}
    void act(Action /*action*/, const Intent& /*intent*/) override {}

    void update(const Intent& /*intent*/, double elapsed_s, bool frozen) override {
        if (frozen) return;
        if (flight_.ended()) since_end_s_ += std::min(elapsed_s, kLongestFrame_s);
        pacer_.advance(elapsed_s, 1, flight_.scenario().world.step_s, [this] {
            watcher_.tick(flight_);
            return !flight_.ended();
        });
    }

    FlightView view() const override {
        FlightView view = watcher_.view(flight_, pacer_.share(), since_end_s_);
        view.shows_hud = false;
        view.scene.covered.left = kTitleShare;
        return view;
    }

    void draw_panels(const Canvas& /*canvas*/, PanelReport& /*report*/) const override {}
    Help help(const Hints& hints) const override { return flight_help(hints, flight_.scenario()); }
    std::optional<Summary> ending() const override { return std::nullopt; }
    bool is_backdrop() const override { return true; }

private:
    Flight flight_{title_scenario()};
    FlightWatcher watcher_{flight_};
    Pacer pacer_;
    double since_end_s_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_title_screen() {
    return std::make_unique<TitleScreen>();
}

}  // namespace lander
