#include "height_maps/formats/pds_label.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

// Far past any real label's. They bound the memory that a damaged one can take.
constexpr std::size_t kDeepestPdsObject = 64;
constexpr std::size_t kLongestPdsName = 200;

class PdsLabelParser {
public:
    PdsLabelParser(std::string_view text, const std::string& source) : rest_(text), source_(source) {}

    PdsLabel parse() {
        PdsLabel label;
        std::vector<std::string> objects{""};
        while (skip_blanks()) {
            const std::string_view spelt = word();
            const std::string key = name_of(spelt);
            if (key == "end") break;
            const bool closes = key == "end_object" || key == "end_group";
            if (closes && objects.size() > 1) objects.pop_back();
            if (!skip_blanks() || rest_[0] != '=') {
                if (closes) continue;
                fail(quote(spelt) + " is not followed by =");
            }
            take(1);
            PdsValue found = value();
            if (key == "object" || key == "group") {
                if (objects.size() > kDeepestPdsObject) fail("objects are nested deeper than the limit of 64");
                objects.push_back(name_of(found.items[0]));
            } else if (!closes) {
                label.emplace(objects.back() + "." + key, std::move(found));
            }
        }
        return label;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(fmt::format("{}:{}", source_, line_), cause);
    }

    std::string name_of(std::string_view spelt) const {
        if (spelt.size() > kLongestPdsName) fail(quote(spelt) + " is too long for a name");
        return lower_case(spelt);
    }

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        line_ += static_cast<int>(std::count(taken.begin(), taken.end(), '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// What stands between an opening mark, which is next, and `closing`.
    std::string_view enclosed(std::string_view closing) {
        const std::size_t end = rest_.find(closing, closing.size());
        if (end == std::string_view::npos) fail(fmt::format("a closing {} is missing", closing));
        return take(end + closing.size()).substr(closing.size(), end - closing.size());
    }

    /// Skips comments too. False at the end of the text.
    bool skip_blanks() {
        while (true) {
            take(rest_.find_first_not_of(" \t\r\n\f;"));
            if (!rest_.starts_with("/*")) return !rest_.empty();
            enclosed("*/");
        }
    }

    std::string_view word() {
        constexpr std::string_view kEnds(" \t\r\n\f;=,(){}<\0", 14);
        std::size_t length = 0;
        while (length < rest_.size() && kEnds.find(rest_[length]) == std::string_view::npos &&
               !rest_.substr(length).starts_with("/*")) {
            ++length;
        }
        if (length == 0) fail("unexpected " + quote(rest_.substr(0, 1)));
        return take(length);
    }

    /// Lists within lists are flattened.
    PdsValue value() {
        PdsValue found{{}, {}, line_};
        int depth = 0;
        do {
            if (!skip_blanks()) fail("the label ends inside a value");
            const char next = rest_[0];
            if (next == '(' || next == '{' || (depth > 0 && (next == ')' || next == '}' || next == ','))) {
                depth += static_cast<int>(next == '(' || next == '{') - static_cast<int>(next == ')' || next == '}');
                take(1);
                continue;
            }
            found.items.emplace_back(next == '"' || next == '\'' ? enclosed(rest_.substr(0, 1)) : word());
            if (skip_blanks() && rest_[0] == '<') found.unit = enclosed(">");
        } while (depth > 0);
        if (found.items.empty()) found.items.emplace_back();
        return found;
    }

    std::string_view rest_;
    const std::string& source_;
    int line_ = 1;
};

}  // namespace

PdsLabel parse_pds_label(std::string_view text, const std::string& source) {
    return PdsLabelParser(text, source).parse();
}

}  // namespace lander
