// What the reports' pages are built from. All text is escaped on its way in.
#pragma once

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
    /// Not escaped, so never for a user's text.
    void markup(std::string_view html) { html_ += html; }

    std::string finished() const { return html_ + "</body>\n</html>\n"; }

private:
    std::string html_;
};

}  // namespace lander
