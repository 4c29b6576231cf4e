// How the menu looks.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/menu/menu.hpp"

namespace lander {
namespace {

constexpr float kMenuWidth = 640;
constexpr float kMenuRow = 32;
constexpr float kMenuSide = 22;

void draw_menu_row(const Canvas& canvas, const Box& row, const MenuItem& item, bool selected) {
    const float y = row.center().y;
    if (selected) {
        canvas.fill({row.min + Point(0, 1), row.max - Point(0, 1)}, ink::kHighlight, 4);
        canvas.fill({row.min + Point(0, 1), {row.min.x + 4, row.max.y - 1}}, ink::kAccent, 2);
    }
    const Box right{{row.center().x, row.min.y}, row.max - Point(10, 0)};
    const bool has_value = !item.value.empty() || item.draw_value;
    canvas.push_clip({row.min, has_value ? Point(right.min.x - 6, row.max.y) : row.max});
    canvas.text({row.min.x + 16, y}, item.label, ink::kText, selected ? Face::Figure : Face::Body);
    canvas.pop_clip();
    if (item.draw_value) item.draw_value(canvas, right);
    canvas.push_clip(right);
    canvas.text(right.center(), item.value, selected ? ink::kAccent : ink::kDim, Face::Body, Align::Center);
    canvas.pop_clip();
    if (!item.adjust || !selected) return;
    canvas.arrowhead({right.min.x + 8, y}, {-1, 0}, 10, ink::kAccent);
    canvas.arrowhead({right.max.x - 8, y}, {1, 0}, 10, ink::kAccent);
}

void draw_menu_note(const Canvas& canvas, Box box, const MenuItem& item) {
    if (item.draw_picture) {
        item.draw_picture(canvas, {{box.max.x - 190, box.min.y}, box.max});
        box.max.x -= 210;
    }
    canvas.push_clip(box.inset(-2));
    canvas.paragraph(box.min, box.size().x, item.note, ink::kText);
    canvas.pop_clip();
}

void draw_scroll_bar(const Canvas& canvas, const Box& rows, float rows_height, std::size_t first, std::size_t count,
                     std::size_t total) {
    const auto at = [&](std::size_t row) {
        return rows.min.y + rows_height * static_cast<float>(row) / static_cast<float>(total);
    };
    canvas.fill({{rows.max.x + 8, rows.min.y}, {rows.max.x + 12, rows.max.y}}, ink::kBezel, 2);
    canvas.fill({{rows.max.x + 8, at(first)}, {rows.max.x + 12, at(first + count)}}, ink::kDim, 2);
}

std::string_view menu_keys(Device device, bool watches_sticks) {
    if (device == Device::Gamepad) {
        return watches_sticks ? "D-pad move and change  ·  A choose  ·  B back"
                              : "D-pad or left stick move and change  ·  A choose  ·  B back";
    }
    if (device == Device::Touch) return "Tap to choose  ·  Drag to scroll";
    return device == Device::Mouse ? "Click choose  ·  Wheel scroll  ·  Right click back"
                                   : "Arrows move and change  ·  Enter choose  ·  Esc back";
}

}  // namespace

Box Menu::draw_title(const Canvas& canvas) const {
    constexpr float kWidth = 400;
    constexpr float kLeft = 44;
    const float rows_height = kMenuRow * static_cast<float>(page_.items.size());
    const float top = canvas.size().y / 2 - (rows_height + 312) / 2;
    const Box rows{{kLeft + kMenuSide, top + 112}, {kLeft + kWidth - kMenuSide, top + 112 + rows_height}};
    canvas.card({{kLeft, top}, {kLeft + kWidth, rows.max.y + 200}});
    canvas.text({kLeft + kWidth / 2, top + 56}, page_.title, ink::kText, Face::Banner, Align::Center);
    for (std::size_t i = 0; i < page_.items.size(); ++i) {
        const float y = rows.min.y + kMenuRow * static_cast<float>(i);
        draw_menu_row(canvas, {{rows.min.x, y}, {rows.max.x, y + kMenuRow}}, page_.items[i], i == selected());
    }
    const float width = rows.size().x - 32;
    canvas.paragraph({rows.min.x + 16, rows.max.y + 14}, width, page_.items[selected()].note, ink::kDim);
    canvas.line({rows.min.x, rows.max.y + 72}, rows.max + Point(0, 72), ink::kLine);
    canvas.paragraph({rows.min.x + 16, rows.max.y + 92}, width, page_.footnote, ink::kAccent);
    canvas.text({rows.min.x + 16, rows.max.y + 176}, page_.keys, ink::kDim);
    return canvas.in_shares(rows);
}

Box Menu::draw(const Canvas& canvas, Device device) const {
    if (is_at_title()) return draw_title(canvas);
    const Level& level = levels_.back();
    const std::size_t count = std::min(page_.items.size(), kVisibleRows);
    const std::size_t first = std::min(level.first_row, page_.items.size() - count);
    const bool has_pictures = std::any_of(page_.items.begin(), page_.items.end(),
                                          [](const MenuItem& item) { return bool{item.draw_picture}; });
    const float rows_height = kMenuRow * static_cast<float>(count);
    const float note_height = has_pictures ? 124 : 44;
    const float footnote_height = page_.footnote.empty() ? 0 : 20;
    const Point half(kMenuWidth / 2, (rows_height + note_height + footnote_height + 134) / 2);
    const Box box{canvas.size() / 2.0F - half, canvas.size() / 2.0F + half};
    canvas.fill({{0, 0}, canvas.size()}, faded(ink::kSolid, 0.45F));
    canvas.card(box);
    canvas.text(box.min + Point(kMenuSide + 16, 36), page_.title, ink::kText, Face::Title);

    const Box rows{box.min + Point(kMenuSide, 68), {box.max.x - kMenuSide, box.min.y + 68 + rows_height}};

    for (std::size_t i = 0; i < page_.column_heads.size(); ++i) {
        const float share = (static_cast<float>(i) + 0.5F) / static_cast<float>(page_.column_heads.size());
        canvas.text({std::lerp(rows.center().x, rows.max.x - 10, share), rows.min.y - 14}, page_.column_heads[i],
                    ink::kDim, Face::Small, Align::Center);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const float top = rows.min.y + kMenuRow * static_cast<float>(i);
        draw_menu_row(canvas, {{rows.min.x, top}, {rows.max.x, top + kMenuRow}}, page_.items[first + i],
                      first + i == level.selected);
    }
    if (count < page_.items.size()) draw_scroll_bar(canvas, rows, rows_height, first, count, page_.items.size());

    canvas.line({rows.min.x, rows.max.y + 10}, rows.max + Point(0, 10), ink::kLine);
    const Box note{{rows.min.x + 16, rows.max.y + 20}, rows.max + Point(-10, 20 + note_height)};
    const Point foot(box.center().x, box.max.y - 22);
    canvas.text(foot - Point(0, 21), page_.footnote, ink::kDim, Face::Small, Align::Center);
    if (listener_) {
        canvas.text(note.center(), listener_->prompt, ink::kGood, Face::Figure, Align::Center);
        canvas.text(foot, fmt::format("Esc, or {:.0f} s, leaves it as it is", std::ceil(listening_left_s_)), ink::kDim,
                    Face::Small, Align::Center);
    } else {
        draw_menu_note(canvas, note, page_.items[level.selected]);
        canvas.text(foot, menu_keys(device, page_.watches_sticks), ink::kDim, Face::Small, Align::Center);
    }
    return canvas.in_shares(rows);
}

}  // namespace lander
