#include <fmt/core.h>

#include <algorithm>

#include "lander/analysis/campaign_report.hpp"
#include "lander/flight/campaign_flights.hpp"
#include "lander/io/campaign_folder.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/io/record.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/terrain_file.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Settings with_options(Settings settings, const std::vector<std::string>& assignments) {
    for (const std::string& assignment : assignments) settings.push_back(parse_assignment(assignment));
    return settings;
}

Settings dispersed(const std::vector<std::string>& assignments = {}) {
    return with_options(read_settings(find_file(kScenarios, "dispersed", {}, "test")), assignments);
}

/// Unpowered drops from rest on to flat ground.
Campaign drops(const std::string& dispersions, std::int64_t runs) {
    Campaign campaign = load_campaign(
        parse_settings("world.terrain = 'flat'\nstart.vx_mps = 0\n[dispersions]\n" + dispersions, "d.toml"));
    campaign.runs = runs;
    campaign.pilots = {{"none"}};
    campaign.arguments = {"lander"};
    return campaign;
}

RunResults results_of(const Campaign& campaign) {
    RunResults results;
    fly_campaign(campaign, {[](const Scenario& scenario) { return make_pilot("none", scenario); }}, 3, {}, results);
    return results;
}

}  // namespace

TEST_CASE("draws follow their distributions, and are independent of each other", "[io]") {
    const Dispersions dispersions = read_dispersions(
        with_options({}, {"dispersions.start.vx_mps={uniform=[-40,20]}",
                          R"(dispersions."start.vy_mps"={ normal = [3, 2] })", "dispersions.pilot.pad.uniform=[0,4]"}));
    constexpr int kRuns = 20'000;
    std::array<std::vector<double>, 3> values;
    double covariance = 0;
    for (int run = 0; run < kRuns; ++run) {
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i].push_back(dispersions.draw(dispersions.spreads.at(i), run));
        covariance += (values[0].back() + 10) * (values[1].back() - 3) / kRuns;
    }
    for (std::vector<double>& sample : values) std::ranges::sort(sample);
    // Each tolerance is four standard errors.
    CHECK_THAT(covariance, within(1, 0));
    CHECK(values[0].front() >= -40);
    CHECK(values[0].back() < 20);
    CHECK_THAT(percentile(values[0], 25), within(0.75, -25));
    CHECK_THAT(mean_of(values[1]), within(0.06, 3));
    CHECK_THAT(percentile(values[1], 97.5), within(0.15, 3 + 1.96 * 2));
    for (const double pad : {0, 4})
        CHECK_THAT(static_cast<double>(std::ranges::count(values[2], pad)), within(230, kRuns / 5.0));
}

TEST_CASE("a log-uniform spread puts as many draws in each decade", "[io]") {
    const Dispersions dispersions =
        read_dispersions(with_options({}, {"dispersions.start.altitude_m={log_uniform=[1,1000]}"}));
    std::array<int, 3> decades{};
    for (int run = 0; run < 9000; ++run)
        ++decades.at(
            static_cast<std::size_t>(std::floor(std::log10(dispersions.draw(dispersions.spreads.at(0), run)))));
    for (const int count : decades) CHECK_THAT(count, within(180, 3000));  // four standard errors
}

TEST_CASE("run k takes the k-th combination of the sweeps, and then they repeat", "[io]") {
    const Dispersions dispersions = read_dispersions(
        with_options({}, {"dispersions.pilot.params.gain={values=[1,2.5]}", "dispersions.start.vx_mps={uniform=[0,1]}",
                          "dispersions.pilot.pad={values=[4,0,2]}"}));
    std::vector<std::pair<double, double>> taken;
    taken.reserve(7);
    for (int run = 0; run < 7; ++run)
        taken.emplace_back(dispersions.draw(dispersions.spreads.at(0), run),
                           dispersions.draw(dispersions.spreads.at(2), run));
    CHECK(taken == decltype(taken){{1, 4}, {1, 0}, {1, 2}, {2.5, 4}, {2.5, 0}, {2.5, 2}, {1, 4}});
    CHECK(read_dispersions(parse_settings(to_toml(dispersions.settings()), "a.toml")).draws(5).back().value ==
          SettingValue(2.0));
}

