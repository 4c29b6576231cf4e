// The rows of runs.csv.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/base/csv_text.hpp"
#include "lander/io/campaign.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/telemetry.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/trouble.hpp"

namespace lander {
namespace {

constexpr std::string_view kResultColumns =
    "outcome,reasons,time_s,x_m,vx_mps,vy_mps,tilt_deg,pad,multiplier,fuel_used_kg,fuel_fraction,score,miss_m,";

constexpr std::size_t kAttitudeCells = 3 * kAttitudeAxes.size() + 1;

/// The cells from time_s to miss_m.
std::array<std::optional<double>, 11> figures_of(const RunResult& result) {
    if (!result.is_valid) return {};
    const Summary& summary = result.summary;
    return {summary.time_s,        summary.x_m,   summary.vx_mps,     summary.vy_mps,
            summary.tilt_deg,      summary.pad,   summary.multiplier, summary.fuel_used_kg,
            summary.fuel_fraction, summary.score, result.miss_m};
}

/// Takes a row's cells from the left. It makes something of anything: the caller writes the row again to check it.
class RowCells {
public:
    explicit RowCells(std::string_view line) : rest_(line) {}

    std::string_view next() {
        const std::string_view cell = rest_.substr(0, rest_.find(','));
        rest_.remove_prefix(std::min(cell.size() + 1, rest_.size()));
        return cell;
    }
    std::optional<double> number(double most = 1e300) {
        const std::optional<double> value = parse_number(next());
        return value && std::abs(*value) <= most ? value : std::nullopt;
    }
    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

void read_outcome(RowCells& cells, RunResult& result) {
    const auto outcome = std::ranges::find(kOutcomeNames, cells.next());
    result.is_valid = outcome != kOutcomeNames.end();
    if (result.is_valid) result.summary.outcome = static_cast<Outcome>(outcome - kOutcomeNames.begin());
    for (const std::string_view name : split(cells.next(), ' ')) {
        for (int code = 0; code <= static_cast<int>(kLastCrashReason); ++code) {
            const auto reason = static_cast<CrashReason>(code);
            if (name_of(reason) == name) result.summary.reasons.push_back(reason);
        }
    }
}

/// Of a row or the header.
std::string_view without_last(std::size_t cells, std::string_view line) {
    for (; cells > 0; --cells) line = line.substr(0, line.rfind(','));
    return line;
}

/// Each starts with a comma.
std::string attitude_headings() {
    std::string headings;
    for (const std::string_view axis : kAttitudeAxes)
        headings += fmt::format(",{0}_rise_s,{0}_overshoot,{0}_settling_s", axis);
    return headings + ",tracking_deg";
}

std::string attitude_cells(const AttitudeFigures* attitude) {
    std::string cells;
    if (attitude == nullptr) return cells.append(kAttitudeCells, ',');
    const auto add = [&](const std::optional<double>& figure) {
        cells += ',';
        if (figure) append_number(cells, *figure);
    };
    for (const std::optional<StepMetrics>& step : attitude->first_steps) {
        add(step ? step->rise_s : std::nullopt);
        add(step ? std::optional(step->overshoot) : std::nullopt);
        add(step ? step->settling_s : std::nullopt);
    }
    add(attitude->tracking_deg);
    return cells;
}

std::shared_ptr<const AttitudeFigures> parse_attitude(std::string_view line) {
    RowCells cells(line.substr(without_last(kAttitudeCells, line).size()));
    cells.next();
    AttitudeFigures attitude;
    for (std::optional<StepMetrics>& step : attitude.first_steps) {
        const std::array figures{cells.number(), cells.number(), cells.number()};
        if (const std::optional<double>& overshoot = figures[1]) step = {figures[0], *overshoot, figures[2]};
    }
    const std::optional<double> tracking_deg = cells.number();
    if (!tracking_deg) return nullptr;
    attitude.tracking_deg = *tracking_deg;
    return std::make_shared<const AttitudeFigures>(attitude);
}

/// The line ends with the stated cause. Its code is told from the words.
RunResult parse_row(std::string_view line, const Campaign& campaign) {
    RowCells cells(line);
    RunResult result;
    result.run = static_cast<std::int64_t>(std::abs(cells.number(kMostRuns).value_or(0)));
    const auto pilot = std::ranges::find(campaign.pilots, cells.next(), &CampaignPilot::name);
    result.pilot = static_cast<std::size_t>(pilot - campaign.pilots.begin()) % campaign.pilots.size();
    for (std::size_t input = 0; input <= campaign.dispersions.spreads.size(); ++input) cells.next();
    read_outcome(cells, result);
    Summary& summary = result.summary;
    for (double* place : {&summary.time_s, &summary.x_m, &summary.vx_mps, &summary.vy_mps, &summary.tilt_deg}) {
        *place = cells.number().value_or(0);
    }
    if (const std::optional<double> pad = cells.number(1e9)) summary.pad = static_cast<int>(*pad);
    summary.multiplier = static_cast<int>(cells.number(1e9).value_or(0));
    for (double* place : {&summary.fuel_used_kg, &summary.fuel_fraction}) *place = cells.number().value_or(0);
    summary.score = static_cast<std::int64_t>(cells.number(1e15).value_or(0));
    result.miss_m = cells.number();
    if (campaign.scenario.target.y_m) summary.target_speed_mps = cells.number();
    compare_with_goal(campaign.scenario, summary);
    summary.pilot_trouble = text_in_cell(cells.rest());
    return result;
}

}  // namespace

std::string RunResult::reason_names() const {
    std::string names;
    for (const CrashReason reason : summary.reasons) names.append(names.empty() ? "" : " ").append(name_of(reason));
    return names;
}

std::string_view RunResult::trouble_code() const {
    return is_valid ? lander::trouble_code(summary) : "";
}

void sort_by_run(RunResults& results) {
    std::ranges::sort(results, {}, &RunResult::order);
}

std::string runs_header(const Campaign& campaign) {
    std::string header = "run,pilot,seed,";
    for (const Spread& spread : campaign.dispersions.spreads) header += spread.key + ',';
    return header.append(kResultColumns) + (campaign.scenario.target.y_m ? "target_speed_mps," : "") +
           "pilot_trouble,trouble_code" + (campaign.dispersions.has_sweep() ? attitude_headings() : "") + "\n";
}

bool is_first_runs_header(std::string_view line) {
    return line.ends_with(",pilot_trouble");
}

std::string runs_row(const Campaign& campaign, const RunResult& result) {
    const Dispersions& dispersions = campaign.dispersions;
    std::string row =
        fmt::format("{},{},{},", result.run, campaign.pilots[result.pilot].name, dispersions.seed_of(result.run));
    for (const Spread& spread : dispersions.spreads) {
        append_number(row, dispersions.draw(spread, result.run));
        row += ',';
    }
    row += fmt::format("{},{},", result.outcome_name(), result.reason_names());
    const Summary& summary = result.summary;
    for (const std::optional<double>& figure : figures_of(result)) {
        if (figure) append_number(row, *figure);
        row += ',';
    }
    if (summary.target_speed_mps) append_number(row, *summary.target_speed_mps);
    if (campaign.scenario.target.y_m) row += ',';
    return fmt::format("{}{},{}{}\n", row, text_cell(summary.pilot_trouble), result.trouble_code(),
                       dispersions.has_sweep() ? attitude_cells(result.attitude.get()) : "");
}

bool end_alike(const RunResult& one, const RunResult& other) {
    // Over a long flight, a change in the last bit grows to a few millionths of a metre.
    constexpr double kRounding = 1e-5;
    const auto agree = [](const std::optional<double>& a, const std::optional<double>& b) {
        return a && b ? std::abs(*a - *b) <= kRounding * std::max(1.0, std::abs(*a)) : a == b;
    };
    return one.outcome_name() == other.outcome_name() && one.reason_names() == other.reason_names() &&
           text_cell(one.summary.pilot_trouble) == text_cell(other.summary.pilot_trouble) &&
           std::ranges::equal(figures_of(one), figures_of(other), agree) &&
           agree(one.summary.target_speed_mps, other.summary.target_speed_mps);
}

RunResults read_runs(const Path& path, const Campaign& campaign) {
    RunResults results;
    std::size_t line_number = 0;
    bool has_codes = true;
    for_each_line(path, [&](std::string_view line, bool is_whole) {
        const bool is_header = ++line_number == 1;
        if (!is_header && (!is_whole || line.empty())) return;
        if (is_header) has_codes = !is_first_runs_header(line);
        const bool has_attitude = campaign.dispersions.has_sweep();
        RunResult result =
            parse_row(without_last((has_codes ? 1 : 0) + (has_attitude ? kAttitudeCells : 0), line), campaign);
        if (has_attitude) result.attitude = parse_attitude(line);
        const std::string expected = is_header ? runs_header(campaign) : runs_row(campaign, result);
        const bool belongs = is_header || (result.run < campaign.runs && campaign.shard.holds(result.run));
        const bool has_its_reasons = result.summary.reasons.empty() != (result.summary.outcome == Outcome::Crashed);
        if (!belongs || !has_its_reasons || (has_codes ? trimmed(expected) : without_last(1, expected)) != line) {
            throw InputError(fmt::format("{}:{}", path.string(), line_number),
                             "not as this campaign wrote it; if it was edited or saved again, restore or delete it");
        }
        if (!is_header) results.push_back(result);
    });
    sort_by_run(results);
    if (const auto twin = std::ranges::adjacent_find(results, {}, &RunResult::order); twin != results.end()) {
        throw InputError(path.string(), fmt::format("run {} is there twice", twin->run));
    }
    return results;
}

}  // namespace lander
