#include "app/input/key_layout.hpp"

#include "app/player.hpp"

using namespace lander;
using namespace lander::test;

namespace {

/// What is typed by each key of the four rows, which begin at 1, Q, A and Z.
KeyLayout layout_of(std::u32string_view typed) {
    constexpr std::string_view kPlaces = "1234567890-=QWERTYUIOP[]ASDFGHJKL;'\\ZXCVBNM,./";
    REQUIRE(typed.size() == kPlaces.size());
    KeyLayout::Characters characters{};
    for (std::size_t i = 0; i < typed.size(); ++i) characters[static_cast<std::size_t>(kPlaces[i])] = typed[i];
    return KeyLayout(characters);
}

constexpr std::u32string_view kFrench = U"&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù*wxcvbn,;:!";
constexpr std::u32string_view kGerman = U"1234567890ß´qwertzuiopü+asdfghjklöä#yxcvbnm,.-";
constexpr std::u32string_view kDvorak = U"1234567890[]',.pyfgcrl/=aoeuidhtns-\\;qjkxbmwvz";
constexpr std::u32string_view kRussian = U"1234567890-=йцукенгшщзхъфывапролджэ\\ячсмитьбю.";

Intent pressing(const KeyLayout& layout, std::size_t place, char32_t typed, bool two_players = false) {
    RawInput raw;
    raw.layout = layout;
    raw.pressed[place] = true;
    raw.typed = {{typed, place}};
    return InputMapper().read(raw, 0.02, {}, two_players);
}

}  // namespace

TEST_CASE("in every layout no key has two names, and a letter's hint is that letter", "[app]") {
    const KeyLayout layout = layout_of(GENERATE(kFrench, kGerman, kDvorak, kRussian));
    for (std::size_t place = 0; place < Keys().size(); ++place)
        REQUIRE(layout.place_of(layout.name_at(place)) == place);
    const Bindings bindings;
    CHECK(Hints(bindings, Device::Keyboard, layout)
              .name({Action::Menu, Action::ThrottleCut, Action::Report, Action::Simplex}) == "M/Z/W/1");
}

TEST_CASE("on a French keyboard M is the key that says M, and the left player's keys keep their shape", "[app]") {
    const KeyLayout layout = layout_of(kFrench);
    CHECK(pressing(layout, GLFW_KEY_SEMICOLON, U'm').actions == std::vector{Action::Menu});
    CHECK(pressing(layout, GLFW_KEY_M, U',').actions.empty());
    CHECK(pressing(layout, GLFW_KEY_1, U'&').actions == std::vector{Action::Simplex});
    CHECK(pressing(layout, GLFW_KEY_6, U'-').zoom_steps == -1);
    CHECK(pressing(layout, GLFW_KEY_5, U'[').actions == std::vector{Action::PreviousPad});
    CHECK(pressing(layout, GLFW_KEY_W, U'z', true).seats[0].throttle_change == 1);
    const Bindings bindings;
    CHECK(Hints(bindings, Device::Keyboard, layout).name_in(Layer::LeftKeys, {Action::ThrottleUp, Action::TurnLeft}) ==
          "Z/Q");
}

TEST_CASE("on a German keyboard + only zooms, and the keys that choose a pad are named as printed", "[app]") {
    const KeyLayout layout = layout_of(kGerman);
    const Intent plus = pressing(layout, GLFW_KEY_RIGHT_BRACKET, U'+');
    CHECK(plus.zoom_steps == 1);
    CHECK(plus.actions.empty());
    CHECK(pressing(layout, GLFW_KEY_9, U']').actions == std::vector{Action::NextPad});
    CHECK(pressing(layout, GLFW_KEY_LEFT_BRACKET, U'ü').actions == std::vector{Action::PreviousPad});
    const Bindings bindings;
    CHECK(Hints(bindings, Device::Keyboard, layout).name({Action::PreviousPad, Action::NextPad}) == "Ü/´");
}

TEST_CASE("where + is Shift and 1, it does not also engage the autopilot", "[app]") {
    const Intent plus = pressing({}, GLFW_KEY_1, U'+');
    CHECK(plus.zoom_steps == 1);
    CHECK(plus.actions.empty());
}

TEST_CASE("keys that were chosen in release 0.1 stay where they were, and give way to no new action", "[app]") {
    Player player;
    player.raw.layout = layout_of(kFrench);
    write_file_atomically(player.folder / "config/settings.toml",
                          "format = 1\n[keyboard]\nthrottle_up = 'Q'\nmenu = 'M'\ncamera = 'F'\n");
    for (int run = 0; run < 2; ++run) {
        player.start("drift");
        CHECK(player.game().hints().name({Action::ThrottleUp, Action::Menu, Action::Camera, Action::ThrottleFull}) ==
              "A/M/F");
        player.key(GLFW_KEY_Q);
        CHECK(player.view().command.throttle > 0);
        CHECK(read_text_file(player.folder / "config/settings.toml", 1).starts_with("format = 2"));
    }
    CHECK(player.warnings.empty());
}
