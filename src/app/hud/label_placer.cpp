#include "app/hud/label_placer.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace lander {

std::optional<Point> LabelPlacer::place(const Point& anchor, const Point& size, const Point& way) {
    constexpr float kStep = 4;
    constexpr int kMostSteps = 60;
    // A label goes this many steps further its own way before it tries another, so that it seldom changes sides.
    constexpr int kLoyalSteps = 16;
    const std::array ways{way, -way, Point(way.y, way.x), Point(-way.y, -way.x)};
    for (int cost = 0; cost <= kMostSteps; ++cost) {
        for (const Point& tried : ways) {
            const int steps = tried == way ? cost : cost - kLoyalSteps;
            if (steps < 0) continue;
            const Point beside = anchor + tried * (size / 2.0F + kStep * static_cast<float>(steps + 2));
            const Point middle =
                glm::min(glm::max(beside, clear_.min + size / 2.0F + 1.0F), clear_.max - size / 2.0F - 1.0F);
            const Box box{middle - size / 2.0F, middle + size / 2.0F};
            const auto is_in_the_way = [&](const Box& taken) { return taken.overlaps(box.inset(-2)); };
            if (!clear_.holds(box.min) || !clear_.holds(box.max) || std::ranges::any_of(taken_, is_in_the_way))
                continue;
            taken_.push_back(box);
            return middle;
        }
    }
    return std::nullopt;
}

}  // namespace lander
