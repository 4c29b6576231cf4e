#include "lander/io/stored_flight.hpp"
#include "lander/io/text.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("a log reads the same after a spreadsheet", "[io]") {
    const auto text = GENERATE(as<std::string>{}, "time_s,x_m,y_m\n0,1.5,-2\n0.05,3,1e-3\n",
                               "time_s,x_m,y_m\ns,m,m\n0,1.5,-2\n# a note\n0.05,3,1e-3\n",
                               "\xEF\xBB\xBFtime_s;x_m;y_m\r\n0;1,5;-2\r\n0,05;3;1,00E-03",
                               "sep=,\nMy flight,,\n\n\"Y_M\",\"notes\",\"time_s\",\"x_m\",\n\"-2\",\"a, "
                               "b\",\"0\",\"1,5\",\n,,,\n\"0,001\",,\"0,05\",3,\n\n",
                               "\ttime_s\tx_m\ty_m\r0\t 0 \t1.5\t-2\r1\t0.05\t3\t0.001\r");
    INFO(text);
    const TemporaryFolder folder;
    const Telemetry telemetry =
        read_telemetry(folder.write("f.csv", text), [](const std::string& warning) { FAIL(warning); });
    CHECK(telemetry.rows == std::vector<TelemetryRow>{{0, 1.5, -2}, {0.05, 3, 0.001}});
    CHECK(telemetry.has(&TelemetryRow::y_m));
    CHECK_FALSE(telemetry.has(&TelemetryRow::vx_mps));
}

TEST_CASE("a line end or a UTF-16 pair may be split between blocks", "[io]") {
    using namespace std::string_view_literals;
    TextDecoder decoder;
    std::string text = decoder.decode("\xFF\xFE\r\0"sv);
    text += decoder.decode("\n\0\x3D\xD8"sv);
    CHECK(text + decoder.decode("\x80\xDE"sv) == "\n\xF0\x9F\x9A\x80");
}

TEST_CASE("a cut-off last row is dropped, with a warning", "[io]") {
    const auto tail = GENERATE(as<std::string>{}, "1,2", "1,2,", "1,2,3e");
    const TemporaryFolder folder;
    std::string warning;
    CHECK(read_telemetry(folder.write("f.csv", "time_s,x_m,y_m\n0,1,2\n" + tail), [&](const std::string& w) {
              warning = w;
          }).rows.size() == 1);
    CHECK(contains(warning, "f.csv:3: the last row is cut off"));
}

TEST_CASE("a log that cannot be trusted is refused with its line and cause", "[io]") {
    const auto [text, expected] = GENERATE(table<std::string, std::string>({
        {"a,b\n1,2\n", "no header row"},
        {"time_s,x_m\n", "no rows"},
        {"time_s,x_m,x_m\n0,1,2\n", ":1: two columns are named x_m"},
        {"time_s,x_m,y_m\n0,,2\n", ":2: x_m is empty"},
        {"time_s,x_m\n0,1\n1,nan\n", ":3: x_m is 'nan'"},
        {"time_s,x_m\n0,1,5\n", ":2: the row has 3 cells"},
        {"time_s,x_m\n0,1\n#REF!,2\n", ":3: time_s is '#REF!'"},
        {"time_s,x_m\n1,1\n0,1\n", ":3: time_s goes backwards"},
        {"time_s;mass_kg\n0;60.532\n0,05;60.531\n",
         ":3: time_s is '0,05', but earlier numbers have the other decimal mark"},
    }));
    const TemporaryFolder folder;
    const std::string message = error_of([&, text = text] { read_telemetry(folder.write("f.csv", text), {}); });
    INFO(message);
    CHECK(contains(message, expected));
}

TEST_CASE("with no record and no downrange, the way flown is still found", "[io]") {
    const TemporaryFolder folder;
    const Path path = folder.write("f.csv", "time_s,x_m,vx_mps\n0,980,15\n1,995,15\n2,10,15\n3,25,15\n");
    const StoredFlight flight = load_flight(path, RecordNeed::Optional, {});
    CHECK(flight.unwrapped_x_m(3) == 1025);
    CHECK(contains(flight.notes.at(0), "left out"));
    CHECK(contains(error_of([&] { load_flight(path, RecordNeed::Required, {}); }), "f.json"));
}
