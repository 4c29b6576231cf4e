// Which key is which on the user's keyboard. A platform reports keys by their places, with the codes of a US keyboard.
// A key's name is what is printed on it, so the key named M is at another place on a French keyboard.
#pragma once

#include <array>
#include <string>

#include "app/input/codes.hpp"

namespace lander {

class KeyLayout {
public:
    /// By place: what the key types with no modifier, or 0 if that is not known.
    using Characters = std::array<char32_t, kKeyWorld2 + 1>;

    /// A US keyboard.
    KeyLayout() : KeyLayout(Characters{}) {}
    explicit KeyLayout(const Characters& characters);

    // Both take and give key codes, and each undoes the other, so no key has two names. A key that is printed with
    // nothing of a US keyboard's keeps the name of its place, or takes one that has been left over.
    std::size_t name_at(std::size_t place) const;
    std::size_t place_of(std::size_t name) const;

    /// What is printed on the key at a place, for the screen.
    std::string label_at(std::size_t place) const;

private:
    Characters characters_;
    std::array<std::size_t, kKeyWorld2 + 1> names_{};
};

}  // namespace lander