TEST_CASE("a draw depends only on the seed, the run and the key", "[io]") {
    const auto start = [](const std::vector<std::string>& assignments, int run) {
        return load_scenario(settings_for_run(dispersed(assignments), run)).start;
    };
    const Start usual = start({}, 7);
    CHECK(start({}, 8).vy_mps != usual.vy_mps);
    CHECK(start({"world.seed=2"}, 7).vy_mps != usual.vy_mps);
    const Start fixed = start({"start.vx_mps=3", "start.altitude_m=300"}, 7);
    CHECK(fixed.vy_mps == usual.vy_mps);
    CHECK(fixed.vx_mps == 3);
    CHECK(fixed.height_m == 300);
}

TEST_CASE("a campaign's run is the flight that its settings give alone", "[flight]") {
    const auto [assignment, keeps_terrain] =
        GENERATE(table<std::string, bool>({{"dispersions.vehicle.inertia_kgm2.z={normal=[380000,9000]}", false},
                                           {"dispersions.new_terrain=false", true},
                                           {"world.terrain=t3", true},
                                           {"world.terrain_seed=5", true}}));
    const Campaign campaign = load_campaign(dispersed({assignment}));
    const Scenario quick = scenario_for_run(campaign, 11);
    const Scenario alone = load_scenario(settings_for_run(dispersed({assignment}), 11));
    CHECK(to_toml(settings_of(quick)) == to_toml(settings_of(alone)));
    CHECK(*quick.terrain == *alone.terrain);
    CHECK((*quick.terrain == *campaign.scenario.terrain) == keeps_terrain);
    CHECK(quick.world.seed != scenario_for_run(campaign, 12).world.seed);
}

TEST_CASE("run k is what --run k loads, with a spread on any numeric key", "[flight]") {
    using Assignments = std::vector<std::string>;
    const Assignments world = GENERATE(
        Assignments{}, Assignments{"dispersions.new_terrain=true", "world.radius_m=2000"},
        Assignments{"world.terrain=flat"}, Assignments{"world.terrain=flat", "world.radius_m=2000", "start.x_m=70"},
        Assignments{"world.terrain=t3"},
        Assignments{"world.terrain=t3", "world.radius_m=2000", "target.y_m=900", "target.ahead_m=500", "pilot.pad=1"});
    const Settings base = with_options({}, world);
    const auto loaded = [](const std::function<Scenario()>& load) -> std::string {
        try {
            const Scenario scenario = load();
            return to_toml(settings_of(scenario)) + to_text(*scenario.terrain);
        } catch (const InputError& error) {
            return error.what();
        }
    };
    Settings keys = settings_of(load_scenario(base));
    keys.insert(keys.end(), {{"start.y_m", 800.0}, {"start.above_peak_m", 300.0}});
    std::vector<std::pair<std::string, std::string>> spreads{{"world.radius_m", "[1500,3000]"},
                                                             {"world.radius_m", "[1,99]"}};
    for (const auto& [key, value, origin, folder] : keys) {
        const KeyKind kind = kind_of_key(key, "test");
        const auto* vector = std::get_if<std::vector<double>>(&value);
        const auto* real = std::get_if<double>(&value);
        const double usual = vector != nullptr ? vector->back() : (real != nullptr && *real != 0 ? *real : 0.4);
        const std::string range = kind == KeyKind::Whole ? "[2,4]" : fmt::format("[{},{}]", 0.8 * usual, 0.9 * usual);
        if (kind != KeyKind::Other) spreads.emplace_back(kind == KeyKind::Vector ? key + ".z" : key, range);
    }
    REQUIRE(spreads.size() > 50);
    for (const auto& spread : spreads) {
        const Settings settings = with_options(base, {"dispersions." + spread.first + ".uniform=" + spread.second});
        const Campaign campaign = load_campaign(settings);
        CAPTURE(world, spread.first);
        CHECK(loaded([&] { return scenario_for_run(campaign, 2); }) ==
              loaded([&] { return load_scenario(settings_for_run(settings, 2)); }));
    }
}

TEST_CASE("a campaign that a program has changed or put together keeps its own terrain and start", "[flight]") {
    Campaign campaign = load_campaign(dispersed({"world.terrain=t3", "start.x_m=1"}));
    if (GENERATE(false, true)) campaign.terrain_source.reset();
    campaign.scenario = on_terrain(campaign.scenario, "0 0 1\n432 0");
    campaign.scenario.start.x_m = 77;
    const Scenario run = scenario_for_run(campaign, 5);
    CHECK(run.terrain->width_m() == 432);
    CHECK(run.start.x_m == 77);
}

