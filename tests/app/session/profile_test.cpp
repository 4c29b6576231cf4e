#include "app/player.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("damaged settings are set aside with a message, and the game goes on", "[app]") {
    const auto [toml, expected] = GENERATE(table<std::string, std::string>({
        {"", "settings.toml: the format key is missing"},
        {"format = 1\n[sound\n", "settings.toml:2: "},
        {"format = 1\n[sound]\nvolume = nan", "settings.toml:3: sound.volume needs a number from 0 to 1"},
        {"format = 1\n[sound]\nvolum = 1", "did you mean sound.volume?"},
        {"format = 1\n[gamepad]\nmenu = 'Strat'", "did you mean Start?"},
    }));
    Player player;
    write_file_atomically(player.folder / "config/settings.toml", toml);
    player.start("t1");
    REQUIRE(player.warnings.size() == 1);
    CHECK(contains(player.warnings[0], expected));
    CHECK(contains(player.view().notice, "set aside as settings.toml.damaged"));
    player.key(GLFW_KEY_H);
    CHECK(read_text_file(player.folder / "config/settings.toml.damaged", 1) == toml);
    CHECK(contains(read_text_file(player.folder / "config/settings.toml", 1), "rate_hold = true"));
}

TEST_CASE("the settings and scores that release 0.1 stored are read", "[app]") {
    const TemporaryFolder folder;
    for (const char* name : {"settings.toml", "scores.toml"})
        std::filesystem::copy(data_folder() / "tests/io/stored" / name, folder / name);
    Profile profile({folder / "", folder / ""}, [](const std::string& warning) { FAIL(warning); });
    CHECK(profile.preferences().volume == 0.25);
    CHECK(profile.scores().bests("first-steps-0123abcd") == ScoreBook::Bests{61000, 0, 70500});
}
