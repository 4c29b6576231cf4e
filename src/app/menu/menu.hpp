// A stack of pages of items, worked by keyboard, mouse or gamepad alone. Its keys cannot be rebound, so that nobody is
// ever locked out of it.
#pragma once

#include <functional>

#include "app/hud/canvas.hpp"
#include "app/input/input_source.hpp"

namespace lander {

using BoxPainter = std::function<void(const Canvas&, const Box&)>;

struct MenuItem {
    std::string label;
    std::string note{};  ///< Shown while it is selected.
    std::function<void()> choose{};
    std::string value{};
    std::function<void(int)> adjust{};  ///< By -1 or 1. With no `choose`, choosing adjusts by 1.
    BoxPainter draw_value{};            ///< Over the right half of its row.
    BoxPainter draw_picture{};          ///< Beside its note.
    std::function<void(int)> type{};    ///< Is given each digit that is typed.
};

struct MenuPage {
    std::string title;
    std::vector<MenuItem> items{};
    std::vector<std::string> column_heads{};  ///< Spread over the right half.
    bool watches_sticks = false;              ///< So they do not move the selection.
    std::string footnote{};                   ///< Under the rows, whichever is selected.
    std::string keys{};                       ///< The title's last line.
};

/// Called every frame, so a page always shows the present.
using PageMaker = std::function<MenuPage()>;

/// While there is one, the menu takes no steps, and waits for the user to press or move something.
struct Listener {
    std::string prompt;
    std::function<bool(const RawInput&)> hear;  ///< True once it has heard enough.
};

/// One frame's wishes, with the repeats of a held direction.
struct MenuSteps {
    int down = 0;
    int right = 0;
    bool choose = false;
    bool back = false;
    std::vector<int> digits{};  ///< As typed.

    bool any() const { return down != 0 || right != 0 || choose || back; }
};

class Menu {
public:
    static constexpr std::size_t kVisibleRows = 13;

    /// On top of the page that is open, if one is.
    void open(PageMaker page, std::size_t selected = 0);
    /// The first page, which stands beside the picture and cannot be gone back from.
    void open_title(PageMaker page);
    bool is_at_title() const { return has_title_ && levels_.size() == 1; }
    void back();
    void close();
    void listen(Listener listener);
    bool is_open() const { return !levels_.empty(); }

    /// Call it every frame, open or not. Returns whether the input was meant for the menu.
    bool update(const RawInput& raw, double elapsed_s);
    /// Makes the open page afresh. Call it once all else in the frame has changed, so that it shows the present.
    void refresh();
    /// Returns where the rows went, in shares of the window. The mouse works them once place_rows() is told.
    Box draw(const Canvas& canvas, Device device) const;
    void place_rows(const Box& rows) { rows_ = rows; }

    /// As of the last refresh. Every page but the first ends with Back.
    const MenuPage& page() const { return page_; }
    std::size_t selected() const { return levels_.back().selected; }
    const RawInput& latest_input() const { return latest_; }

private:
    struct Level {
        PageMaker make;
        std::size_t selected = 0;
        std::size_t first_row = 0;
    };

    MenuSteps read_steps(const RawInput& raw, double elapsed_s);
    void follow_mouse(const RawInput& raw, MenuSteps& steps);
    void take(const MenuSteps& steps);
    Box draw_title(const Canvas& canvas) const;

    std::vector<Level> levels_;
    bool has_title_ = false;
    MenuPage page_;
    std::optional<Listener> listener_;
    double listening_left_s_ = 0;
    RawInput latest_;
    bool sticks_steer_ = true;
    glm::ivec2 held_way_{0};
    double repeat_in_s_ = 0;
    double wheel_steps_ = 0;
    Box rows_{};  ///< As last drawn, in shares of the window.
};

}  // namespace lander
