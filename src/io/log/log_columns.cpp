#include "io/log/log_columns.hpp"

#include <algorithm>
#include <cmath>

#include "io/base/units.hpp"

namespace lander {
namespace {

/// The end of a name such as vx_mps, or empty if the column has no unit.
std::string_view si_unit_of(std::string_view name) {
    const std::string_view end = name.substr(name.rfind('_') + 1);
    return factor_to(end, end) ? end : std::string_view();
}

struct Match {
    FileColumn column;
    bool has_our_name = false;
};

Match match_of(const Heading& heading) {
    for (const TelemetryColumn& ours : telemetry_columns(kEveryColumnGroup)) {
        Match match{{ours.field}, heading.name == ours.name};
        const std::string_view si = si_unit_of(ours.name);
        const std::string stem(ours.name.substr(0, ours.name.size() - (si.empty() ? 0 : si.size() + 1)));
        if (match.has_our_name && heading.unit.empty()) return match;
        match.has_our_name = false;
        const bool has_bracket = (heading.name == ours.name || heading.name == stem) && !heading.unit.empty();
        const bool has_suffix = !si.empty() && heading.unit.empty() && heading.name.starts_with(stem + '_');
        if (has_bracket ? take_unit(match.column, heading.unit)
                        : has_suffix && take_unit(match.column, heading.name.substr(stem.size() + 1))) {
            return match;
        }
    }
    return {};
}

/// A measurement is joined by a straight line. A setting or a code keeps its value.
void bridge(std::vector<TelemetryRow>& rows, const TelemetryGap& gap) {
    const TelemetryRow before = rows[gap.first_row > 0 ? gap.first_row - 1 : gap.end_row];
    const TelemetryRow after = gap.end_row < rows.size() ? rows[gap.end_row] : before;
    const std::string_view name = name_of(gap.field);
    const bool is_joined = after.time_s > before.time_s && !si_unit_of(name).empty() && !name.starts_with("desired");
    for (std::size_t i = gap.first_row; i < gap.end_row; ++i) {
        const double share = is_joined ? (rows[i].time_s - before.time_s) / (after.time_s - before.time_s) : 0;
        rows[i].*gap.field = std::lerp(before.*gap.field, after.*gap.field, share);
    }
}

}  // namespace

std::vector<FileColumn> columns_headed(std::span<const std::string_view> headings) {
    std::vector<Match> matches;
    matches.reserve(headings.size());
    for (const std::string_view heading : headings) matches.push_back(match_of(Heading(heading)));
    std::vector<FileColumn> columns;
    columns.reserve(matches.size());
    for (const Match& match : matches) {
        const bool gives_way = !match.has_our_name && std::ranges::any_of(matches, [&](const Match& other) {
            return other.column.field == match.column.field && (other.has_our_name || &other < &match);
        });
        columns.push_back(gives_way ? FileColumn{} : match.column);
    }
    return columns;
}

bool take_unit(FileColumn& column, std::string_view unit) {
    const std::optional<double> factor = factor_to(si_unit_of(name_of(column.field)), unit);
    column.factor = factor.value_or(column.factor);
    return factor || unit.empty() || unit == "-" || si_unit_of(name_of(column.field)).empty();
}

std::vector<TelemetryGap> bridge_gaps(std::vector<TelemetryRow>& rows, std::span<const FileColumn> columns,
                                      std::vector<TelemetryField>& missing) {
    std::vector<TelemetryGap> gaps;
    for (const FileColumn& column : columns) {
        for (std::size_t row = 0; column.field != nullptr && row < rows.size(); ++row) {
            TelemetryGap gap{column.field, row, row};
            while (gap.end_row < rows.size() && std::isnan(rows[gap.end_row].*column.field)) ++gap.end_row;
            if (gap.end_row - gap.first_row == rows.size()) {
                for (TelemetryRow& each : rows) each.*column.field = 0;
                missing.push_back(column.field);
            } else if (gap.end_row > gap.first_row) {
                bridge(rows, gaps.emplace_back(gap));
            }
            row = gap.end_row;
        }
    }
    return gaps;
}

}  // namespace lander
