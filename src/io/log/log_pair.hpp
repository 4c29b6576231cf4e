// Which log and which record belong together, and so whether a new flight may take their place.
#pragma once

#include <string>

#include "lander/io/files.hpp"

namespace lander {

/// The inverse of record_path: the log beside a record, or if there is none, the name that it would usually have.
Path log_of_record(const Path& record);

/// True for a file that starts as this program's logs do.
bool is_own_log(const Path& path);

/// A flight holds a lock on its log for as long as it writes to it.
bool is_being_flown(const Path& log);

/// True unless the record's place is taken by some other file, or by the record of another log.
bool may_replace_record_of(const Path& log);

/// Claims the record that goes with a log, and refuses a log that another program is writing. See overwriting.hpp.
void claim_record_of(const Path& log, const std::string& where);

/// A log's name with -p1 or -p2, for player 0 or 1 of a two-player game.
Path log_of_player(Path log, std::size_t player);

}  // namespace lander
