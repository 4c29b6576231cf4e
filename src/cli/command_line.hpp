// The program's front door: options in, exit status out.
#pragma once

#include <string>
#include <vector>

namespace lander {

/// `arguments` are without the program's name. Bad input is one line on standard error, and status 2.
int run_command_line(const std::vector<std::string>& arguments);

}  // namespace lander
