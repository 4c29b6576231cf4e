#include "app/input/half_axes.hpp"

#include "lander/io/gamepad_mappings.hpp"
#include "support/catch.hpp"

using namespace lander;

TEST_CASE("a hat, buttons or half an axis can stand in for a stick", "[app]") {
    const std::string guid = "03000000" + std::string(24, 'a');
    const std::string mappings = guid +
                                 ",Pad,+leftx:h0.2,-leftx:h0.8,+lefty:b1,-lefty:b99,-rightx:-a0,+righttrigger:b0,\n" +
                                 guid + ",Pad,+leftx:b0,platform:Windows,";
    const std::array axes{-0.25F};
    const std::array<unsigned char, 2> buttons{0, 1};
    const std::array<unsigned char, 1> hats{8 | 1};
    const auto mapped = [&](const std::string& text) {
        GamepadState pad;
        HalfAxes(usable_mappings(text, "db", {})).apply(guid, {axes, buttons, hats}, pad);
        return pad.axes;
    };
    CHECK(mapped(mappings) == std::array{-1.0F, 1.0F, -0.25F, 0.0F, 0.0F, -1.0F});
    CHECK(mapped(mappings + "\n" + guid + ",Replaced,a:b0,") == GamepadState().axes);
}