TEST_CASE("a bad dispersion is refused with its line", "[io]") {
    const auto [line, cause] = GENERATE(
        table<std::string, std::string>({{R"("start.vx" = { uniform = [0, 1] })", "did you mean 'start.vx_mps'"},
                                         {R"("start.vx_mps" = { uniform = [1, 0] })", "wrong way round"},
                                         {R"("start.vx_mps" = { log_uniform = [0, 1] })", "a low over 0"},
                                         {R"("start.vx_mps" = { values = [] })", "a spread is"},
                                         {R"("start.fuel_fraction" = { values = [0.5, 2, 1] })", "from 0 to 1"},
                                         {R"("pilot.pad" = { values = [0.5] })", "a whole number"},
                                         {R"("pilot.params.a-b" = { values = [1] })", "letters, digits and _"},
                                         {R"("start.vx_mps" = { uniform = [0, 1, 2] })", "a spread is"},
                                         {R"("start.vx_mps" = { gaussian = [0, 1] })", "a spread is"},
                                         {R"("start.vx_mps" = [0, 1])", "a spread is"},
                                         {R"("start.vx_mps" = {})", "a spread is"},
                                         {R"("start.vx_mps" = { normal = [0, nan] })", "sigma"},
                                         {R"("start.vx_mps" = { normal = [0, 1], uniform = [0, 1] })", "two spreads"},
                                         {R"("start.fuel_fraction" = { uniform = [40, 100] })", "from 0 to 1"},
                                         {R"("attitude.model" = { uniform = [0, 1] })", "not a number"},
                                         {R"("vehicle.rcs_arm_m" = { uniform = [1, 2] })", "vehicle.rcs_arm_m.x"},
                                         {"vx_mps = { uniform = [0, 1] }", "whole key"},
                                         {"new_terrain = 1", "true or false"}}));
    const std::string error =
        error_of([text = "[dispersions]\n" + line] { load_scenario(parse_settings(text, "d.toml")); });
    CAPTURE(error);
    CHECK(error.starts_with("d.toml:2: "));
    CHECK(contains(error, cause));
}

TEST_CASE("a campaign of drops finds the height from which a fall is too fast", "[flight]") {
    const Campaign campaign = drops("start.x_m.uniform = [0, 1000]\nstart.altitude_m.uniform = [1, 11]", 400);
    const RunResults results = results_of(campaign);
    REQUIRE(results.size() == 400);
    std::size_t slow_enough = 0;
    double fastest_mps = 0;
    for (const RunResult& result : results) {
        const double speed_mps =
            std::sqrt(2 * 1.62 * campaign.dispersions.draw(campaign.dispersions.spreads[1], result.run));
        REQUIRE_THAT(result.summary.vy_mps, within(1e-6, -speed_mps));
        slow_enough += speed_mps <= 4 ? 1 : 0;
        fastest_mps = std::max(fastest_mps, speed_mps);
    }
    const PilotFindings findings = examine_campaign(campaign, results).at(0);
    CHECK(findings.landed.hits == slow_enough);
    CHECK(findings.reasons == Counts{{"vertical_speed", 400 - slow_enough}});
    CHECK(findings.inputs.at(0).key == "start.altitude_m");
    CHECK(findings.inputs.at(0).stands_out);
    CHECK_FALSE(findings.inputs.at(1).stands_out);
    CHECK_THAT(findings.worst.at(0)->summary.vy_mps, within(1e-6, -fastest_mps));
}

TEST_CASE("a draw that is not valid is a row that says why, and is not in the rate", "[flight]") {
    const Campaign campaign = drops("start.altitude_m.uniform = [-1, 1]", 40);
    const RunResults results = results_of(campaign);
    for (const RunResult& result : results) {
        CHECK(result.is_valid == (campaign.dispersions.draw(campaign.dispersions.spreads[0], result.run) > 0));
        CHECK(result.summary.pilot_trouble.starts_with("the start is inside the terrain") != result.is_valid);
    }
    const Tally landed = examine_campaign(campaign, results).at(0).landed;
    CHECK(landed.trials < 40);
    CHECK(landed.share() == 1);
}

