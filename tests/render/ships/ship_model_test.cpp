#include "render/ships/ship_model.hpp"

#include "lander/sim/contact.hpp"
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
        CHECK(std::none_of(model.vertices.begin(), model.vertices.end(), [&](const ModelVertex& vertex) {
            return vertex.position_m.y < -vehicle.center_height_m - 1e-5;
        }));
    }
}
