#include "lander/io/table_row.hpp"

#include <algorithm>
#include <array>

#include "lander/io/text.hpp"

namespace lander {

void split_cells(std::string_view line, char separator, std::vector<std::string_view>& cells) {
    cells.clear();
    bool in_quotes = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= line.size(); ++at) {
        if (at < line.size() && line[at] == '"') in_quotes = !in_quotes;
        if (at < line.size() && (line[at] != separator || in_quotes)) continue;
        std::string_view cell = line.substr(start, at - start);
        if (!cell.empty() && (cell.front() <= '"' || cell.back() <= '"')) {
            cell = trimmed(cell);
            if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
                cell = trimmed(cell.substr(1, cell.size() - 2));
            }
        }
        cells.push_back(cell);
        start = at + 1;
    }
}

bool has_error_cell(std::string_view line) {
    line.remove_prefix(std::min(line.find('#'), line.size()));
    const std::array errors{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"};
    return std::any_of(errors.begin(), errors.end(), [&](const char* error) { return line.starts_with(error); });
}

}  // namespace lander
