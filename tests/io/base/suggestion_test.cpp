#include "io/base/suggestion.hpp"

#include "support/catch.hpp"

using namespace lander;

TEST_CASE("only a near miss is suggested, and otherwise what is valid is listed", "[io]") {
    CHECK(suggestion_for("log", {"throttle", "pad"}) == "the choices are throttle, pad");
    CHECK(suggestion_for("--arcade", {"--pad", "--seed"}) == "the choices are --pad, --seed");
    CHECK(suggestion_for("--sede", {"--pad", "--seed"}) == "did you mean --seed?");
    CHECK(suggestion_for("Throtle", {"throttle", "pad"}, "'") == "did you mean 'throttle'?");
    const std::vector<std::string> keys{"world.seed", "world.gravity_mps2", "start.vx_mps"};
    CHECK(suggestion_for("start.gravity", keys) == "did you mean world.gravity_mps2?");
    CHECK(suggestion_for("world.wind", keys) == "[world] has seed, gravity_mps2");
    CHECK(suggestion_for("weather.wind", keys) == "the sections are world, start");
}
