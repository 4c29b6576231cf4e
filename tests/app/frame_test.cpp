// Whole frames of the game, with every panel, card and menu page, drawn through EGL and worked with the mouse.
// Places are in the canvas's units, in which these pictures are 960 by 720.
#include "app/frame.hpp"

#include "app/hud/medals.hpp"
#include "app/platform/desktop/offscreen.hpp"
#include "app/player.hpp"
#include "app/view/words.hpp"

using namespace lander;
using namespace lander::test;

namespace {

constexpr glm::ivec2 kFrameSize_px(640, 480);
constexpr float kPixelsPerUnit = 2.0F / 3;

// A part of each that it fills, whatever it says.
const Box kToolPanel{{220, 14}, {590, 90}};
const Box kDebriefPanel{{400, 14}, {740, 130}};
const Box kChartsPanel{{220, 480}, {740, 686}};
const Box kStartCardPanel{{220, 520}, {740, 680}};
const Box kMiddlePanel{{220, 280}, {740, 440}};
const Box kGuidancePanel{{758, 158}, {946, 226}};
const Box kOrbitPanel{{14, 264}, {202, 352}};

/// The game on a platform that has no window. Keys and waits take no pictures; look() and click() do.
class Onlooker final : public Player, public Platform {
public:
    Onlooker() : target_(kFrameSize_px), display_({CameraMode::Orbit, Quality::Low, kFrameSize_px, true}, this) {}

    /// Frames in which no time passes. ImGui sizes a new window in one, and shows it in the next.
    void look(int frames = 2) {
        for (int i = 0; i < frames; ++i) frame(game(), display_, *this, 0);
        picture_ = read_picture(kFrameSize_px);
    }

    void click(const Point& at) {
        raw.cursor = at * kPixelsPerUnit / Point(kFrameSize_px);
        for (const bool down : {false, true, false}) {
            raw.mouse_held[kMouseButtonLeft] = raw.mouse_pressed[kMouseButtonLeft] = down;
            frame(game(), display_, *this, 0);
        }
    }

    std::vector<glm::ivec3> pixels_in(const Box& box) const {
        const glm::ivec2 low(box.min * kPixelsPerUnit);
        const glm::ivec2 high(box.max * kPixelsPerUnit);
        std::vector<glm::ivec3> pixels;
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                const std::uint8_t* rgb = &picture_.rgb.at(static_cast<std::size_t>(y * kFrameSize_px.x + x) * 3);
                pixels.emplace_back(rgb[0], rgb[1], rgb[2]);
            }
        }
        return pixels;
    }

    /// Whether much of the box is a panel's dark blue, which neither the sky nor the ground is, with writing on it.
    bool shows_panel(const Box& box) const {
        const std::vector<glm::ivec3> pixels = pixels_in(box);
        const auto is_backing = [](const glm::ivec3& rgb) { return rgb.r < 45 && rgb.b - rgb.r >= 10; };
        const auto is_writing = [](const glm::ivec3& rgb) { return rgb.g > 110; };
        return std::ranges::count_if(pixels, is_backing) > std::ssize(pixels) / 2 &&
               std::ranges::any_of(pixels, is_writing);
    }

    /// Near enough that the edges of letters count.
    bool shows_ink(Color ink, const Box& box) const {
        const ImVec4 wanted = ImGui::ColorConvertU32ToFloat4(ink);
        return std::ranges::any_of(pixels_in(box), [&](const glm::ivec3& rgb) {
            return glm::distance(glm::vec3(rgb) / 255.0F, glm::vec3(wanted.x, wanted.y, wanted.z)) < 0.25F;
        });
    }

    RawInput poll(bool ui_has_mouse) override {
        raw.ui_has_mouse = ui_has_mouse;
        return raw;
    }
    bool is_hidden() const override { return false; }
    glm::ivec2 size_px() const override { return kFrameSize_px; }
    unsigned framebuffer() const override { return target_.framebuffer(); }
    void present() override { OffscreenTarget::finish(); }
    void set_fullscreen(bool /*fullscreen*/) override {}
    void play(const Sounds& /*sounds*/) override {}
    void attach_ui() override {}
    void detach_ui() override {}
    void feed_ui() override {
        ImGuiIO& io = ImGui::GetIO();
        const Point size(kFrameSize_px);
        const Point cursor = Point(raw.cursor.value_or(glm::dvec2(-1))) * size;
        io.DisplaySize = {size.x, size.y};
        io.MousePos = {cursor.x, cursor.y};
        io.MouseDown[0] = raw.mouse_held[kMouseButtonLeft];
    }

