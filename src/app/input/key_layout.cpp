#include "app/input/key_layout.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <string_view>

#include "app/input/input_source.hpp"

namespace lander {
namespace {

/// Every layout prints the digits there, though the French one types them only with Shift.
bool is_digit_place(std::size_t place) {
    return place >= kKey0 && place < kKey0 + 10;
}

/// The code of the US key that types a character. A US key's code is its capital's.
std::optional<std::size_t> us_key_for(char32_t character) {
    constexpr std::u32string_view kSigns = U"',-./;=[\\]`";
    if (character >= U'a' && character <= U'z') return kKeyA + (character - U'a');
    if (character == U'+') return kKeyEqual;  // so that the key that zooms in has no other action's name
    return kSigns.find(character) != std::u32string_view::npos ? std::optional<std::size_t>(character) : std::nullopt;
}

/// In UTF-8, for a character of Latin-1.
std::string capital_of(char32_t character) {
    const bool is_small_letter = character >= U'à' && character <= U'þ' && character != U'÷';
    const char32_t capital = is_small_letter ? character - (U'à' - U'À') : character;
    if (capital < 0x80) return {static_cast<char>(capital)};
    return {static_cast<char>(0xc0U | capital >> 6U), static_cast<char>(0x80U | (capital & 0x3fU))};
}

}  // namespace

KeyLayout::KeyLayout(const Characters& characters) : characters_(characters) {
    std::iota(names_.begin(), names_.end(), 0);
    for (std::size_t place = 0; place < names_.size(); ++place) {
        const std::optional<std::size_t> name = us_key_for(characters_[place]);
        if (name && !is_digit_place(place)) std::swap(names_[place], names_[place_of(*name)]);
    }
}

std::size_t KeyLayout::name_at(std::size_t place) const {
    return place < names_.size() ? names_[place] : place;
}

std::size_t KeyLayout::place_of(std::size_t name) const {
    return name < names_.size() ? static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin()) : name;
}

std::string KeyLayout::label_at(std::size_t place) const {
    const char32_t character = place < characters_.size() && !is_digit_place(place) ? characters_[place] : 0;
    // The window draws only Latin-1. Keyboards in other scripts have the US letters printed on them too.
    if (character <= U' ' || character > U'ÿ') return name_of({Source::Kind::Key, name_at(place)});
    const std::optional<std::size_t> us_key = us_key_for(character);
    return us_key && character != U'+' ? name_of({Source::Kind::Key, *us_key}) : capital_of(character);
}

}  // namespace lander
