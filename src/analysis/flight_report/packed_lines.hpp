// The rows behind a report's plots, as text that assets/report/lines.js unpacks. All of it fits a budget.
#pragma once

#include <map>

#include "analysis/flight_plots/time_plot.hpp"
#include "io/base/json.hpp"

namespace lander {

/// Whole numbers as their second differences, which are tiny for anything that moves smoothly. Each is written in
/// letters of five bits, least first, with a sixth bit for "more follows" and the sign in the lowest bit of all. A zero
/// is followed by how many more zeros there are.
std::string packed_numbers(std::span<const std::int64_t> numbers);

class PackedLines {
public:
    /// Its place in the result. The signal is read later, by `pack`.
    std::size_t add(const Signal& signal);
    /// If lines must be thinned, they keep every row near these.
    void keep_near(const TimeBase& base, std::vector<std::size_t> rows);

    /// The members "lines" and "clocks". The lines that take most room are thinned, as little as the budget allows.
    Json pack(std::size_t budget_bytes) const;

private:
    Detail detail_of(const TimeBase& base, int buckets) const;

    std::vector<Signal> signals_;
    std::map<const TimeBase*, std::vector<std::size_t>> notable_rows_;
};

}  // namespace lander
