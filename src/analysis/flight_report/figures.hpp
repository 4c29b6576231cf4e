// A report's plots, each in three forms: in the page, as a file, and as what the page's script redraws it from.
#pragma once

#include "analysis/flight_plots/side_view.hpp"
#include "analysis/flight_report/packed_lines.hpp"
#include "analysis/pages/report_folder.hpp"
#include "lander/analysis/html_page.hpp"

namespace lander {

inline constexpr glm::dvec2 kHalfFigure(540, 290);
inline constexpr glm::dvec2 kThirdFigure(370, 250);
inline constexpr glm::dvec2 kTallFigure(540, 480);
inline constexpr glm::dvec2 kWideFigure(720, 420);

class Figures {
public:
    explicit Figures(HtmlPage& page) : page_(page) {}

    /// The names of the next figures' files start with this.
    void set_prefix(std::string prefix) { prefix_ = std::move(prefix); }
    /// Whatever the signals point to must last until `finish`.
    void add(const TimePlot& plot, const glm::dvec2& size);
    void add(const SideView& view, std::string_view id, const glm::dvec2& size);
    /// It does not zoom.
    void add(const Chart& chart, std::string_view id, const glm::dvec2& size);
    void keep_near(const TimeBase& base, std::vector<std::size_t> rows) { lines_.keep_near(base, std::move(rows)); }

    /// Ends the page with its script, and gives the files.
    Plots finish();

private:
    void add_svg(std::string_view id, const std::string& svg, const std::string& attributes);
    std::size_t number_of_phases(const TimeBase& base);
    /// Those that can be seen in a picture of this span.
    std::vector<Band> bands_in(const TimeBase& base, const Interval& span_s);

    HtmlPage& page_;
    std::string prefix_;
    Plots files_;
    PackedLines lines_;
    std::vector<const TimeBase*> phased_;
    std::map<std::pair<const TimeBase*, int>, std::vector<Band>> bands_;  ///< By their number of buckets too.
    Json plots_ = Json::array();
    Json views_ = Json::array();
    Json phases_ = Json::array();
};

}  // namespace lander
