// Figures as the reports' tables show them.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <optional>
#include <string>

#include "lander/analysis/report_tables.hpp"

namespace lander {

inline constexpr const char* kUnknownCell = "–";

inline constexpr std::size_t kMostListedRows = 40;  // about a printed page

inline void cut_short(TextTable& table, std::size_t most_rows) {
    if (table.size() <= most_rows + 1) return;
    const std::size_t extra = table.size() - most_rows - 1;
    table.resize(most_rows + 1);
    table.push_back({fmt::format("and {} more", extra)});
}

/// Never "-0.00".
inline std::string fixed_text(double value, int decimals) {
    return fmt::format("{:.{}f}", std::abs(value) < 0.5 * std::pow(10, -decimals) ? 0 : value, decimals);
}

inline std::string fixed_text(const std::optional<double>& value, int decimals, const char* otherwise = kUnknownCell) {
    return value ? fixed_text(*value, decimals) : otherwise;
}

/// To three digits or more, whatever its size.
inline std::string figure_text(double value) {
    const double size = std::abs(value);
    return fixed_text(value, size >= 1000 ? 0 : (size >= 10 ? 1 : 3));
}

}  // namespace lander
