#include "height_maps/terrain_drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "height_maps/grading.hpp"
#include "lander/analysis/svg.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

struct PadLabel {
    double x_m = 0;
    std::size_t first = 0;
    std::size_t last = 0;

    std::string text() const { return first == last ? std::to_string(first) : fmt::format("{}-{}", first, last); }
};

/// Pads too close together for a number each share a range, such as 3-5.
std::vector<PadLabel> pad_labels(const Terrain& terrain, double letter_m) {
    std::vector<PadLabel> labels;
    const double room_m = letter_m * static_cast<double>(2 * std::to_string(terrain.pads().size()).size() + 2);
    for (std::size_t number = 0; number < terrain.pads().size(); ++number) {
        const Pad& pad = terrain.pads()[number];
        const double x_m = terrain.is_endless(pad) ? terrain.width_m() / 2 : std::max(0.0, pad.center_m());
        if (!labels.empty() && x_m - labels.back().x_m < room_m) {
            labels.back().last = number;
        } else {
            labels.push_back({x_m, number, number});
        }
    }
    return labels;
}

struct DrawingScale {
    double unit_m;  ///< Of the x axis.
    double width_px;
};

Series ground_series(const Terrain& terrain, const DrawingScale& scale) {
    const double end = terrain.width_m() / scale.unit_m;
    LineThinner ground({0, end}, static_cast<int>(scale.width_px));
    if (terrain.points().front().x_m > 0) ground.add({0, terrain.height_m(0)});
    for (const TerrainPoint& point : terrain.points()) ground.add({point.x_m / scale.unit_m, point.y_m});
    if (terrain.points().back().x_m < terrain.width_m()) ground.add({end, terrain.height_m(terrain.width_m())});
    return {"", {Role::Ground, 0, 1}, ground.finish(), Mark::Ground};
}

Series pad_series(const Terrain& terrain, const DrawingScale& scale) {
    constexpr double kLeastHalfWidth_px = 3;
    constexpr std::size_t kMostPads = 5000;  // bounds the file's size
    const double pixel_m = terrain.width_m() / scale.width_px;
    Series pads{"pad, with its number above", {Role::Pad, 0, 4}, {}};
    for (const Pad& pad : terrain.pads()) {
        const double half_m = std::max(pad.width_m() / 2, kLeastHalfWidth_px * pixel_m);
        // One that crosses the seam shows at both ends.
        for (const double center_m : {pad.center_m(), pad.center_m() + terrain.width_m()}) {
            if (center_m - half_m >= terrain.width_m() || pads.pieces.size() > kMostPads) continue;
            pads.pieces.push_back(
                {{(center_m - half_m) / scale.unit_m, pad.y_m}, {(center_m + half_m) / scale.unit_m, pad.y_m}});
        }
    }
    return pads;
}

/// Each is just wide enough for its label.
std::vector<Band> pad_number_bands(const Terrain& terrain, const DrawingScale& scale) {
    constexpr double kLetter_px = 7;
    constexpr std::size_t kGreenShade = 6;
    const double letter_m = kLetter_px * (terrain.width_m() / scale.width_px);
    std::vector<Band> bands;
    for (const PadLabel& label : pad_labels(terrain, letter_m)) {
        const double half_m = letter_m * static_cast<double>(label.text().size() + 1) / 2;
        const double center_m = std::clamp(label.x_m, half_m, terrain.width_m() - half_m);
        bands.push_back(
            {{(center_m - half_m) / scale.unit_m, (center_m + half_m) / scale.unit_m}, kGreenShade, label.text()});
    }
    return bands;
}

}  // namespace

