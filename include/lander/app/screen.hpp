// What fills the window: a flight being flown, or one being replayed.
#pragma once

#include <functional>
#include <memory>

#include "lander/app/help.hpp"
#include "lander/app/session.hpp"
#include "lander/io/stored_flight.hpp"
#include "lander/render/camera.hpp"

namespace lander {

class Screen;

/// What the window does for the screen that it shows.
class Host {
public:
    virtual ~Host() = default;
    virtual void notify(const std::string& message) = 0;
    /// Moves the camera to a new flight at once. Drawing it may take a moment, which is not flown.
    virtual void cut() = 0;
    /// From the next frame on.
    virtual void show(std::unique_ptr<Screen> screen) = 0;
    /// As if its key were pressed in the next frame.
    virtual void request(Action action) = 0;
    virtual bool uses_gamepad() const = 0;
    virtual double view_radius_m() const = 0;
};

class Screen {
public:
    virtual ~Screen() = default;
    /// What it throws is shown as a notice.
    virtual void act(Action action, const Intent& intent) = 0;
    /// `frozen` while the help is up or the window is hidden.
    virtual void update(const Intent& intent, double elapsed_s, bool frozen) = 0;
    virtual FlightView view() const = 0;
    virtual void draw_panels(const Canvas& canvas, const FlightView& view) = 0;
    virtual Help help() const = 0;
    /// Once the flight on show has ended.
    virtual std::optional<Outcome> outcome() const = 0;
};

std::unique_ptr<Screen> make_flight_screen(Host& host, std::unique_ptr<Session> session, double turbo);

/// The flight must have its record. `session` is for "Fly from here". Throws InputError if the log cannot be shown.
std::unique_ptr<Screen> make_replay_screen(Host& host, StoredFlight flight, SessionOptions session, double turbo);

/// A new path under telemetry/`folder`/, named after a time.
Path new_output_path(const char* folder, const std::string& time_utc, const std::vector<std::string>& extensions);

/// To telemetry/reports/. Returns the page's path.
Path report_on(const StoredFlight& flight);

}  // namespace lander