TEST_CASE("a pilot's words stay text in runs.csv, and come back as they were", "[io]") {
    const auto [words, cell] = GENERATE(table<std::string, std::string>(
        {{R"(low, "very")", R"("low, ""very""")"}, {"=1+1", R"("'=1+1")"}, {"'tis", R"("''tis")"}}));
    const Campaign campaign = drops("", 1);
    RunResult result;
    result.summary.pilot_trouble = words;
    CHECK(runs_row(campaign, result).ends_with("," + cell + ",other\n"));
    const TemporaryFolder folder;
    const Path path = folder.write("runs.csv", runs_header(campaign) + runs_row(campaign, result) + "1,none,12");
    const RunResults read = read_runs(path, campaign);
    REQUIRE(read.size() == 1);
    CHECK(read[0].summary.pilot_trouble == words);
}

TEST_CASE("the other end of the protocol reads what was sent, and no errors", "[io]") {
    const Scenario scenario = load_scenario(settings_for_run(dispersed(), 3));
    const Scenario briefing = parse_briefing(briefing_line(scenario));
    CHECK(*briefing.terrain == *scenario.terrain);
    CHECK(briefing.errors.thrust_scale == 1);
    const State sent = initial_state(scenario);
    State read = parse_observation(observation_line(scenario, sent));
    for (int part = 0; part < 4; ++part) CHECK_THAT(read.attitude[part], within(1e-15, sent.attitude[part]));
    read.attitude = sent.attitude;
    CHECK(read == sent);
    const Command command{0.1, {0.2, -0.3, 0.4}, true, {}};
    CHECK(parse_answer(answer_line({command, 4, "a \"b\""}), *scenario.terrain).command == command);
}

TEST_CASE("an answer that is not JSON is blamed on its number only if that is the fault", "[io]") {
    const auto fault = [](const std::string& line) -> std::string {
        try {
            parse_answer(line, *scenario_of({}).terrain);
        } catch (const PilotError& error) {
            return error.what();
        }
        return "none";
    };
    for (const std::string number : {"NaN", "nan", "-nan", "inf", "-inf", "Infinity", "-Infinity", "1e999"}) {
        CHECK(contains(fault(R"({"throttle": )" + number + "}"), "not finite"));
    }
    for (const std::string line : {R"({"trouble": "no info", "throttle": })", R"({"banana")", "nan", "", "[1]"}) {
        CHECK(contains(fault(line), "not a JSON object"));
    }
    const std::string nested = std::string(30'000, '[') + std::string(30'000, ']');
    CHECK(contains(fault(R"({"pad":)" + nested + R"(,"throttle":1})"), "a pad that does not exist"));
}

TEST_CASE("the landing rate's interval is Wilson's", "[analysis]") {
    // Its ends are the odds from which the count lies 1.96 sigma away.
    for (const Tally tally : {Tally{81, 263}, Tally{1, 29}, Tally{99'990, 100'000}}) {
        const Interval interval = confidence_interval(tally);
        const auto sigmas = [&](double odds) {
            return (tally.share() - odds) / std::sqrt(odds * (1 - odds) / static_cast<double>(tally.trials));
        };
        CHECK_THAT(sigmas(interval.low), within(1e-6, 1.959964));
        CHECK_THAT(sigmas(interval.high), within(1e-6, -1.959964));
    }
    CHECK_THAT(confidence_interval({20, 20}).low, within(1e-6, 20 / (20 + 3.841459)));
    CHECK(confidence_interval({20, 20}).high == 1);
    CHECK(percent_text(0.99999) == "99.9990%");
}

TEST_CASE("percentiles, histograms and the test of an input", "[analysis]") {
    const std::vector<double> values{1, 2, 4, 9};
    CHECK(percentile(values, 50) == 3);
    CHECK(percentile(values, 100) == 9);
    CHECK(histogram_of(values, {1, 9}, 4).counts == std::vector<std::size_t>{1, 1, 1, 0, 1});
    // Chi-squared is 2 × 10² / 25 = 8, and with four degrees of freedom the tail beyond that is 5/e⁴.
    CHECK_THAT(chance_of_unevenness({{{40, 100}, {50, 100}, {50, 100}, {50, 100}, {60, 100}}}), within(1e-6, 0.091578));
}

TEST_CASE("a folder's runs can be written, added to and written again, by one program at a time", "[flight]") {
    const TemporaryFolder folder;
    const Campaign campaign = drops("'start.altitude_m' = {uniform = [1, 2]}", 3);
    const RunResults results = results_of(campaign);
    CampaignFolder kept(folder / "out", campaign, false);
    kept.write_runs({results[0]});
    kept.append(results[1]);
    CHECK(kept.finished_runs().size() == 2);
    kept.write_runs(results);
    CHECK(kept.finished_runs().size() == 3);
    CHECK(contains(error_of([&] { CampaignFolder(folder / "out", campaign, false); }), "being flown in it now"));
}
