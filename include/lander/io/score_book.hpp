// The best score on each mission, with the flight that made it.
#pragma once

#include <array>
#include <map>

#include "lander/io/stored_flight.hpp"
#include "lander/io/user_files.hpp"

namespace lander {

/// The most help that a flight had at any moment. Each has its own best score.
enum class Aid { Unaided, Assisted, Autopilot };

inline constexpr std::array<std::string_view, 3> kAidNames{"unaided", "assisted", "autopilot"};

class ScoreBook {
public:
    using Bests = std::array<std::int64_t, kAidNames.size()>;  ///< By Aid; 0 for no landing.

    ScoreBook(UserFolders folders, Warn warn);

    Bests bests(const std::string& key) const;
    /// The keys of the other versions of a mission that have scores: those with its title, and another flight.
    std::vector<std::string> other_versions(const std::string& key) const;
    /// Keeps a finished flight if it beats the best of its kind, and says whether it did.
    bool submit(const std::string& key, Aid aid, Rows rows, const FlightRecord& record);
    /// A person's best flight, or failing that an autopilot's.
    std::optional<StoredFlight> best_flight(const std::string& key) const;
    Path flights_folder() const { return folders_.in_data("best-flights"); }

private:
    void merge_file();
    Path flight_path(const std::string& key, Aid aid) const;

    UserFolders folders_;
    Warn warn_;
    VersionedFile file_;
    std::map<std::string, Bests> bests_;
};

}  // namespace lander
