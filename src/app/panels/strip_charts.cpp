#include "app/panels/strip_charts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/panels/dialogs.hpp"
#include "app/session/playback.hpp"
#include "app/view/words.hpp"

namespace lander {
namespace {

constexpr int kBuckets =
    160;  // a long flight is thinned to this many steps, since a chart is only a few hundred units wide
constexpr double kLiveSpan_s = 30;  // longer would squeeze a burn into a sliver
constexpr std::array kSeriesColors{ink::kAccent, ink::kCaution, ink::kGood, ink::kDanger, IM_COL32(210, 160, 255, 255)};

Color color_of(const Pen& pen) {
    switch (pen.role) {
        case Role::Text: return ink::kText;
        case Role::Axis:
        case Role::Ground: return ink::kDim;
        case Role::Grid: return faded(ink::kLine, 0.13F);
        case Role::Band: return pen.shade == 0 ? 0 : faded(series_color(pen.shade), 0.09F);
        case Role::Pad: return ink::kGood;
        case Role::Series: break;
    }
    // ImGui has no dashes, so a setpoint is thin and faint.
    return faded(series_color(pen.shade), pen.dashed ? 0.7F : 1);
}

class CanvasPainter final : public Painter {
public:
    explicit CanvasPainter(const Canvas& canvas) : canvas_(canvas) {}

    void line(std::span<const glm::dvec2> points, const Pen& pen) override {
        canvas_.path(std::vector<Point>(points.begin(), points.end()), color_of(pen),
                     pen.dashed ? 1 : static_cast<float>(pen.width));
    }
    void rectangle(const glm::dvec2& min, const glm::dvec2& max, const Pen& pen) override {
        canvas_.fill({min, max}, color_of(pen));
    }
    void area(std::span<const glm::dvec2> points, double floor_y, const Pen& pen) override {
        for (std::size_t i = 1; i < points.size(); ++i) {
            canvas_.fill({points[i - 1], {points[i].x, floor_y}}, faded(color_of(pen), 0.3F));
        }
    }
    void dot(const glm::dvec2& center, const Pen& pen) override {
        canvas_.disc(center, static_cast<float>(1 + pen.width), color_of(pen));
    }
    void text(const glm::dvec2& at, const std::string& text, const Pen& pen, Anchor anchor) override {
        canvas_.text(at, text, color_of(pen), Face::Small,
                     anchor == Anchor::Start ? Align::Left : (anchor == Anchor::End ? Align::Right : Align::Center));
    }
    double text_width(const std::string& text) const override { return canvas_.text_width(text, Face::Small); }

private:
    const Canvas& canvas_;
};

}  // namespace

Plot draw_chart(const Canvas& canvas, const Chart& chart, const Box& box) {
    CanvasPainter painter(canvas);
    return paint_chart(chart, painter, box.min, box.max, Layout::Compact);
}

Color series_color(std::size_t shade) {
    return kSeriesColors[shade % kSeriesColors.size()];
}

void StripCharts::set_rows(Rows rows, std::span<const TelemetryField> missing) {
    charts_.clear();
    for (const Quantity& quantity : quantities().first(kCourseQuantities)) {
        charts_.push_back(time_chart(rows, quantity, missing, kBuckets));
    }
}

void StripCharts::set_latest(Rows rows) {
    const double from_s = rows.empty() ? 0 : std::max(0.0, rows.back().time_s - kLiveSpan_s);
    set_rows(rows.subspan(row_at(rows, from_s)));
    for (Chart& chart : charts_) chart.x_range = {from_s, from_s + kLiveSpan_s};
}

std::optional<double> StripCharts::draw(const Canvas& canvas, Rows rows, std::optional<double> cursor_s) const {
    const Canvas here = canvas.in_window();
    const Box area = reserve_box(canvas, kHeight);
    const bool hovered = ImGui::IsItemHovered() || ImGui::IsItemActive();
    const Point mouse = canvas.from_ui(ImGui::GetMousePos());
    const Point cell = area.size() / Point(3, 2);
    std::optional<double> mouse_s;
    for (std::size_t i = 0; i < charts_.size(); ++i) {
        const Point corner = area.min + cell * Point(i >> 1U, i & 1U);  // in columns of two
        const Plot plot = draw_chart(here, charts_[i], {corner, corner + cell});
        if (hovered && mouse.x >= corner.x && mouse.x < corner.x + cell.x) {
            mouse_s = std::clamp(plot.x_at(mouse.x), plot.x.low, plot.x.high);
        }
        if (rows.empty() || charts_[i].series.empty()) continue;

        const TelemetryRow& row = cursor_s ? rows[row_at(rows, *cursor_s)] : rows.back();
        const Quantity& quantity = quantities()[i];
        const double value = row.*quantity.traces[0].field * quantity.scale;
        const Point at = plot.place({row.time_s, value});
        if (cursor_s) here.line({at.x, plot.min.y}, {at.x, plot.max.y}, faded(ink::kText, 0.6F));
        here.disc(at, 2.6F, ink::kText);
        std::string readout = fmt::format("{:.1f}", std::abs(value) < 0.05 ? 0 : value);
        if (i == 0) readout = fmt::format("{:.0f} at {:.1f} s", value, row.time_s);
        // Names the shaded phase that the cursor is in. The HUD names a pilot's own.
        if (i == 1 && !charts_[i].bands.empty() && phase_in(row) != Phase::External) {
            readout = fmt::format("{:.0f}, {}", value, phase_words(phase_in(row)));
        }
        here.text({plot.max.x, corner.y + 9}, readout, ink::kAccent, Face::Small, Align::Right);
    }
    return mouse_s;
}

}  // namespace lander
