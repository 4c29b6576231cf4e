// A pilot in JavaScript. The page runs each in a worker, which it can end, and passes the protocol's lines to and fro.
#pragma once

#include <map>

#include "io/base/json.hpp"
#include "lander/pilots/pilot.hpp"

namespace lander {

/// It must outlive its pilots.
class ScriptPilots {
public:
    /// `timeout_s` is for each answer; the first gets twice that.
    std::unique_ptr<Pilot> make(const Scenario& scenario, double timeout_s);
    /// The `PilotOrder`s of page/types.js, since the last call.
    Json take_orders() { return std::exchange(orders_, Json::array()); }
    /// Of those that there are. The page ends the workers of the rest.
    Json numbers() const;
    /// A `PilotReply`. One for a pilot that has gone is ignored.
    void hear(const Json& reply);

private:
    class ScriptPilot;

    Json orders_ = Json::array();
    std::map<int, Json> replies_;  ///< For each pilot that there is; null while none is waiting.
    int made_ = 0;
};

}  // namespace lander