private:
    OffscreenTarget target_;
    Display display_;
    Picture picture_;
};

}  // namespace

TEST_CASE("a person's flight shows its instruments, and the charts, help and notices on request", "[picture]") {
    Onlooker player;
    player.start("t1", {"pilot.name=manual"});
    player.wait(50);
    player.look();
    for (const Box& instrument : {Box{{14, 14}, {202, 112}}, Box{{14, 368}, {202, 706}}, Box{{758, 14}, {946, 80}},
                                  Box{{758, 368}, {946, 592}}, Box{{758, 608}, {946, 706}}}) {
        CHECK(player.shows_panel(instrument));
    }
    for (const Box& unused :
         {kToolPanel, kDebriefPanel, kChartsPanel, kStartCardPanel, kMiddlePanel, kGuidancePanel, kOrbitPanel}) {
        CHECK_FALSE(player.shows_panel(unused));
    }

    player.key(GLFW_KEY_G);
    player.look();
    CHECK(player.shows_panel(kChartsPanel));
    CHECK(player.shows_ink(ink::kAccent, kChartsPanel));

    player.key(GLFW_KEY_F1);
    player.look();
    CHECK(player.shows_panel(kMiddlePanel));
    const Box notice{{440, 692}, {520, 716}};
    CHECK_FALSE(player.shows_panel(notice));
    player.key(GLFW_KEY_F9);
    player.look();
    CHECK(player.shows_panel(notice));

    player.key(GLFW_KEY_F1);
    player.game().profile().preferences().input.mouse_flying = true;
    for (const double across : {0.5, 0.7}) {
        player.raw.cursor = {across, 0.3};
        player.look(1);
        CHECK(player.shows_ink(ink::kAccent, {{660, 204}, {684, 228}}) == (across == 0.7));  // the stick's ring
    }
}

TEST_CASE("the search panel replays the simplex autopilot's trials, and then marks the best", "[picture]") {
    const Box chart{{232, 70}, {580, 230}};
    Onlooker player;
    player.start("t1", {"pilot.name=manual"});
    player.key(GLFW_KEY_O);
    player.look();
    CHECK(player.shows_panel(kToolPanel));
    CHECK_FALSE(player.shows_panel(chart));

    player.key(GLFW_KEY_O);
    player.key(GLFW_KEY_1);
    for (int frame = 0; frame < 2000 && player.view().phase != "braking"; ++frame) player.wait();
    player.key(GLFW_KEY_P);
    player.key(GLFW_KEY_O);
    player.look();
    CHECK(player.shows_panel(chart));
    CHECK(player.shows_ink(ink::kCaution, chart));
    CHECK_FALSE(player.shows_ink(ink::kGood, chart));
    player.wait(400);
    player.look();
    CHECK(player.shows_ink(ink::kGood, chart));
}

TEST_CASE("the optimal autopilot shows its plan, and a click on the map sends it to another pad", "[picture]") {
    Onlooker player;
    player.start("t4", {"pilot.name=optimal", "pilot.pad=2", "start.altitude_m=1500"});
    player.look();
    CHECK(player.shows_panel(kGuidancePanel));
    CHECK(player.shows_ink(IM_COL32(255, 140, 41, 255), {{216, 400}, {744, 690}}));  // a burn
    player.click({805, 110});
    player.wait(25);
    CHECK(player.view().scene.target_pad == 1);
}

