// The rows of runs.csv.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lander/io/campaign.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/telemetry.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/trouble.hpp"

namespace lander {
namespace {

constexpr std::string_view kResultColumns =
    "outcome,reasons,time_s,x_m,vx_mps,vy_mps,tilt_deg,pad,multiplier,fuel_used_kg,fuel_fraction,score,miss_m,";

/// The cells from time_s to miss_m.
std::array<std::optional<double>, 11> figures_of(const RunResult& result) {
    if (!result.is_valid) return {};
    const Summary& summary = result.summary;
    return {summary.time_s,        summary.x_m,   summary.vx_mps,     summary.vy_mps,
            summary.tilt_deg,      summary.pad,   summary.multiplier, summary.fuel_used_kg,
            summary.fuel_fraction, summary.score, result.miss_m};
}

/// A spreadsheet would run text that starts as a formula does, unless an apostrophe comes first.
std::string text_cell(std::string_view text) {
    if (text.empty()) return {};
    std::string cell = std::string_view("=+-@' ").find(text[0]) == std::string_view::npos ? "\"" : "\"'";
    for (const char letter : printable(text)) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

std::string text_in_cell(std::string_view cell) {
    std::string text;
    for (std::size_t at = cell.starts_with("\"'") ? 2 : 1; at + 1 < cell.size(); at += cell[at] == '"' ? 2U : 1U) {
        text += cell[at];
    }
    return text;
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
    const auto* outcome = std::ranges::find(kOutcomeNames, cells.next());
    result.is_valid = outcome != kOutcomeNames.end();
    if (result.is_valid) result.summary.outcome = static_cast<Outcome>(outcome - kOutcomeNames.begin());
    for (const std::string_view name : split(cells.next(), ' ')) {
        for (int code = 0; code <= static_cast<int>(kLastCrashReason); ++code) {
            const auto reason = static_cast<CrashReason>(code);
            if (name_of(reason) == name) result.summary.reasons.push_back(reason);
        }
    }
}

/// A row or the header, as release 0.1 wrote it: without the last column.
std::string_view without_code(std::string_view line) {
    return line.substr(0, line.rfind(','));
}

/// The line has no trouble code, which is told from the words.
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
    summary.has_missed_goal = misses_goal(campaign.scenario, summary.outcome);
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
           "pilot_trouble,trouble_code\n";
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
    return fmt::format("{}{},{}\n", row, text_cell(summary.pilot_trouble), result.trouble_code());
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
        const RunResult result = parse_row(has_codes ? without_code(line) : line, campaign);
        const std::string expected = is_header ? runs_header(campaign) : runs_row(campaign, result);
        const bool belongs = is_header || (result.run < campaign.runs && campaign.shard.holds(result.run));
        const bool has_its_reasons = result.summary.reasons.empty() != (result.summary.outcome == Outcome::Crashed);
        if (!belongs || !has_its_reasons || (has_codes ? trimmed(expected) : without_code(expected)) != line) {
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
