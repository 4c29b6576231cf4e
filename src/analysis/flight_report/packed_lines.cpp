#include "analysis/flight_report/packed_lines.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace lander {
namespace {

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr int kSignificantDigits = 7;  // of a line's largest value
constexpr int kLeastValueDecimals = 4;
constexpr int kLeastTimeDecimals = 6;
constexpr int kMostDigits = 14;  // so that second differences, with their sign, are exact in a script's doubles
constexpr std::size_t kMostUnthinnedRows = 600'000;  // a browser redraws no more than this briskly
constexpr double kFewestBuckets = 100;

void append_packed(std::string& text, std::uint64_t number) {
    constexpr std::uint64_t kMore = 32;
    for (; number >= kMore; number /= kMore) text += kDigits[kMore + number % kMore];
    text += kDigits[static_cast<std::size_t>(number)];
}

struct PackedColumn {
    int decimals = 0;
    std::string text;

    bool operator<(const PackedColumn& other) const {
        return std::tie(decimals, text) < std::tie(other.decimals, other.text);
    }
    Json json() const { return {{"decimals", decimals}, {"text", text}}; }
};

PackedColumn packed_column(const std::vector<Line>& pieces, int axis, int least_decimals) {
    constexpr double kTiniest = 1e-90;  // a script can print 100 decimals
    double largest = 0;
    for (const Line& piece : pieces) {
        for (const glm::dvec2& point : piece) largest = std::max(largest, std::abs(point[axis]));
    }
    const int digits = largest < kTiniest ? kSignificantDigits : 1 + static_cast<int>(std::floor(std::log10(largest)));
    const int decimals = std::min(std::max(kSignificantDigits - digits, least_decimals), kMostDigits - digits);
    const double scale = std::pow(10, decimals);
    std::vector<std::int64_t> numbers;
    for (const Line& piece : pieces) {
        for (const glm::dvec2& point : piece)
            numbers.push_back(static_cast<std::int64_t>(point[axis] * scale + std::copysign(0.5, point[axis])));
    }
    return {decimals, packed_numbers(numbers)};
}

struct PackedLine {
    PackedColumn times;
    PackedColumn values;
    std::string piece_ends;
    bool is_thinned = false;

    std::size_t bytes() const { return times.text.size() + values.text.size() + piece_ends.size(); }
};

PackedLine packed_line(const Signal& signal, const Detail& detail) {
    const std::vector<Line> pieces = lines_of(signal, detail);
    std::vector<std::int64_t> ends{0};
    for (const Line& piece : pieces) {
        if (!piece.empty()) ends.push_back(ends.back() + std::ssize(piece));
    }
    return {packed_column(pieces, 0, kLeastTimeDecimals), packed_column(pieces, 1, kLeastValueDecimals),
            packed_numbers(ends), detail.buckets != Detail::kEveryRow};
}

/// For a signal that is to be read several times.
Signal remembered(Signal signal) {
    std::vector<double> values(signal.base->rows.size());
    for (std::size_t row = 0; row < values.size(); ++row) values[row] = signal.value(row);
    signal.value = [values = std::move(values)](std::size_t row) { return values[row]; };
    return signal;
}

/// What a bucket costs is found by trying, so a first try that leaves much room is followed by a second.
PackedLine line_within(std::size_t most_bytes, const std::function<PackedLine(int buckets)>& thinned_to) {
    constexpr double kGuessedBucket_bytes = 50;
    constexpr double kAim = 0.93;
    constexpr double kMostBuckets = kMostUnthinnedRows / 6.0;
    double buckets = static_cast<double>(most_bytes) / kGuessedBucket_bytes;
    for (bool is_first = true;; is_first = false) {
        buckets = std::clamp(buckets, kFewestBuckets, kMostBuckets);
        PackedLine line = thinned_to(static_cast<int>(buckets));
        const double room = static_cast<double>(most_bytes) / static_cast<double>(line.bytes());
        if (room >= 1 ? !is_first || room < 1.25 : buckets == kFewestBuckets) return line;
        buckets *= kAim * room;
    }
}

/// The most that any one may take, if those that take less keep all of theirs.
std::size_t fair_share(std::vector<std::size_t> sizes, std::size_t budget) {
    std::ranges::sort(sizes);
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        if (sizes[i] > budget / (sizes.size() - i)) return budget / (sizes.size() - i);
        budget -= sizes[i];
    }
    return std::numeric_limits<std::size_t>::max();
}

}  // namespace

