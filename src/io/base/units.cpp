#include "io/base/units.hpp"

#include <algorithm>
#include <array>

#include "lander/io/text.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

struct Unit {
    std::string_view si;
    double factor;
    std::string_view names;  ///< With | between.
};

constexpr double kFoot_m = 0.3048;
constexpr double kPound_kg = 0.45359237;
constexpr double kPoundForce_n = 4.4482216152605;

constexpr std::array kUnits{
    Unit{"m", 1, "m|meter|metre"},
    Unit{"m", 1000, "km|kilometer|kilometre"},
    Unit{"m", 0.1, "dm|decimeter|decimetre"},
    Unit{"m", 0.01, "cm|centimeter|centimetre"},
    Unit{"m", 0.001, "mm|millimeter|millimetre"},
    Unit{"m", kFoot_m, "ft|foot|feet|international foot"},
    Unit{"m", 1200.0 / 3937, "us survey foot|us survey feet|ftus|us ft|foot us"},
    Unit{"m", kFoot_m / 12, "in|inch|inches"},
    Unit{"m", 3 * kFoot_m, "yd|yard"},
    Unit{"m", 5280 * kFoot_m, "mi|mile"},
    Unit{"m", 1852, "nmi|nm|nautical mile"},
    Unit{"s", 1, "s|sec|second"},
    Unit{"s", 1e-3, "ms|msec|millisecond"},
    Unit{"s", 1e-6, "us|µs|microsecond"},
    Unit{"s", 60, "min|minute"},
    Unit{"s", 3600, "h|hr|hour"},
    Unit{"mps", kFoot_m, "fps"},
    Unit{"mps", 1 / 3.6, "kph|kmh"},
    Unit{"mps", 5280 * kFoot_m / 3600, "mph"},
    Unit{"mps", 1852.0 / 3600, "kt|knot"},
    Unit{"kg", 1, "kg|kilogram"},
    Unit{"kg", 1e-3, "g|gram"},
    Unit{"kg", 1000, "t|tonne"},
    Unit{"kg", kPound_kg, "lb|lbm|pound"},
    Unit{"n", 1, "n|newton"},
    Unit{"n", 1000, "kn"},
    Unit{"n", kPoundForce_n, "lbf"},
    Unit{"nm", 1, "nm|n m|n·m|n*m"},
    Unit{"nm", 1000, "knm|kn m|kn·m"},
    Unit{"nm", kPoundForce_n* kFoot_m, "lbf ft|ft lbf|lbf·ft|ft·lbf"},
    Unit{"rad", 1, "rad|radian"},
    Unit{"rad", radians(1), "deg|degree|°"},
    Unit{"radps", radians(1), "dps"},
    Unit{"", 0.01, "%|percent"},
};

std::optional<double> simple_factor(std::string_view si, std::string_view name) {
    for (const Unit& unit : kUnits) {
        if (unit.si != si) continue;
        for (const std::string_view known : split(unit.names, '|')) {
            if (name == known || (known.size() > 1 && name == std::string(known) + 's')) return unit.factor;
        }
    }
    return std::nullopt;
}

/// Such as ft/s, km/h, ftps, or m/s².
std::optional<double> rate_factor(std::string_view si, std::string name) {
    const bool is_squared = si.ends_with('2');
    if (is_squared) {
        const std::array<std::string_view, 4> squares{"^2", "²", "/s", "2"};
        const auto square = std::ranges::find_if(squares, [&](std::string_view end) { return name.ends_with(end); });
        if (square == squares.end()) return std::nullopt;
        name.resize(name.size() - square->size());
        si.remove_suffix(1);
    }
    if (name.ends_with("ps")) name.replace(name.size() - 2, 1, "/");
    const std::vector<std::string_view> parts = split(name, '/');
    if (!si.ends_with("ps") || parts.size() != 2) return std::nullopt;
    const std::optional<double> amount = simple_factor(si.substr(0, si.size() - 2), trimmed(parts[0]));
    const std::optional<double> time_s = simple_factor("s", trimmed(parts[1]));
    if (!amount || !time_s) return std::nullopt;
    return *amount / (is_squared ? *time_s * *time_s : *time_s);
}

bool is_any_unit(const std::string& name) {
    return std::ranges::any_of(kUnits, [&](const Unit& unit) { return factor_to(unit.si, name).has_value(); });
}

}  // namespace

std::optional<double> factor_to(std::string_view si, std::string_view unit) {
    std::string name = lower_case(unit);
    std::ranges::replace_if(
        name, [](char letter) { return std::string_view("_-.()[]").find(letter) != std::string_view::npos; }, ' ');
    name = std::string(trimmed(name));
    if (const std::optional<double> factor = simple_factor(si, name)) return factor;
    return rate_factor(si, name);
}

Heading::Heading(std::string_view text) {
    const std::size_t bracket = std::min(text.find_first_of("(["), text.size());
    name = trimmed(text.substr(0, bracket));
    std::ranges::replace(name, ' ', '_');
    const std::size_t capital = name.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool is_run_together =
        name.find('_') == std::string::npos && capital != std::string::npos && capital > 0 && name[capital - 1] >= 'a';
    if (is_run_together && is_any_unit(name.substr(capital))) name.insert(capital, 1, '_');
    name = lower_case(name);
    text.remove_prefix(std::min(bracket + 1, text.size()));
    unit = lower_case(trimmed(text.substr(0, text.find_first_of(")]"))));
    // As in "in feet above sea level".
    if (unit.starts_with("in ")) unit.erase(0, 3);
    for (const char* datum : {" above", " msl", " amsl", " asl", " agl"})
        unit.resize(std::min(unit.find(datum), unit.size()));
}

}  // namespace lander
