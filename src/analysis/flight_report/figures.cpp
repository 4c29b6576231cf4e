#include "analysis/flight_report/figures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/charts/svg_drawing.hpp"

namespace lander {
namespace {

constexpr int kPictureBuckets = 460;  // about one to each pixel of a plot
constexpr int kPhaseBuckets = 1 << 20;
constexpr std::size_t kMostBands = 1000;
constexpr std::size_t kPageBudget_bytes = 4'700'000;
constexpr std::size_t kLeastDataBudget_bytes = 1'000'000;  // a page of many flights is over its budget anyway
constexpr std::array<std::string_view, 4> kScriptFiles{"lines.js", "time_plot.js", "side_view.js", "page.js"};

Json pair_json(const glm::dvec2& pair) {
    return {pair.x, pair.y};
}

/// What is added to a place in metres, once that is multiplied by `scale`, to give the SVG's units.
Json placing_json(const SideView& view, const Plot& plot) {
    const glm::dvec2 scale = (plot.max - plot.min) / view.shown().size_m() * glm::dvec2(1, -1);
    return {{"scale", pair_json(scale)},
            {"offset", pair_json(glm::dvec2(plot.min.x, plot.max.y) - view.shown().low_m * scale)}};
}

}  // namespace

void Figures::add_svg(std::string_view id, const std::string& svg, const std::string& attributes) {
    const std::string name = fmt::format("{}-{}.svg", prefix_, id);
    page_.markup(figure_markup(name, svg, attributes));
    files_[name] = svg;
}

std::size_t Figures::number_of_phases(const TimeBase& base) {
    const auto known = std::ranges::find(phased_, &base);
    if (known != phased_.end()) return static_cast<std::size_t>(known - phased_.begin());
    std::vector<Band> bands = phase_bands(base, kPhaseBuckets);
    if (bands.size() > kMostBands) bands = phase_bands(base, kMostBands / 2);
    Json& list = phases_.emplace_back(Json::array());
    for (const Band& band : bands) {
        list.push_back({{"span", {band.x.low, band.x.high}},
                        {"label", band.label},
                        {"color", svg_color({Role::Band, band.shade})}});
    }
    phased_.push_back(&base);
    return phased_.size() - 1;
}

std::vector<Band> Figures::bands_in(const TimeBase& base, const Interval& span_s) {
    const double spans = span_s.size() > 0 ? base.span_s().size() / span_s.size() : 1;
    const auto buckets = static_cast<int>(std::clamp<double>(kPictureBuckets * spans, 1, kPhaseBuckets));
    const auto [known, is_new] = bands_.try_emplace({&base, buckets});
    if (is_new) known->second = phase_bands(base, buckets);
    std::vector<Band> bands = known->second;
    std::erase_if(bands, [&](const Band& band) { return band.x.high < span_s.low || band.x.low > span_s.high; });
    return bands;
}

void Figures::add(const TimePlot& plot, const glm::dvec2& size) {
    const Interval span_s = span_of(plot);
    Chart chart = chart_of(plot, kPictureBuckets);
    if (plot.phases != nullptr) chart.bands = bands_in(*plot.phases, span_s);
    add_svg(plot.id, draw_svg(chart, size).svg, fmt::format(R"( data-plot="{}")", plots_.size()));
    Json lines = Json::array();
    for (const auto& [label, pen, signal] : plot.lines) {
        lines.push_back({{"line", lines_.add(signal)},
                         {"label", label},
                         {"color", svg_color(pen)},
                         {"width", pen.width},
                         {"dashed", pen.dashed}});
    }
    plots_.push_back({{"title", plot.title},
                      {"axis", plot.axis},
                      {"timeAxis", plot.time_axis},
                      {"size", pair_json(size)},
                      {"span", {span_s.low, span_s.high}},
                      {"leastSpan", plot.least_span},
                      {"limits", plot.limits},
                      {"limitColor", svg_color(kLimitPen)},
                      {"phases", plot.phases != nullptr ? Json(number_of_phases(*plot.phases)) : Json()},
                      {"series", lines}});
}

void Figures::add(const SideView& view, std::string_view id, const glm::dvec2& size) {
    const auto [svg, plot] = draw_svg(view.chart(), size);
    add_svg(id, svg,
            fmt::format(R"( data-view="{}" style="--width: {:g}; --height: {:g}")", views_.size(), size.x, size.y));
    Json tracks = Json::array();
    for (const Track& track : view.tracks()) {
        Json outline = Json::array();
        for (const glm::dvec2& corner_px : track.vehicle != nullptr ? view.outline_px(*track.vehicle) : Line())
            outline.push_back({json_number(corner_px.x, 1), json_number(-corner_px.y, 1)});
        tracks.push_back({{"x", lines_.add(track.x_m)},
                          {"y", lines_.add(track.y_m)},
                          {"angle", track.angle_deg ? Json(lines_.add(*track.angle_deg)) : Json()},
                          {"color", svg_color(track.pen)},
                          {"outline", outline}});
    }
    Json& json = views_.emplace_back(placing_json(view, plot));
    json["min"] = pair_json(plot.min);
    json["max"] = pair_json(plot.max);
    json["tracks"] = tracks;
}

void Figures::add(const Chart& chart, std::string_view id, const glm::dvec2& size) {
    add_svg(id, draw_svg(chart, size).svg, "");
}

Plots Figures::finish() {
    Json data{{"plots", plots_}, {"views", views_}, {"phases", phases_}};
    const std::size_t taken_bytes = page_.size() + json_text(data).size();
    data.update(lines_.pack(kPageBudget_bytes - std::min(taken_bytes, kPageBudget_bytes - kLeastDataBudget_bytes)));
    page_.script(kScriptFiles, json_text(data));
    return std::move(files_);
}

}  // namespace lander
