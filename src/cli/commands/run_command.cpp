// lander run: a flight with no window and no waiting.
#include <cstdio>
#include <set>

#include "analysis/plan_remarks.hpp"
#include "cli/commands/commands.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

/// Passes on what there is to say of the pilot's first plan, and of the first that gives up something more.
class PlanRemarks {
public:
    void follow(const Flight& flight) {
        const LandingPlan* plan = flight.pilot().status().plan.get();
        if (plan == nullptr) return;
        const Fit fit{plan->time_fit, plan->keeps_path_limits};
        if (!seen_.insert(fit).second) return;
        for (const std::string& remark : remarks_on(flight.scenario(), *plan)) {
            if (said_.insert(remark).second) print_problem(remark);
        }
    }

private:
    using Fit = std::pair<TimeFit, bool>;
    std::set<Fit> seen_;
    std::set<std::string> said_;
};

}  // namespace

int run_command(const FlightOptions& options, bool json) {
    const Scenario scenario = load_scenario(options.settings(), print_warning);
    const Logging logging = options.claimed_logging();
    Flight flight(scenario, pilot_for(scenario, options.make_own_pilot), logging);
    catch_interrupts();
    PlanRemarks remarks;
    while (!flight.ended() && !interrupted()) {
        flight.tick();
        remarks.follow(flight);
    }
    flight.stop();
    const Summary& summary = flight.fly_to_end();
    if (json) {
        std::puts(to_json(summary).c_str());
    } else {
        print_ending(flight);
    }
    return exit_status_of(summary);
}

CommandAction define_run(Options& options, CommonOptions& common) {
    add_flight_options(options, common.flight);
    options.flag("--json", "Print the summary as JSON", common.json);
    return [&common] { return run_command(common.flight, common.json); };
}

}  // namespace lander
