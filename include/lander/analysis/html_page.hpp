// What the reports' pages are built from. All text is escaped on its way in.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "lander/analysis/report_tables.hpp"

namespace lander {

class HtmlPage {
public:
    /// Starts with the style sheet, and the title as its heading.
    explicit HtmlPage(const std::string& title);

    /// `style` is a class of assets/report_head.html.
    void element(std::string_view tag, const std::string& text, std::string_view style = {});
    /// Leaves out a table that has only its heading.
    void table(const TextTable& table, std::string_view style = {});
    struct CellLook {
        std::string attributes{};  ///< Not escaped. Each starts with a space.
        Path link{};               ///< From the page's folder.
    };
    using CellLooks = std::function<CellLook(std::size_t row, std::size_t column)>;
    void styled_table(const TextTable& table, std::string_view style, const CellLooks& look_of);
    /// Adds files of assets/report/ as one script, which finds `json` in the element "data". Until then, the page
    /// allows no script at all.
    void script(std::span<const std::string_view> files, std::string_view json);
    /// Not escaped, so never for a user's text.
    void markup(std::string_view html) { html_ += html; }

    std::size_t size() const { return html_.size(); }
    std::string finished() const { return html_ + "</body>\n</html>\n"; }

private:
    std::string html_;
};

}  // namespace lander
