// A picture of flights from the side, put together in metres.
#pragma once

#include "analysis/flight_plots/time_plot.hpp"
#include "lander/sim/contact.hpp"

namespace lander {

/// Where a lander was at each row.
struct Track {
    Signal x_m;
    Signal y_m;
    std::optional<Signal> angle_deg;
    const Vehicle* vehicle = nullptr;  ///< Null without a record.
    Pen pen{};
    std::size_t first_row = 0;  ///< Of those that are drawn.

    const TimeBase& base() const { return *x_m.base; }
    glm::dvec2 place_m(std::size_t row) const { return {x_m.value(row), y_m.value(row)}; }
};

struct Extent {
    glm::dvec2 low_m{std::numeric_limits<double>::max()};
    glm::dvec2 high_m{std::numeric_limits<double>::lowest()};

    void take_in(const glm::dvec2& point_m, double margin_m = 0);
    void take_in_track(const Track& track);
    glm::dvec2 size_m() const { return high_m - low_m; }
};

class SideView {
public:
    /// Shows `extent` in the middle of a plot of this size, with this many metres to a pixel.
    SideView(const Extent& extent, const glm::dvec2& pixel_m, const glm::dvec2& plot_px);

    /// The least scale in each direction at which an extent fits a plot, with a margin.
    static glm::dvec2 pixel_to_fit_m(const Extent& extent, const glm::dvec2& plot_px);

    /// With its pads, and their numbers.
    void add_ground(const Terrain& terrain);
    void add_track(const Track& track, const std::string& label);
    /// The lander's outline at even distances along its track, magnified if it would be too small.
    void add_landers(const Track& track);
    void add(Series series_m) { chart_.series.push_back(std::move(series_m)); }
    void add(ChartLabel label) { chart_.labels.push_back(std::move(label)); }

    /// Gives it its words. Each axis is then from `origin_m`, and in km if it is long.
    void name(std::string title, const std::string& x_name, const std::string& y_name, const glm::dvec2& origin_m);

    const Extent& shown() const { return shown_; }
    const glm::dvec2& pixel_m() const { return pixel_m_; }
    const std::vector<Track>& tracks() const { return tracks_; }
    /// From metres to the chart's axes.
    glm::dvec2 on_axes(const glm::dvec2& place_m) const { return (place_m - origin_m_) / unit_m_; }
    /// About the lander's centre, in pixels with y up.
    Line outline_px(const Vehicle& vehicle) const;
    Chart chart() const;

private:
    double magnification(const Vehicle& vehicle) const;
    std::vector<std::size_t> spaced_rows(const Track& track, double spacing_px) const;

    Extent shown_;
    glm::dvec2 pixel_m_;
    glm::dvec2 origin_m_{0};
    glm::dvec2 unit_m_{1};
    std::vector<Track> tracks_;
    Chart chart_;
};

}  // namespace lander
