// A folder of pilots, such as a class hands in: a file for each, or a folder.
#pragma once

#include "lander/io/campaign.hpp"
#include "lander/io/input_error.hpp"

namespace lander {

struct Entrant {
    std::string name;
    Path file_name;       ///< Of its file or folder, which no other has.
    CampaignPilot pilot;  ///< It has no command if there is nothing to run.
    std::string fault{};  ///< Why not.
};

/// In order of name. Hidden files, documents and the folder that holds `output` are passed over, and a warning names
/// the documents. `interpreter` runs every file; if it is empty, each file's ending says how. Throws InputError if
/// there is nothing to run at all.
std::vector<Entrant> entrants_in(const Path& folder, const std::string& interpreter, const Path& output,
                                 const Warn& warn);

}  // namespace lander
