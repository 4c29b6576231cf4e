#include "app/platform/web/script_pilot.hpp"

#include "flight/periodic_pilot.hpp"
#include "lander/io/record.hpp"

namespace lander {

class ScriptPilots::ScriptPilot final : public PeriodicPilot {
public:
    ScriptPilot(ScriptPilots& all, const Scenario& scenario, double timeout_s)
        : PeriodicPilot(scenario), all_(all), number_(++all.made_), timeout_s_(timeout_s) {
        all_.replies_[number_] = nullptr;
    }
    ~ScriptPilot() override { all_.replies_.erase(number_); }

    std::string program() const override { return "a script in a browser"; }

private:
    bool has_answer(const State& seen, const Navigation& navigation) override {
        if (std::exchange(is_asked_, true)) return !all_.replies_[number_].is_null();
        const bool is_first = !std::exchange(is_briefed_, true);
        Json order{{"pilot", number_},
                   {"observation", observation_line(briefing(), seen, navigation)},
                   {"timeout_s", (is_first ? 2 : 1) * timeout_s_}};
        if (is_first) order["briefing"] = briefing_line(briefing());
        all_.orders_.push_back(std::move(order));
        return false;
    }

    PilotAnswer answer(const State& /*seen*/, const Navigation& /*navigation*/) override {
        constexpr std::size_t kLongestFailure_bytes = 240;
        is_asked_ = false;
        const Json reply = std::exchange(all_.replies_[number_], nullptr);
        if (!reply.contains("answer"))
            throw PilotError(
                one_line(printable(reply.at("failure").get<std::string>().substr(0, kLongestFailure_bytes))));
        return parse_answer(reply["answer"].get<std::string>(), *briefing().terrain);
    }

    ScriptPilots& all_;
    int number_;
    double timeout_s_;
    bool is_briefed_ = false;
    bool is_asked_ = false;
};

std::unique_ptr<Pilot> ScriptPilots::make(const Scenario& scenario, double timeout_s) {
    return std::make_unique<ScriptPilot>(*this, scenario, timeout_s);
}

Json ScriptPilots::numbers() const {
    Json numbers = Json::array();
    for (const auto& [number, reply] : replies_) numbers.push_back(number);
    return numbers;
}

void ScriptPilots::hear(const Json& reply) {
    if (const auto place = replies_.find(reply.at("pilot")); place != replies_.end()) place->second = reply;
}

}  // namespace lander
