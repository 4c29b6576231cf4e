#include "lander/io/gamepad_mappings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kLargestMappings_MiB = 8;
constexpr std::size_t kGuidDigits = 32;
// GLFW drops what is longer, without a word.
constexpr std::size_t kLongestPadName_bytes = 127;
constexpr std::size_t kLongestMapping_bytes = 1023;

/// A button, a hat's direction, or an axis that may be halved or reversed: b3, h0.4, a2, -a1, a5~.
bool is_pad_element(std::string_view text) {
    if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
    if (text.ends_with('~')) text.remove_suffix(1);
    return text.size() > 1 && std::string_view("abh").find(text[0]) != std::string_view::npos &&
           text.find_first_not_of(text[0] == 'h' ? "0123456789." : "0123456789", 1) == std::string_view::npos;
}

/// SDL puts a checksum of the pad's name in digits 5 to 8, after the bus, where GLFW has zeros. In the old form for
/// Windows, which ends in "PIDVID", those digits are the product's number.
std::string guid_for_glfw(std::string_view guid) {
    std::string plain = lower_case(guid);
    if (plain.substr(2, 2) == "00" && !plain.ends_with("504944564944")) plain.replace(4, 4, "0000");
    return plain;
}

/// GLFW drops a whole mapping for a field such as +leftx, but passes over one that it does not know.
std::string line_for_glfw(std::string_view line) {
    const std::vector<std::string_view> fields = split(line, ',');
    std::string usable = guid_for_glfw(fields[0]) + ',' + std::string(fields[1]);
    for (std::string_view field : std::span(fields).subspan(2)) {
        usable += ',';
        if (field.starts_with('+') || field.starts_with('-')) {
            usable += field[0] == '+' ? kUpperHalfPrefix : kLowerHalfPrefix;
            field.remove_prefix(1);
        }
        usable += field;
    }
    return usable;
}

/// Empty if there is none.
std::string mapping_fault(std::string_view line) {
    constexpr std::array<std::string_view, 7> kNotes{"platform", "hint", "crc", "sdk>=", "sdk<=", "type", "face"};
    const std::vector<std::string_view> fields = split(line, ',');
    if (fields[0].size() != kGuidDigits ||
        fields[0].find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
        return "a mapping starts with 32 hexadecimal digits and a comma, not " + quote(fields[0]);
    }
    if (fields.size() < 3 || fields[2].empty()) return "the mapping has no buttons or axes";
    if (fields[1].size() > kLongestPadName_bytes) return "the gamepad's name is over 127 bytes long";
    if (line_for_glfw(line).size() > kLongestMapping_bytes) return "the mapping is over 1,023 bytes long";
    for (std::size_t i = 2; i < fields.size(); ++i) {
        const std::vector<std::string_view> sides = split(fields[i], ':');
        if (fields[i].empty() || std::find(kNotes.begin(), kNotes.end(), sides[0]) != kNotes.end()) continue;
        if (sides.size() != 2 || !(sides[1].empty() || is_pad_element(sides[1]))) {
            return quote(fields[i]) + " is not a control and its place, such as a:b0 or leftx:a0";
        }
    }
    return {};
}

}  // namespace

std::string usable_mappings(std::string_view text, const std::string& source, const Warn& warn) {
    std::string usable;
    std::string first_fault;
    int faults = 0;
    int number = 0;
    for (const std::string_view whole : split(text, '\n')) {
        ++number;
        const std::string_view line = trimmed(whole);
        // SDL's catch-all entries name no device, and GLFW has no use for them.
        if (line.empty() || line.starts_with('#') || line.starts_with("xinput,") || line.starts_with("default,") ||
            line.starts_with("hidapi,")) {
            continue;
        }
        if (const std::string fault = mapping_fault(line); fault.empty()) {
            usable.append(line_for_glfw(line)).push_back('\n');
        } else if (faults++ == 0) {
            first_fault = fmt::format("{}:{}: {}", source, number, fault);
        }
    }
    if (faults > 0 && warn) {
        warn(first_fault + (faults == 1 ? "; it is left out" : fmt::format("; {} lines are left out", faults)));
    }
    return usable;
}

std::string extra_gamepad_mappings(const UserFolders& folders, const Warn& warn) {
    std::string mappings;
    const Path path = folders.in_config("gamecontrollerdb.txt");
    try {
        if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
            mappings = usable_mappings(read_text_file(path, kLargestMappings_MiB), path.string(), warn);
        }
    } catch (const InputError& error) {
        if (warn) warn(error.what());
    }
    constexpr const char* kVariable = "SDL_GAMECONTROLLERCONFIG";
    if (const char* given = std::getenv(kVariable)) mappings += usable_mappings(given, kVariable, warn);
    return mappings;
}

}  // namespace lander
