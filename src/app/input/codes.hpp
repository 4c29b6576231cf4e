// The numbers of the keys, buttons and axes that the game names. They are GLFW's, as the desktop's window.cpp checks;
// any other platform translates its own to these.
#pragma once

#include <cstddef>

namespace lander {

inline constexpr std::size_t kKeySpace = 32;
inline constexpr std::size_t kKeyApostrophe = 39;
inline constexpr std::size_t kKeyComma = 44;
inline constexpr std::size_t kKeyMinus = 45;
inline constexpr std::size_t kKey0 = 48;
inline constexpr std::size_t kKeySemicolon = 59;
inline constexpr std::size_t kKeyEqual = 61;
inline constexpr std::size_t kKeyA = 65;
inline constexpr std::size_t kKeyLeftBracket = 91;
inline constexpr std::size_t kKeyRightBracket = 93;
inline constexpr std::size_t kKeyGraveAccent = 96;
inline constexpr std::size_t kKeyWorld1 = 161;
inline constexpr std::size_t kKeyWorld2 = 162;
inline constexpr std::size_t kKeyEscape = 256;
inline constexpr std::size_t kKeyEnter = 257;
inline constexpr std::size_t kKeyTab = 258;
inline constexpr std::size_t kKeyBackspace = 259;
inline constexpr std::size_t kKeyRight = 262;
inline constexpr std::size_t kKeyLeft = 263;
inline constexpr std::size_t kKeyDown = 264;
inline constexpr std::size_t kKeyUp = 265;
inline constexpr std::size_t kKeyCapsLock = 280;
inline constexpr std::size_t kKeyF1 = 290;
inline constexpr std::size_t kKeypad0 = 320;
inline constexpr std::size_t kKeypadDecimal = 330;
inline constexpr std::size_t kKeypadSubtract = 333;
inline constexpr std::size_t kKeypadAdd = 334;
inline constexpr std::size_t kKeypadEnter = 335;
inline constexpr std::size_t kKeyLeftShift = 340;
inline constexpr std::size_t kKeyLeftAlt = 342;

inline constexpr std::size_t kMouseButtonLeft = 0;
inline constexpr std::size_t kMouseButtonRight = 1;

inline constexpr std::size_t kPadButtonA = 0;
inline constexpr std::size_t kPadButtonB = 1;
inline constexpr std::size_t kPadButtonDpadUp = 11;
inline constexpr std::size_t kPadButtonDpadRight = 12;
inline constexpr std::size_t kPadButtonDpadDown = 13;
inline constexpr std::size_t kPadButtonDpadLeft = 14;

inline constexpr std::size_t kPadAxisLeftX = 0;
inline constexpr std::size_t kPadAxisLeftY = 1;
inline constexpr std::size_t kPadAxisLeftTrigger = 4;
inline constexpr std::size_t kPadAxisRightTrigger = 5;

}  // namespace lander