std::string packed_numbers(std::span<const std::int64_t> numbers) {
    const auto bend_at = [&](std::size_t i) {
        return numbers[i] - (i > 0 ? 2 * numbers[i - 1] : 0) + (i > 1 ? numbers[i - 2] : 0);
    };
    std::string text;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::int64_t bend = bend_at(i);
        append_packed(text, static_cast<std::uint64_t>(bend < 0 ? -2 * bend - 1 : 2 * bend));
        if (bend != 0) continue;
        const std::size_t first = i;
        while (i + 1 < numbers.size() && bend_at(i + 1) == 0) ++i;
        append_packed(text, i - first);
    }
    return text;
}

std::size_t PackedLines::add(const Signal& signal) {
    const auto known = std::ranges::find_if(
        signals_, [&](const Signal& other) { return other.base == signal.base && other.key == signal.key; });
    if (known != signals_.end()) return static_cast<std::size_t>(known - signals_.begin());
    signals_.push_back(signal);
    return signals_.size() - 1;
}

void PackedLines::keep_near(const TimeBase& base, std::vector<std::size_t> rows) {
    notable_rows_[&base] = std::move(rows);
}

/// The unthinned rows take up to a third of the room: most at the end, some at the start, and the rest at the events.
Detail PackedLines::detail_of(const TimeBase& base, int buckets) const {
    const auto room = static_cast<std::size_t>(buckets);
    const auto before = [](std::size_t row, std::size_t count) { return row - std::min(row, count); };
    Detail detail{buckets, {}, {{0, room / 3}, {before(base.rows.size(), room), base.rows.size()}}};
    if (const auto notable = notable_rows_.find(&base); notable != notable_rows_.end()) {
        for (const std::size_t row : notable->second) {
            const std::size_t reach = room / 3 / notable->second.size();
            detail.unthinned.push_back({before(row, reach), row + reach + 1});
        }
    }
    std::ranges::sort(detail.unthinned, {}, &RowRange::first);
    return detail;
}

Json PackedLines::pack(std::size_t budget_bytes) const {
    // Each line is charged for its times, though those that are the same are written once.
    std::vector<std::optional<PackedLine>> whole(signals_.size());
    std::vector<std::size_t> sizes(signals_.size(), budget_bytes + 1);
    for (std::size_t i = 0; i < signals_.size(); ++i) {
        if (signals_[i].base->rows.size() > kMostUnthinnedRows) continue;
        PackedLine line = packed_line(signals_[i], {});
        sizes[i] = line.bytes();
        // A larger one is likely to be thinned, and to hold them all would take much memory.
        if (sizes[i] <= 4 * budget_bytes / signals_.size()) whole[i] = std::move(line);
    }

    const std::size_t share = fair_share(sizes, budget_bytes);
    Json json{{"clocks", Json::array()}, {"lines", Json::array()}};
    std::map<PackedColumn, std::size_t> clocks;
    for (std::size_t i = 0; i < signals_.size(); ++i) {
        const Signal& signal = signals_[i];
        std::optional<PackedLine>& line = whole[i];
        if (sizes[i] > share) {
            const Signal quick = remembered(signal);
            line =
                line_within(share, [&](int buckets) { return packed_line(quick, detail_of(*signal.base, buckets)); });
        }
        if (!line) line = packed_line(signal, {});
        const auto [clock, is_new] = clocks.emplace(line->times, clocks.size());
        if (is_new) json["clocks"].push_back(line->times.json());
        json["lines"].push_back({{"clock", clock->second},
                                 {"values", line->values.json()},
                                 {"ends", line->piece_ends},
                                 {"thinned", line->is_thinned}});
    }
    return json;
}

}  // namespace lander
