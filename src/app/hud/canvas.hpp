// Drawing for the HUD, in units that make the window at least 960 by 720 whatever its size and pixel density.
#pragma once

#include <glm/vec2.hpp>
#include <imgui.h>

#include <array>
#include <span>
#include <string>
#include <string_view>

namespace lander {

using Point = glm::vec2;
using Color = ImU32;

namespace ink {
inline constexpr Color kText = IM_COL32(232, 236, 240, 255);
inline constexpr Color kDim = IM_COL32(150, 161, 173, 255);
inline constexpr Color kLine = IM_COL32(150, 170, 190, 80);
inline constexpr Color kPanel = IM_COL32(15, 20, 27, 215);
inline constexpr Color kBezel = IM_COL32(43, 51, 61, 255);
inline constexpr Color kHighlight = IM_COL32(38, 62, 88, 255);
inline constexpr Color kPointedAt = IM_COL32(54, 82, 112, 255);
inline constexpr Color kSolid = IM_COL32(5, 8, 12, 255);
inline constexpr Color kGood = IM_COL32(104, 226, 146, 255);
inline constexpr Color kCaution = IM_COL32(255, 198, 84, 255);
inline constexpr Color kDanger = IM_COL32(255, 104, 88, 255);
inline constexpr Color kAccent = IM_COL32(110, 200, 255, 255);
inline constexpr Color kDirector = IM_COL32(255, 110, 230, 255);    // as on an airliner's display
inline constexpr std::array<Color, 2> kPlayers{kCaution, kAccent};  // as their landers' foil
}  // namespace ink

constexpr Color faded(Color color, float opacity) {
    return (color & ~IM_COL32_A_MASK) | static_cast<Color>(255 * opacity) << IM_COL32_A_SHIFT;
}

enum class Face { Small, Body, Figure, Title, Banner };
inline constexpr std::array<float, 5> kFaceHeights{13.5F, 16, 19, 30, 52};
using Fonts = std::array<ImFont*, kFaceHeights.size()>;

/// Which part of the text is at the point. It is always centred vertically.
enum class Align { Left, Center, Right };

struct Box {
    Point min;
    Point max;

    Point center() const { return (min + max) / 2.0F; }
    Point size() const { return max - min; }
    Box inset(float by) const { return {min + by, max - by}; }
    bool overlaps(const Box& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
    }
    bool holds(const Point& point) const {
        return point.x >= min.x && point.x < max.x && point.y >= min.y && point.y < max.y;
    }
};

class Canvas {
public:
    Canvas(ImDrawList& list, const Fonts& fonts, float scale) : list_(&list), fonts_(fonts), scale_(scale) {}

    /// The same canvas, in the current ImGui window.
    Canvas in_window() const { return {*ImGui::GetWindowDrawList(), fonts_, scale_}; }
    /// The same canvas, over every ImGui window.
    Canvas on_top() const { return {*ImGui::GetForegroundDrawList(), fonts_, scale_}; }

    Point size() const { return from_ui(ImGui::GetIO().DisplaySize); }
    ImVec2 to_ui(const Point& point) const { return {point.x * scale_, point.y * scale_}; }
    Point from_ui(const ImVec2& point) const { return Point(point.x, point.y) / scale_; }
    /// In shares of the window, as the cursor is given.
    Box in_shares(const Box& box) const { return {box.min / size(), box.max / size()}; }
    ImFont* font(Face face) const { return fonts_[static_cast<std::size_t>(face)]; }

    void text(const Point& at, std::string_view text, Color color, Face face = Face::Small,
              Align align = Align::Left) const;
    float text_width(std::string_view text, Face face) const;
    /// Wrapped to the width, from its top left. Returns its height.
    float paragraph(const Point& corner, float width, std::string_view text, Color color) const;
    float paragraph_height(float width, std::string_view text) const { return paragraph({0, 0}, width, text, 0); }
    /// The back of a dialog.
    void card(const Box& box) const;
    Point tag_size(std::string_view text, Face face) const;
    /// Text on a dark plate, for use over the scene.
    void tag(const Point& center, std::string_view text, Color color, Face face = Face::Small) const;

    void line(const Point& from, const Point& to, Color color, float width = 1) const;
    void path(std::span<const Point> points, Color color, float width = 1) const;
    void fill(const Box& box, Color color, float rounding = 0) const;
    void frame(const Box& box, Color color, float rounding = 0, float width = 1) const;
    /// Convex, and clockwise on the screen.
    void polygon(std::span<const Point> corners, Color color) const;
    /// A triangle with its tip at the point.
    void arrowhead(const Point& tip, const Point& direction, float length, Color color) const;
    void disc(const Point& center, float radius, Color color) const;
    void ring(const Point& center, float radius, Color color, float width = 1) const;

    void push_clip(const Box& box) const { list_->PushClipRect(to_ui(box.min), to_ui(box.max), true); }
    void pop_clip() const { list_->PopClipRect(); }

private:
    ImDrawList* list_;
    Fonts fonts_;
    float scale_;
};

}  // namespace lander
