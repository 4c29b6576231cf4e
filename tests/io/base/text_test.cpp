// What must be the same with every standard library.
#include "lander/io/text.hpp"

#include <cmath>

#include "io/base/system.hpp"
#include "support/catch.hpp"

using namespace lander;

TEST_CASE("a time is written in UTC, by the calendar", "[io]") {
    CHECK(iso_time(0) == "1970-01-01T00:00:00Z");
    CHECK(iso_time(-14182940) == "1969-07-20T20:17:40Z");
    CHECK(iso_time(951782400) == "2000-02-29T00:00:00Z");
}

TEST_CASE("a number is read to the nearest double, and nothing else is a number", "[io]") {
    CHECK(parse_number("0.1") == 0.1);
    CHECK(parse_number("-.5E+1") == -5);
    CHECK(parse_number("9007199254740993.0000001") == 9007199254740994.0);
    CHECK(parse_number("2.2250738585072014e-308") == 2.2250738585072014e-308);
    CHECK(std::isnan(parse_number("NaN").value_or(0)));
    for (const char* text : {"", " 1", "1 ", "++1", "1,5", "0x10", "1e", "1e999", "1e-999", "-"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_number(text));
    }
}
