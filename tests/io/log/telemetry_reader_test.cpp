#include <fmt/format.h>

#include "lander/analysis/flight_charts.hpp"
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

TEST_CASE("a log's units and thousands separators are read", "[io]") {
    const auto text = GENERATE(as<std::string>{}, "time_s,y_m,vy_mps\n0,\"1,524\",0\n0.5,\"1,219.2\",-3.048\n",
                               "time_s;y_m;vy_mps\n0;1.524;0\n0,5;1.219,2;-3,048\n",
                               "time_s;y_m;vy_mps\n0;1\u00A0524;0\n0,5;1\u00A0219,2;-3,048\n",
                               "time_s,y_m,vy_mps\nms,ft,ft/s\n0,5000,0\n500,4000,-10\n",
                               "Time (ms),y_km,vy [ft/min]\n0,1.524,0\n500,1.2192,-600\n",
                               "time_s,y_ft,y_m,vy_mps\n0,7,1524,0\n0.5,7,1219.2,-3.048\n");
    INFO(text);
    const TemporaryFolder folder;
    const Telemetry log =
        read_telemetry(folder.write("f.csv", text), [](const std::string& warning) { FAIL(warning); });
    CHECK(log.rows.at(0).y_m == Approx(1524));
    CHECK(log.rows.at(1).time_s == Approx(0.5));
    CHECK(log.rows.at(1).y_m == Approx(1219.2));
    CHECK(log.rows.at(1).vy_mps == Approx(-3.048));
}

TEST_CASE("a user's own columns of numbers are kept, and nothing in them gets the log refused", "[io]") {
    const TemporaryFolder folder;
    const Telemetry log = read_telemetry(folder.write("f.csv",
                                                      ";time_s;Energy;notes;dotted;y_m;late\n"
                                                      ";s;kJ;;;m;\n"
                                                      "0;0;1.250;up;0.125;1,5\n"
                                                      "1;1;#DIV/0!;down;1e99;2;\n"
                                                      "2;2;2,5;7;0.5;3;TRUE\n"),
                                         [](const std::string& warning) { FAIL(warning); });
    std::string columns;
    for (const ExtraColumn& column : log.extras)
        columns += fmt::format("{}: {}; ", column.name, fmt::join(column.values, " "));
    CHECK(columns == "Energy (kJ): 1250 nan 2.5; dotted: 0.125 nan 0.5; late: nan nan 1; ");
}

TEST_CASE("an empty cell is a gap, which a replay bridges and a plot shows", "[io]") {
    const TemporaryFolder folder;
    std::string warning;
    const Telemetry log =
        read_telemetry(folder.write("f.csv", "time_s,phase,y_m,x_m\n0,2,10,\n1,2,12,\n2,,NaN,\n5,4,20,\n6,4,21,\n"),
                       [&](const std::string& text) { warning = text; });
    CHECK(contains(warning, "gap"));
    CHECK(log.rows[2].y_m == 14);
    CHECK(log.rows[2].phase == 2);
    CHECK(log.has_cell(&TelemetryRow::y_m, 1));
    CHECK_FALSE(log.has_cell(&TelemetryRow::y_m, 2));
    CHECK_FALSE(log.has(&TelemetryRow::x_m));
    const Chart chart = time_chart(ExactRows(log).rows(), quantities()[1], log.missing, 100);
    CHECK(chart.series.at(0).pieces == std::vector<Line>{{{0, 10}, {1, 12}}, {{5, 20}, {6, 21}}});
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
        {"time_s,x_m,y_m\n0,1,2\n,1,2\n", ":3: time_s is empty"},
        {"time_s,x_m\n0,1\n1,inf\n", ":3: x_m is 'inf'"},
        {"time_s,x_m\n0,1,5\n", ":2: the row has 3 cells"},
        {"time_s,x_m\n0,1\n#REF!,2\n", ":3: time_s is '#REF!'"},
        {"time_s,x_m\n1,1\n0,1\n", ":3: time_s goes backwards"},
        {"time_s;mass_kg\n0;60.53\n0,05;60.53\n",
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
