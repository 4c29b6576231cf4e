#include "render/ships/ship_model.hpp"

#include "lander/sim/contact.hpp"
#include "render/ships/crowding.hpp"
#include "render/ships/model_builder.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("the model stands on the physics' feet, for each vehicle", "[render]") {
    for (const std::string& name : shipped_names(kVehicles)) {
        const Vehicle vehicle = in_space({"vehicle.base=" + name}).vehicle;
        const ShipModel model = make_lander_model(vehicle);
        for (const glm::dvec2& foot_m : feet_m(vehicle, {})) {
            CHECK(std::any_of(model.vertices.begin(), model.vertices.end(), [&](const ModelVertex& vertex) {
                return glm::distance(glm::dvec3(vertex.position_m), glm::dvec3(foot_m, 0)) < 1e-5;
            }));
        }
        const auto probes = model.vertices.begin() + static_cast<std::ptrdiff_t>(model.solid_vertices());
        CHECK(std::none_of(model.vertices.begin(), probes, [&](const ModelVertex& vertex) {
            return vertex.position_m.y < -vehicle.center_height_m - 1e-5;
        }));
    }
}

TEST_CASE("the body has the same shape on a tall vehicle as on Apollo's, whose probes are 1.7 m long", "[render]") {
    const auto shape_of = [](const std::string& name) {
        const ShipModel model = make_lander_model(in_space({"vehicle.base=" + name}).vehicle);
        glm::vec3 low_m(1e9F);
        glm::vec3 high_m(-1e9F);
        for (std::size_t i = 0; i < model.parts[0].vertex_count; ++i) {
            low_m = glm::min(low_m, model.vertices[i].position_m);
            high_m = glm::max(high_m, model.vertices[i].position_m);
        }
        return (high_m.y - low_m.y) / (high_m.x - low_m.x);
    };
    CHECK_THAT(shape_of("classic"), within(1e-5, shape_of("apollo")));
    const ShipModel apollo = make_lander_model(in_space({"vehicle.base=apollo"}).vehicle);
    CHECK_THAT(
        std::ranges::min(apollo.vertices, {}, [](const ModelVertex& at) { return at.position_m.y; }).position_m.y,
        within(0.02, -3.5 - 1.7));
}

TEST_CASE("a corner is twice as crowded as a wall, and open space not at all", "[render]") {
    ModelBuilder builder;
    builder.polygon({{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}, {});
    builder.polygon({{0, -1, -1}, {0, 1, -1}, {0, 1, 1}, {0, -1, 1}}, {});
    builder.end_part();
    const std::vector<std::uint8_t> cells = crowding_of(builder.model);
    const auto at = [&](std::size_t x, std::size_t y) { return cells[(std::size_t{20} * 40 + y) * 40 + x]; };
    CHECK_THAT(at(28, 21), within(5, 255.0 / 4));
    CHECK_THAT(at(21, 21), within(8, 255.0 / 2));
    CHECK(at(28, 28) == 0);
}