TEST_CASE("the tuning panel's slider and button act in the next update, and the kick is plotted", "[picture]") {
    const Box chart{{280, 217}, {580, 287}};
    Onlooker player;
    player.start("descent");
    player.key(GLFW_KEY_T);
    player.look();
    CHECK(player.shows_panel(kToolPanel));
    CHECK_FALSE(player.shows_ink(ink::kAccent, chart));

    player.click({330, 92});  // Kd
    player.wait(2);
    const std::optional<PdGains> gains = player.view().command.gains;
    CHECK(gains.value_or(PdGains{}).kd > 0);
    CHECK(gains.value_or(PdGains{}).kd < 10000);
    player.click({270, 151});  // Kick
    CHECK(player.view().command.desired.angle_rad == 0);
    player.wait(50);
    CHECK(player.view().command.desired.angle_rad > 0.08);
    player.look();
    CHECK(player.shows_ink(ink::kAccent, chart));
}

TEST_CASE("the faults panel sets off a fault, which lights its lamp", "[picture]") {
    Onlooker player;
    player.start("descent");
    player.key(GLFW_KEY_E);
    player.look();
    CHECK(player.shows_panel(kToolPanel));
    player.click({536, 235});  // the engine's
    player.wait(2);
    player.look();
    CHECK(player.view().scene.scenario->faults.thrust_loss == 0.3);
    CHECK(player.shows_ink(ink::kDanger, {{14, 158}, {60, 178}}));
}

TEST_CASE("a mission waits under its card, and ends in a debrief with a medal", "[picture]") {
    Onlooker player;
    player.start();
    player.look();
    CHECK(player.shows_panel({{60, 160}, {430, 560}}));  // the title
    CHECK_FALSE(player.shows_panel({{758, 368}, {946, 592}}));
    player.click({200, 268});  // Learn to fly
    player.wait(3);
    player.look();
    CHECK(player.shows_panel(kStartCardPanel));

    player.key(GLFW_KEY_1);
    player.key(GLFW_KEY_ENTER);
    player.wait_for_debrief();
    player.look();
    CHECK_FALSE(player.shows_panel(kStartCardPanel));
    CHECK(player.shows_panel(kDebriefPanel));
    CHECK(player.shows_ink(ink::kGood, {{232, 24}, {400, 56}}));
    CHECK(player.shows_ink(medal_color(Medal::Gold), {{232, 62}, {260, 90}}));

    player.click({670, 215});  // Next mission
    player.wait(3);
    CHECK(player.state().velocity_mps.x == 7);
}

TEST_CASE("a crash has a red verdict, charts that follow the mouse, and a button to start over", "[picture]") {
    Onlooker player;
    player.start("t1", {"pilot.name=none", "start.altitude_m=100"});
    player.wait_for_debrief();
    player.look();
    CHECK(player.shows_panel(kDebriefPanel));
    CHECK(player.shows_ink(ink::kDanger, {{232, 24}, {400, 56}}));
    CHECK(player.shows_panel(kChartsPanel));
    const std::vector<glm::ivec3> plain = player.pixels_in(kChartsPanel);
    player.raw.cursor = {0.35, 0.75};
    player.look();
    CHECK((player.pixels_in(kChartsPanel) != plain));

    player.click({270, 150});  // Start over
    CHECK(player.view().summary);
    player.wait();
    CHECK_FALSE(player.view().summary);
}

TEST_CASE("an arcade game ends in its table of high scores, and the flight director is drawn in pink", "[picture]") {
    Onlooker player;
    player.start();
    player.game().profile().high_scores().submit({150, 2, 7, "2031-07-20", false});
    for (const char* label : {"More", "Arcade", "High scores", "150 points"}) player.choose(label);
    const Box middle{{216, 10}, {744, 480}};
    for (const bool is_directed : {false, true}) {
        player.look();
        CHECK(player.shows_ink(ink::kDirector, middle) == is_directed);
        player.key(GLFW_KEY_D);
    }
    const Box table{{232, 150}, {728, 200}};
    for (int crash = 1; crash <= 8; ++crash) {
        player.key(GLFW_KEY_ENTER);
        player.wait_for_debrief();
    }
    player.look();
    CHECK(player.shows_panel(table));
    CHECK(player.shows_ink(ink::kText, {{232, 24}, {400, 56}}));
}

