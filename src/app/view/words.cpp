#include "app/view/words.hpp"

#include <fmt/core.h>

#include <array>
#include <cctype>

#include "lander/io/summary.hpp"
#include "lander/io/text.hpp"

namespace lander {

std::string capitals(std::string_view text) {
    std::string upper(text);
    for (char& letter : upper) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return upper;
}

std::string pad_words(const Terrain& terrain, int pad) {
    return fmt::format("{}x pad", terrain.pad(pad).multiplier);
}

std::string_view phase_words(Phase phase) {
    switch (phase) {
        case Phase::Manual: return "by hand";
        case Phase::Off: return "engine off";
        case Phase::Turn: return "turning";
        case Phase::Brake: return "braking";
        case Phase::Straighten: return "righting";
        case Phase::Fall: return "falling";
        case Phase::Vertical:
        case Phase::Hold: return "descending";
        case Phase::Hop: return "lining up";
        case Phase::Steady: return "steadying";
        case Phase::Flare: return "slowing";
        case Phase::Coast: return "coasting";
        case Phase::Burn: return "burning";
        case Phase::Approach: return "closing in";
        case Phase::External: return "your program";
    }
    return {};
}

std::string_view thruster_words(Thruster thruster) {
    constexpr std::array<std::string_view, 7> kWords{"none",       "roll right", "roll left", "pitch fwd",
                                                     "pitch back", "yaw left",   "yaw right"};
    return kWords[static_cast<std::size_t>(thruster)];
}

std::string jets_words(const glm::dvec2& translate) {
    std::vector<std::string> ways;
    if (translate.y != 0) ways.emplace_back(translate.y > 0 ? "UP" : "DOWN");
    if (translate.x != 0) ways.emplace_back(translate.x > 0 ? "RIGHT" : "LEFT");
    return "JETS: " + joined(ways, ", ");
}

std::string_view outcome_word(Outcome outcome) {
    constexpr std::array<std::string_view, kOutcomeNames.size()> kWords{"landed", "crashed", "out of time", "stopped",
                                                                        "failed", "docked",  "in orbit"};
    return kWords[static_cast<std::size_t>(outcome)];
}

std::string ending_words(const Summary& summary) {
    const bool names_pad = summary.outcome == Outcome::Landed && !summary.has_missed_goal && summary.pad;
    return names_pad ? fmt::format("Landed on a {}x pad", summary.multiplier) : headline(summary);
}

std::string trouble_words(const Terrain& terrain, std::string trouble) {
    constexpr std::string_view kPad = "pad ";
    for (std::size_t at = trouble.find(kPad); at != std::string::npos; at = trouble.find(kPad, at + 1)) {
        const std::size_t digits = at + kPad.size();
        const std::size_t end = std::min(trouble.find_first_not_of("0123456789", digits), trouble.size());
        const std::optional<double> pad = parse_number(trouble.substr(digits, end - digits));
        if (!pad || *pad >= static_cast<double>(terrain.pads().size())) continue;
        trouble.replace(at, end - at, "the " + pad_words(terrain, static_cast<int>(*pad)));
    }
    return trouble;
}

}  // namespace lander
