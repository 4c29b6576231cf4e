// Bad input from the user, as opposed to a bug.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace lander {

class InputError : public std::runtime_error {
public:
    /// `where` is "file:line", a file, or an option.
    InputError(const std::string& where, const std::string& cause) : std::runtime_error(where + ": " + cause) {}
};

/// Told of a problem that does not stop the work.
using Warn = std::function<void(const std::string&)>;

}  // namespace lander