std::string terrain_as_text(const Terrain& terrain) {
    constexpr std::size_t kColumns = 70;
    constexpr std::size_t kRows = 14;
    const double low_m = lowest_m(terrain);
    const double column_m = terrain.width_m() / kColumns;
    const auto column_at = [&](double x_m) {
        return std::min(static_cast<std::size_t>(wrap_positive(x_m, terrain.width_m()) / column_m), kColumns - 1);
    };
    std::vector<bool> is_pad(kColumns);
    for (const Pad& pad : terrain.pads()) is_pad[column_at(pad.center_m())] = true;

    // The top row is for the label of a pad on the peak.
    std::vector<std::string> rows(kRows + 1, std::string(kColumns, ' '));
    std::vector<std::size_t> surface(kColumns);
    for (std::size_t column = 0; column < kColumns; ++column) {
        const double x_m = (static_cast<double>(column) + 0.5) * column_m;
        const double share = (terrain.height_m(x_m) - low_m) / std::max(terrain.peak_m() - low_m, 1e-9);
        surface[column] = kRows - static_cast<std::size_t>(std::lround(std::clamp(share, 0.0, 1.0) * (kRows - 1)));
        for (std::size_t row = surface[column]; row <= kRows; ++row) rows[row][column] = ':';
        if (is_pad[column] || terrain.pad_under(x_m, x_m)) rows[surface[column]][column] = '=';
    }
    for (const PadLabel& label : pad_labels(terrain, column_m)) {
        const std::string text = label.text();
        const std::size_t column = column_at(label.x_m);
        rows[surface[column] - 1].replace(std::min(column, kColumns - text.size()), text.size(), text);
    }

    std::string drawing;
    for (std::size_t row = 0; row <= kRows; ++row) {
        const std::string line = rows[row].substr(0, rows[row].find_last_not_of(' ') + 1);
        if (drawing.empty() && line.empty()) continue;
        const bool is_marked = row == 1 || row == kRows;
        drawing += fmt::format("{:>8} |{}\n",
                               is_marked ? fmt::format("{:.0f} m", row == 1 ? terrain.peak_m() : low_m) : "", line);
    }
    return drawing + fmt::format("{:10}0{:>{}.0f} m\n", "", terrain.width_m(), kColumns - 3);
}

std::string terrain_as_svg(const Terrain& terrain, const std::string& title) {
    constexpr glm::dvec2 kSize_px(1200, 420);
    constexpr double kWidestInMetres_m = 20'000;
    constexpr double kLeastSpan_m = 10;  // so that flat ground looks flat
    const bool in_km = terrain.width_m() > kWidestInMetres_m;
    const DrawingScale scale{in_km ? 1000.0 : 1.0, plot_size(kSize_px, Layout::Full).x};
    const double low_m = lowest_m(terrain);
    const double span_m = std::max(terrain.peak_m() - low_m, kLeastSpan_m);
    Chart chart{title, in_km ? "x (km)" : "x (m)", "y (m)"};
    chart.x_range = {0, terrain.width_m() / scale.unit_m};
    chart.y_range = {low_m - 0.05 * span_m, low_m + 1.15 * span_m};  // the pads' numbers go above the peak
    chart.series.push_back(ground_series(terrain, scale));
    if (!terrain.pads().empty()) chart.series.push_back(pad_series(terrain, scale));
    chart.bands = pad_number_bands(terrain, scale);
    return to_svg(chart, kSize_px);
}

std::string pad_table(const Terrain& terrain) {
    std::string table =
        fmt::format("{:.0f} m wide, from {:.1f} m to {:.1f} m high. Points: {}. Pads: {}.\n", terrain.width_m(),
                    lowest_m(terrain), terrain.peak_m(), terrain.points().size(), terrain.pads().size());
    if (!terrain.pads().empty()) table += "pad  score  centre x m     width m    height m\n";
    for (std::size_t number = 0; number < terrain.pads().size(); ++number) {
        const Pad& pad = terrain.pads()[number];
        table += fmt::format("{:3}{:6}x{:12.1f}{:12.1f}{:12.1f}\n", number, pad.multiplier, pad.center_m(),
                             pad.width_m(), pad.y_m);
    }
    return table;
}

}  // namespace lander
