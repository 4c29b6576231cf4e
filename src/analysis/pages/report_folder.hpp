// The folder that a report goes to: its page, and a file for each plot.
#pragma once

#include <map>
#include <string>

#include "lander/io/files.hpp"

namespace lander {

/// Each plot's SVG, by the name of its file.
using Plots = std::map<std::string, std::string>;

/// A plot as it stands in the page. `attributes` are not escaped.
std::string figure_markup(const std::string& name, const std::string& svg, const std::string& attributes = {});

class ReportFolder {
public:
    /// Throws InputError if the folder has a page that is not a report with this title.
    ReportFolder(Path path, const std::string& title);

    /// Replaces any earlier report, and removes its plots. Returns the page's path. Throws InputError, with nothing
    /// written, if a plot's name is taken by some other file.
    Path write(const std::string& page, const Plots& plots) const;

private:
    Path path_;
};

}  // namespace lander
