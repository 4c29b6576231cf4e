// Flying a campaign, and what came of it.
#include "analysis/campaigns/ranking.hpp"
#include "io/base/system.hpp"
#include "lander/analysis/campaign_report.hpp"
#include "lander/flight/campaign_flights.hpp"
#include "lander/io/campaign_folder.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"
#include "python/binding.hpp"

namespace lander::python {
namespace {

struct FlownCampaign {
    Campaign campaign;
    RunResults results;

    std::vector<PilotFindings> findings() const { return examine_campaign(campaign, results); }

    std::string runs_csv() const {
        std::string csv = runs_header(campaign);
        for (const RunResult& result : results) csv += runs_row(campaign, result);
        return csv;
    }

    std::string ranking() const {
        const std::vector<PilotFindings> all = findings();
        std::vector<Standing> standings;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const CampaignPilot& pilot = campaign.pilots[i];
            take_results(standings.emplace_back(Standing{pilot.name, "index.html", pilot.command.empty()}), campaign,
                         all[i]);
        }
        put_in_rank_order(standings);
        return ranking_text(standings);
    }

    void save(const Path& path, bool fresh) const {
        CampaignFolder folder(path, campaign, fresh);
        folder.write_runs(results);
        write_campaign_report(campaign, findings(), path);
    }
};

/// One that is not built in has a `start`, as for make_function_pilot, and a command to show in the report.
struct Entrant {
    std::string name;
    std::string command;
    std::optional<nb::callable> start;
};

void fly_in_python(FlownCampaign& flown, const std::vector<PilotMaker>& makers) {
    CampaignWatch watch;
    watch.should_stop = [] {
        check_signals();
        return false;
    };
    fly_campaign(flown.campaign, makers, kOnCallingThread, watch, flown.results);
}

void fly_on_threads(FlownCampaign& flown, const std::vector<PilotMaker>& makers, int jobs) {
    Unlocked unlocked;
    CampaignWatch watch;
    watch.on_progress = [&](std::size_t /*flights_done*/) { unlocked.check_signals(); };
    fly_campaign(flown.campaign, makers, jobs, watch, flown.results);
}

FlownCampaign fly_runs(const Request& request, const std::vector<Entrant>& entrants, std::int64_t runs,
                       std::optional<int> jobs, const std::vector<std::string>& arguments) {
    FlownCampaign flown{load_campaign(request.settings, warn), {}};
    Campaign& campaign = flown.campaign;
    campaign.runs = runs;
    campaign.arguments = arguments;
    std::vector<PilotMaker> makers;
    for (const Entrant& entrant : entrants) {
        const std::string name = entrant.name.empty() ? campaign.scenario.pilot.name : entrant.name;
        if (std::ranges::count(campaign.pilots, name, &CampaignPilot::name) > 0)
            throw InputError("compare", name + " is in the campaign already");
        campaign.pilots.push_back({name, entrant.command});
        makers.emplace_back([&entrant, name](const Scenario& briefing) {
            return entrant.start ? make_function_pilot(*entrant.start, briefing) : make_pilot(name, briefing);
        });
    }
    warn_of_idle_runs(campaign, warn);
    if (std::ranges::any_of(entrants, [](const Entrant& entrant) { return entrant.start.has_value(); })) {
        fly_in_python(flown, makers);
    } else {
        fly_on_threads(flown, makers, jobs.value_or(usable_cores()));
    }
    return flown;
}

}  // namespace

void bind_campaigns(nb::module_& module) {
    nb::class_<Entrant>(module, "Entrant")
        .def(
            nb::new_([](const std::string& name, const std::string& command, const std::optional<nb::callable>& start) {
                return Entrant{name, command, start};
            }),
            nb::arg("name"), nb::arg("command"), nb::arg("start").none());
    nb::class_<FlownCampaign>(module, "FlownCampaign")
        .def("summary", [](const FlownCampaign& flown) { return campaign_json(flown.campaign, flown.findings()); })
        .def("description",
             [](const FlownCampaign& flown) { return text(campaign_text(flown.campaign, flown.findings())); })
        .def("ranking", [](const FlownCampaign& flown) { return text(flown.ranking()); })
        .def("runs_csv", [](const FlownCampaign& flown) { return text(flown.runs_csv()); })
        .def("save", &FlownCampaign::save);
    module.def("fly_campaign", fly_runs, nb::arg("request"), nb::arg("entrants"), nb::arg("runs"),
               nb::arg("jobs").none(), nb::arg("arguments"));
}

}  // namespace lander::python
