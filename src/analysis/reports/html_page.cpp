#include "lander/analysis/html_page.hpp"

#include <fmt/core.h>

#include "lander/analysis/svg.hpp"

namespace lander {
namespace {

std::string class_attribute(std::string_view style) {
    return style.empty() ? "" : fmt::format(R"( class="{}")", style);
}

}  // namespace

HtmlPage::HtmlPage(const std::string& title) : html_(read_text_file(data_folder() / "assets" / "report_head.html", 1)) {
    const std::size_t start = html_.find("<title>");
    html_.replace(start, html_.find("</title>") - start, "<title>" + escaped(title));
    element("h1", title);
}

void HtmlPage::element(std::string_view tag, const std::string& text, std::string_view style) {
    html_ += fmt::format("<{0}{1}>{2}</{0}>\n", tag, class_attribute(style), escaped(text));
}

void HtmlPage::table(const TextTable& table, std::string_view style) {
    if (table.size() < 2) return;
    html_ += fmt::format("<table{}>\n", class_attribute(style));
    for (const std::vector<std::string>& row : table) {
        html_ += "<tr>";
        for (const std::string& cell : row) {
            html_ += fmt::format("<{0}>{1}</{0}>", &row == table.data() ? "th" : "td", escaped(cell));
        }
        html_ += "</tr>\n";
    }
    html_ += "</table>\n";
}

}  // namespace lander
