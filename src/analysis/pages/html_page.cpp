#include "lander/analysis/html_page.hpp"

#include <fmt/core.h>

#include <cctype>

#include "lander/analysis/svg.hpp"

namespace lander {
namespace {

std::string class_attribute(std::string_view style) {
    return style.empty() ? "" : fmt::format(R"( class="{}")", style);
}

std::string address_of(const Path& path) {
    std::string address;
    for (const char letter : path.generic_string()) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_plain =
            byte < 0x80 && (std::isalnum(byte) != 0 || std::string_view("/.-_").find(letter) != std::string_view::npos);
        address += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return address;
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
    styled_table(table, style, [](std::size_t, std::size_t) { return CellLook(); });
}

void HtmlPage::styled_table(const TextTable& table, std::string_view style, const CellLooks& look_of) {
    if (table.size() < 2) return;
    html_ += fmt::format("<table{}>\n", class_attribute(style));
    for (std::size_t row = 0; row < table.size(); ++row) {
        html_ += row == 0 ? "<thead><tr>" : "<tr>";
        for (std::size_t column = 0; column < table[row].size(); ++column) {
            const CellLook look = look_of(row, column);
            std::string text = escaped(table[row][column]);
            if (!look.link.empty()) text = fmt::format(R"(<a href="{}">{}</a>)", address_of(look.link), text);
            html_ += fmt::format("<{0}{1}>{2}</{0}>", row == 0 ? "th" : "td", look.attributes, text);
        }
        html_ += row == 0 ? "</tr></thead>\n" : "</tr>\n";
    }
    html_ += "</table>\n";
}

void HtmlPage::script(std::span<const std::string_view> files, std::string_view json) {
    html_.insert(html_.find("style-src"), "script-src 'unsafe-inline'; ");
    html_ += R"(<script type="application/json" id="data">)";
    // JSON has a < only inside a string, where this means the same, and cannot end the element.
    for (const char letter : json) letter == '<' ? html_ += "\\u003c" : html_ += letter;
    html_ += "</script>\n<script type=\"module\">\n";
    for (const std::string_view file : files) html_ += read_text_file(data_folder() / "assets" / "report" / file, 1);
    html_ += "</script>\n";
}

}  // namespace lander
