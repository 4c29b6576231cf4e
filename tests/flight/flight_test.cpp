#include "lander/flight/flight.hpp"

#include "io/base/system.hpp"
#include "lander/io/text.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Logging to_file(const Path& path, bool keep_earlier = false) {
    return {LogTarget{path, keep_earlier}, 20, true, {}};
}

}  // namespace

TEST_CASE("the log holds every row exactly, from the start to the instant of contact", "[flight]") {
    const TemporaryFolder folder;
    Flight flight(shipped("t2"), to_file(folder / "f.csv"));
    const Summary summary = flight.fly_to_end();
    const std::string text = read_text_file(folder / "f.csv", 10);
    const std::vector<std::string_view> lines = split(text, '\n');
    REQUIRE(lines.size() == flight.rows().size() + 2);
    for (std::size_t i = 0; i < flight.rows().size(); ++i) {
        TelemetryRow read;
        const std::vector<std::string_view> cells = split(lines[i + 1], ',');
        for (std::size_t k = 0; k < telemetry_columns().size(); ++k) {
            read.*telemetry_columns()[k].field = parse_number(cells.at(k)).value_or(-99);
        }
        REQUIRE(read == flight.rows()[i]);
    }
    CHECK(lines[8].starts_with("0.35,"));
    CHECK(flight.rows().back().time_s == summary.time_s);
    CHECK(flight.rows().back().vy_mps == summary.vy_mps);
    CHECK(flight.rows().back().thrust_n == 0);
    CHECK(flight.rows().back().status == 1);
}

TEST_CASE("a time limit ends the flight at the nearest tick, at any log rate", "[flight]") {
    Flight flight(in_space({"limits.time_s=10.004", "pilot.name=none"}), {std::nullopt, 30, true, {}});
    CHECK(flight.fly_to_end().outcome == Outcome::Timeout);
    CHECK(flight.state().time_s == 10);
    CHECK(flight.rows().size() == 301);
}

TEST_CASE("the record is there from the first tick, and whole when the flight is dropped", "[flight]") {
    const TemporaryFolder folder;
    {
        Flight flight(shipped("t1"), to_file(folder / "f.csv"));
        CHECK_FALSE(exists(folder / "f.csv"));
        flight.tick();
        CHECK_FALSE(contains(read_text_file(folder / "f.json", 1), "summary"));
    }
    CHECK(contains(read_text_file(folder / "f.json", 1), R"("outcome": "aborted")"));
}

TEST_CASE("numbered logs do not share a record", "[flight]") {
    CHECK(record_path("a/vx_2.5") == "a/vx_2.5.json");
    CHECK(record_path("a/vx_2.5.csv") == "a/vx_2.5.json");
}

TEST_CASE("a new flight never destroys an old one, nor one that is still being flown", "[flight]") {
    const TemporaryFolder folder;
    const Logging logging = to_file(folder / "telemetry.csv", true);
    const Scenario scenario = in_space({"limits.time_s=1", "pilot.name=none"});
    for (int i = 0; i < 3; ++i) Flight(scenario, logging).fly_to_end();
    Flight first(scenario, logging);
    Flight second(scenario, logging);
    first.tick();
    second.fly_to_end();
    first.fly_to_end();
    CHECK(first.log_path() == folder / "telemetry.csv");
    CHECK(second.log_path().parent_path() == folder / "flights");
    const std::filesystem::directory_iterator archive(folder / "flights");
    CHECK(std::distance(begin(archive), end(archive)) == 8);
}

TEST_CASE("a full disk or a folder that cannot be made is reported once, and the flight goes on", "[flight]") {
    const TemporaryFolder folder;
    const bool is_full = GENERATE(false, true);
    const Path path = is_full ? "/dev/full" : folder.write("file", "x") / "f.csv";
    if (is_full && kIsWindows) return;
    std::vector<std::string> warnings;
    Logging logging = to_file(path);
    logging.warn = [&](const std::string& warning) { warnings.push_back(warning); };
    CHECK(Flight(shipped("t1"), logging).fly_to_end().outcome == Outcome::Landed);
    REQUIRE(warnings.size() == 1);
    CHECK(contains(warnings[0], "cannot write " + path.string()));
}

TEST_CASE("a crash is put in words that show how far over it was", "[flight]") {
    const auto phrases = [](const std::string& vx) {
        Flight flight(in_space({"start.altitude_m=1", "pilot.name=none", "start.vx_mps=" + vx}));
        return reason_phrases(flight.fly_to_end(), {});
    };
    CHECK(phrases("2.6") == std::vector<std::string>{"sideways 2.6 m/s, limit 2"});
    CHECK(phrases("-2.004") == std::vector<std::string>{"sideways 2.004 m/s, limit 2"});
}

TEST_CASE("an earlier flight is filed under its start time, however its record is laid out", "[flight]") {
    const TemporaryFolder folder;
    folder.write("telemetry.csv", "time_s\n");
    folder.write("telemetry.json", R"({"note":{"started_utc":"wrong"},"started_utc"  :"1969-07-20T20:05:05Z"})");
    Flight(in_space({"limits.time_s=0"}), to_file(folder / "telemetry.csv", true)).fly_to_end();
    CHECK(exists(folder / "flights/1969-07-20T20-05-05Z.csv"));
}

TEST_CASE("a scenario that was never loaded is refused", "[flight]") {
    CHECK_THROWS_AS(Flight(Scenario{}), std::invalid_argument);
}
