// A campaign's statistics when its runs, or its failures, are few.
#include <cmath>

#include "lander/analysis/statistics.hpp"
#include "lander/sim/random.hpp"
#include "support/catch.hpp"

using namespace lander;

TEST_CASE("a mean's margin has Student's t", "[analysis]") {
    // The 97.5% points, from the NIST/SEMATECH handbook's table.
    const auto [count, t] = GENERATE(table<std::size_t, double>(
        {{2, 12.706}, {3, 4.303}, {4, 3.182}, {11, 2.228}, {30, 2.045}, {101, 1.984}, {50'000, 1.960}}));
    std::vector<double> values(count, 0.0);
    values[0] = static_cast<double>(count);  // which gives a standard error of 1
    CHECK_THAT(margin_of_mean(values), within(5e-4, t));
}

TEST_CASE("the chance of few failures is exact", "[analysis]") {
    const double all_in_one_fifth = 5 * (200.0 / 1000) * (199.0 / 999) * (198.0 / 998);
    CHECK(chance_of_unevenness({{{0, 200}, {3, 200}, {0, 200}, {0, 200}, {0, 200}}}) == Approx(all_in_one_fifth));
    CHECK(chance_of_unevenness({{{200, 200}, {197, 200}, {200, 200}, {200, 200}, {200, 200}}}) ==
          Approx(all_in_one_fifth));
    CHECK(chance_of_unevenness({{{1, 200}, {1, 200}, {1, 200}, {1, 200}, {1, 200}}}) == Approx(1));
}

TEST_CASE("failures that fall at random raise no more false alarms than is stated", "[analysis]") {
    constexpr int kCampaigns = 4000;
    const int failures = GENERATE(2, 4, 7, 12, 130);
    Random random(7);
    int alarms = 0;
    for (int campaign = 0; campaign < kCampaigns; ++campaign) {
        Fifths fifths;
        fifths.fill({0, 20'000});
        for (int failure = 0; failure < failures; ++failure)
            ++fifths[static_cast<std::size_t>(random.uniform(0, 5))].hits;
        alarms += chance_of_unevenness(fifths) < 0.02 ? 1 : 0;
    }
    CHECK(alarms < 0.02 * kCampaigns + 3 * std::sqrt(0.02 * kCampaigns));
}