TEST_CASE("a rendezvous shows the orbit's figures and the docking dial", "[picture]") {
    const Box dial{{765, 232}, {860, 322}};
    Onlooker player;
    player.start("rendezvous", {"pilot.name=manual"});
    player.look();
    CHECK(player.shows_panel(kOrbitPanel));
    CHECK(player.shows_panel(kGuidancePanel));
    CHECK(player.shows_ink(ink::kAccent, dial));
    CHECK(player.shows_ink(ink::kCaution, dial));
}

TEST_CASE("two players have a card, a column each, and a debrief", "[picture]") {
    Onlooker player;
    player.start();
    player.key(GLFW_KEY_M);
    for (const char* label : {"Two players", "Terrain", "Fly"}) player.choose(label);
    player.look();
    CHECK(player.shows_panel(kStartCardPanel));
    CHECK(player.shows_ink(ink::kPlayers[0], {{14, 14}, {202, 40}}));
    CHECK(player.shows_ink(ink::kPlayers[1], {{758, 14}, {946, 40}}));

    player.key(GLFW_KEY_ENTER);
    while (player.view().verdict.empty()) player.wait(1, kLongestFrame_s);
    player.wait(25);
    player.look();
    CHECK(player.shows_panel(kDebriefPanel));
    player.click({255, 157});  // Again
    player.wait();
    CHECK_FALSE(player.view().summary);
}

TEST_CASE("a replay has charts and a bar, which both seek, and buttons for its speed", "[picture]") {
    Onlooker player;
    Flight flight(shipped("t3"), {LogTarget{player.folder / "old.csv", false}, 20, false, {}});
    const double end_s = flight.fly_to_end().time_s;
    player.start("t1");
    player.raw.dropped_files = {(player.folder / "old.csv").string()};
    player.wait();
    player.raw.dropped_files.clear();
    player.look();
    CHECK(player.shows_panel(kChartsPanel));

    player.click({258, 663});  // Pause
    player.click({700, 663});
    CHECK(player.view().paused);
    CHECK(player.state().time_s > 0.75 * end_s);
    player.click({300, 500});
    CHECK(player.state().time_s < 0.5 * end_s);

    const double paused_s = player.state().time_s;
    for (const float x : {405.0F, 405.0F, 308.0F, 258.0F}) player.click({x, 663});  // +, +, - and Play
    player.wait(10, 0.1);
    CHECK(player.state().time_s - paused_s == Approx(2));
}

TEST_CASE("every page of the menu draws, and the mouse works it", "[picture]") {
    Onlooker player;
    player.start("t1");
    player.look();
    player.click({100, 136});  // MENU
    REQUIRE(player.game().overlay() == Game::Overlay::Menu);

    std::vector<std::vector<glm::ivec3>> pages;
    const auto check_page = [&](const std::string& title) {
        CAPTURE(title);
        CHECK(player.game().menu().page().title == title);
        player.look(1);
        CHECK(player.shows_panel(kMiddlePanel));
        const std::vector<glm::ivec3> pixels = player.pixels_in({{160, 60}, {800, 620}});
        CHECK(std::ranges::count(pages, pixels) == 0);
        pages.push_back(pixels);
    };
    const auto open = [&](const std::string& label) {
        player.choose(label);
        check_page(capitals(label));
    };
    const auto visit = [&](std::initializer_list<const char*> labels) {
        for (const char* label : labels) {
            open(label);
            player.key(GLFW_KEY_ESCAPE);
        }
    };
    check_page("LUNAR LANDER");
    visit({"Missions", "Arcade", "Free flight", "Two players", "Replays"});
    open("Settings");
    open("Controls");
    visit({"Gamepad", "Mouse", "Left player's keys", "Right player's keys"});
    open("Keyboard");
    player.choose("Throttle up");
    check_page("KEYBOARD");  // as it waits for a key
    CHECK(player.shows_ink(ink::kGood, {{300, 550}, {660, 600}}));
    for (int i = 0; i < 2; ++i) player.key(GLFW_KEY_ESCAPE);
    player.pad();
    open("Axes");
    open("Left stick X");

    const double dead_zone = player.game().profile().preferences().input.shapes[0].dead_zone;
    player.click({760, 245});  // the right arrow of the first row
    CHECK(player.game().profile().preferences().input.shapes[0].dead_zone == Approx(dead_zone + 0.02));
}
