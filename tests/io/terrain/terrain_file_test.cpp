#include "lander/io/terrain_file.hpp"

#include "lander/io/text.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("a terrain file has a header, points and pads", "[io]") {
    const TerrainFile file =
        parse_terrain("# hello\nname Twin Peaks\nwidth 100 # m\nstart_x 20\ngravity 2\n0 10\n30 4 2\n60 4\n", "f");
    CHECK(file.name == "Twin Peaks");
    CHECK(file.start_x_m.value_or(HeaderValue{}).value == 20);
    CHECK(file.gravity_mps2.value_or(HeaderValue{}).value == 2);
    CHECK(file.terrain.height_m(80) == 7);
    CHECK(file.terrain.pad(0).multiplier == 2);
}

TEST_CASE("a terrain reads the same however it was typed", "[io]") {
    using namespace std::string_literals;
    const auto text =
        GENERATE(as<std::string>{}, "0 1.5 10 4\n10 4 20 4 2\n20 4 30 1.5",
                 "x,y,multiplier\r\n0,1.5\r\n10,4,2\r\n,,\r\n20, 4\r\n30,1.5,\r\n",
                 "\xEF\xBB\xBF"
                 "0;1,5\n10;4;2\n20;4\n30;1,5",
                 "My hills\n0\t1,5\r+10\t4\t2\r20\t4\r3e1\t1,5", "\"0\",\"1,5\"\n10 4 2\n20 4\n30 1,5",
                 "Ridge, surveyed in 1971\nWIDTH = 30\n0;1,500\n10;4,0;2\n20;4\n30;1,500\n\x1A",
                 ",Pad,Height (m),Notes,X\n0,,1.5,\"rim, west\",0\n1,2,4,the pad,10\n2,,4,,20\n3,0,1.5,,30",
                 ";;0;1.5\n;;10;4;2\n;;20;4\n;;30;1.5", "0\t\t1.5\n10\t4\t2\t\t\n20\xC2\xA0\t4\n30|1.5");
    INFO(text);
    const Terrain terrain = parse_terrain(TextDecoder().decode(text), "f").terrain;
    CHECK(terrain.points() == std::vector<TerrainPoint>{{0, 1.5}, {10, 4, 2}, {20, 4}, {30, 1.5}});
    CHECK(terrain.width_m() == 30);
    CHECK(TextDecoder().decode("\xFF\xFE\x31\x00\xE9\x00\r\x00\n\x00"s) == "1é\n");
}

TEST_CASE("a terrain may have thousands separators, and may have been pasted", "[io]") {
    const auto text =
        GENERATE(as<std::string>{}, "0,100\n\"1,180.5\",250\n\"2,000\",100", "0;100\n1.180,5;250\n2.000;100",
                 "width 2.000\n0;100\n1.180,5;250\n2000;100", "0;100\n1\u00A0180,5;250\n2\u202F000;100",
                 "0 100\n1'180.5 250\n2'000 100", "```text\n0 100\n1180.5 250\n2000 100\n```\n",
                 "\u00A0\u00A00\u00A0100\n1180,5\u00A0250\n2000\u00A0100\u00A0");
    INFO(text);
    const TerrainFile file = parse_terrain(text, "f");
    CHECK(file.terrain == Terrain({{0, 100}, {1180.5, 250}, {2000, 100}}, 2000));
    CHECK(file.warnings.empty());
}

TEST_CASE("a terrain's units are converted, wherever it gives them", "[io]") {
    const auto heading =
        GENERATE(as<std::string>{}, "x,y,multiplier\nft,ft,", "x (ft),y (feet)", "X_FT;Height [ft]",
                 "DistanceFt,Elevation (in feet MSL)", "x ft y ft", "units ft", "(ft) (ft)", "# x(ft) y(ft)",
                 "units: feet\nx,y", "width 0.6096 km\nunits ft", "width 2000\nunits ft");
    INFO(heading);
    const TerrainFile file = parse_terrain(heading + "\n0,100\n2000,300", "f");
    CHECK(file.terrain.width_m() == Approx(609.6));
    CHECK(file.terrain.points()[1].y_m == Approx(91.44));
    CHECK(file.warnings.empty());
    CHECK(parse_terrain("gravity 5.315 ft/s^2\n0 0\n9 0", "f").gravity_mps2.value_or(HeaderValue{}).value ==
          Approx(1.620012));
}

TEST_CASE("a title or loose names change nothing", "[io]") {
    const auto heading =
        GENERATE(as<std::string>{}, "Three Mile Island", "Long Mile Road", "Big Foot, Cold Feet", "The Last Mile",
                 "Terrain for CM class", "Distance,Altitude,Bonus", "Horizontal,Vertical,Pad", "range,alt,points");
    INFO(heading);
    const TerrainFile file = parse_terrain(heading + "\n0 5 1\n10 5\n20 9", "f");
    CHECK(file.terrain == Terrain({{0, 5, 1}, {10, 5}, {20, 9}}, 20));
    CHECK(file.warnings.empty());
}

