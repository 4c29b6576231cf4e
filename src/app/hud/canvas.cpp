#include "app/hud/canvas.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace lander {
namespace {

float height_of(Face face) {
    return kFaceHeights[static_cast<std::size_t>(face)];
}

ImVec2 snapped(const ImVec2& point) {
    return {std::round(point.x), std::round(point.y)};
}

}  // namespace

float Canvas::text_width(std::string_view text, Face face) const {
    if (text.empty()) return 0;
    return font(face)
               ->CalcTextSizeA(std::round(height_of(face) * scale_), FLT_MAX, 0, text.data(), text.data() + text.size())
               .x /
           scale_;
}

void Canvas::text(const Point& at, std::string_view text, Color color, Face face, Align align) const {
    if (text.empty()) return;
    const float shift = align == Align::Left ? 0 : text_width(text, face) * (align == Align::Center ? 0.5F : 1);
    list_->AddText(font(face), std::round(height_of(face) * scale_),
                   snapped(to_ui(at - Point(shift, 0.53F * height_of(face)))), color, text.data(),
                   text.data() + text.size());
}

float Canvas::paragraph(const Point& corner, float width, std::string_view text, Color color) const {
    constexpr float kLine = 20;
    ImFont* body = font(Face::Body);
#if IMGUI_VERSION_NUM >= 19200
    const float font_scale = std::round(height_of(Face::Body) * scale_) / body->LegacySize;
#else
    const float font_scale = std::round(height_of(Face::Body) * scale_) / body->FontSize;
#endif
    float height = 0;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        const char* end =
            body->CalcWordWrapPositionA(font_scale, line.data(), line.data() + line.size(), width * scale_);
        if (end > line.data()) line = line.substr(0, static_cast<std::size_t>(end - line.data()));
        this->text(corner + Point(0, height + kLine / 2), line, color, Face::Body);
        height += kLine;
        text.remove_prefix(std::min(text.find_first_not_of(" \n", line.size()), text.size()));
    }
    return height;
}

void Canvas::card(const Box& box) const {
    fill(box, faded(ink::kPanel, 0.97F), 7);
    frame(box, ink::kLine, 7);
}

Point Canvas::tag_size(std::string_view text, Face face) const {
    return {text_width(text, face) + 0.8F * height_of(face), 1.36F * height_of(face)};
}

void Canvas::tag(const Point& center, std::string_view text, Color color, Face face) const {
    const Point half = tag_size(text, face) / 2.0F;
    fill({center - half, center + half}, ink::kPanel, 4);
    this->text(center, text, color, face, Align::Center);
}

void Canvas::line(const Point& from, const Point& to, Color color, float width) const {
    list_->AddLine(snapped(to_ui(from)), snapped(to_ui(to)), color, std::max(1.0F, width * scale_));
}

void Canvas::path(std::span<const Point> points, Color color, float width) const {
    for (const Point& point : points) list_->PathLineTo(to_ui(point));
    list_->PathStroke(color, 0, std::max(1.0F, width * scale_));
}

void Canvas::fill(const Box& box, Color color, float rounding) const {
    list_->AddRectFilled(snapped(to_ui(box.min)), snapped(to_ui(box.max)), color, rounding * scale_);
}

void Canvas::frame(const Box& box, Color color, float rounding, float width) const {
    list_->AddRect(snapped(to_ui(box.min)), snapped(to_ui(box.max)), color, rounding * scale_, 0,
                   std::max(1.0F, std::floor(width * scale_)));
}

void Canvas::polygon(std::span<const Point> corners, Color color) const {
    for (const Point& corner : corners) list_->PathLineTo(to_ui(corner));
    list_->PathFillConvex(color);
}

void Canvas::arrowhead(const Point& tip, const Point& direction, float length, Color color) const {
    const Point base = tip - direction * length;
    const Point side = Point(-direction.y, direction.x) * (0.6F * length);
    polygon(std::array{tip, base + side, base - side}, color);
}

void Canvas::disc(const Point& center, float radius, Color color) const {
    list_->AddCircleFilled(to_ui(center), radius * scale_, color);
}

void Canvas::ring(const Point& center, float radius, Color color, float width) const {
    list_->AddCircle(to_ui(center), radius * scale_, color, 0, std::max(1.0F, width * scale_));
}

}  // namespace lander