TEST_CASE("a terrain that leaves a doubt loads, with a warning", "[io]") {
    const auto [text, warning] = GENERATE(table<std::string, std::string>({
        {"Ridge, in feet\n0 0\n10 0", "'units ft'"},
        {"# units: feet\n0 0\n10 0", "'units ft'"},
        {"x, y, mult (all in feet)\n0,0\n10,0", "'units ft'"},
        {"x y (ft)\n0 0\n10 0", "x is taken to be in metres"},
        {"x (px),y\n0,0\n10,0", "'px' is no unit"},
        {"Ost;Hoehe\n0;0\n10;0", "took 'Ost' and 'Hoehe'"},
        {"x,y,z\n0,0,5\n10,0,6", "--columns"},
        {"0;900\n10;1.200", "f:2: took the point in '1.200' for a decimal one"},
        {"0;0,5\n1.200;3", "f:2: took the mark in '1.200' to separate thousands"},
    }));
    INFO(text);
    CHECK(contains(parse_terrain(text, "f").warnings.at(0), warning));
    CHECK(parse_terrain("distance,x,y,elevation\n0,7,8,5\n10,9,9,6", "f").terrain == Terrain({{0, 5}, {10, 6}}, 10));
}

TEST_CASE("a bad terrain is refused with its line and cause", "[io]") {
    const auto [text, line, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"0 0\n10 5\n9 6", "f:3:", "overhang"},
        {"0 0 10 0\n\n11 0 20 0", "f:3:", "gap"},
        {"0 0\n10 5 1\n20 6", "f:2:", "not level"},
        {"0 0\n10 nan", "f:2:", "finite"},
        {"0 0\n10 1e999", "f:2:", "finite"},
        {"0 0\n10 0 1.5\n20 0", "f:2:", "whole number"},
        {"widht 100\n0 0", "f:1:", "widht"},
        {"width 10\n0 0\n20 0", "f:3:", "beyond"},
        {"width -5\n0 0", "f:1:", "wide"},
        {"0 0\n1,000 5", "f:2:", "ambiguous"},
        {"0 0\n7", "f:2:", "a row is"},
        {"0,0\n10,,1\n20,1", "f:2:", "empty"},
        {",104,0\n30,74,1\n60,74,0", "f:2:", "empty"},
        {"0\t5\t\n10\t\t1\n20\t1\t", "f:2:", "empty"},
        {"0;5\n1 250;5", "f:2:", "thousands"},
        {"0 0,5\n\"1,250.5\" 5", "f:2:", "ambiguous"},
        {"0;10;0\n500;10;0\n1.000;10;0", "f:3:", "separator"},
        {"width;1.000\n0;10\n500;10", "f:1:", "separator"},
        {"lon,lat\n0,0\n10,20", "f:1:", "'lon'"},
        {"time speed\n0 0\n10 20", "f:1:", "'time'"},
        {"height,Strecke\n0,0\n10,20", "f:1:", "'height'"},
        {"position,height,lon,lat\n0,5,10,20\n10,20,30,20", "f:1:", "terrain import"},
        {"0,0\n#N/A,5\n20,0", "f:2:", "spreadsheet"},
        {"n/a,104,0\n30,74,0", "f:1:", "not a number"},
        {"x,y,multiplier\nabout 0,104.5,0\n30,74,0", "f:2:", "not a number"},
        {"x,y\n0,0,5\n10,5,20,5", "f:3:", "more numbers"},
        {"y,x\n0,0\n,20", "f:3:", "empty"},
        {"width 2 kg\n0 0", "f:1:", "one number"},
        {"0 0\n" + std::string(5000, '1'), "f:2:", "limit"},
        {"# nothing", "f:", "no terrain points"},
    }));
    const std::string message = error_of([text = text] { parse_terrain(text, "f"); });
    INFO(message);
    CHECK(message.starts_with(line));
    CHECK(contains(message, cause));
}

TEST_CASE("a terrain's header survives being saved", "[io]") {
    const Terrain terrain({{0, 0.1, 1}, {1.0 / 3, 0.1}}, 700);
    const TerrainFile file =
        parse_terrain(to_text(terrain, {"two\nlines", "Site #2, x y", 5, 200, "a b.scenery"}), "maps/f.ter");
    CHECK(file.terrain == terrain);
    CHECK(file.name == "Site _2, x y");
    CHECK(file.radius_m.value_or(HeaderValue{}).value == 200);
    CHECK(file.scenery == "maps/a b.scenery");
    CHECK(contains(parse_terrain("Apollo 15\n0 0\n10 0", "f").warnings.at(0), "for a title"));
    CHECK(contains(parse_terrain("about 0,1.5,0\n5,0\n10,0", "f").warnings.at(0), "for a title"));
}
