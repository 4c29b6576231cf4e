#include "app/hud/scene_signs.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <array>

#include "app/hud/instruments.hpp"
#include "app/hud/label_placer.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"
#include "render/land/landform.hpp"

namespace lander {
namespace {

constexpr int kMostLabelledPads = 24;  // more would hide the ground
constexpr Point kRightwards(1, 0);
constexpr Point kDownwards(0, 1);

void draw_mark_shape(const Canvas& canvas, const Point& at, WorldMark::Shape shape, Color color, float width) {
    if (shape == WorldMark::Shape::Ring) return canvas.ring(at, 9, color, width);
    if (shape == WorldMark::Shape::Bar)
        return canvas.path(std::array{at - Point(13, 0), at + Point(13, 0)}, color, width);
    for (const float side : {-7.0F, 7.0F})
        canvas.path(std::array{at + Point(side, -7), at - Point(side, -7)}, color, width);
}

/// Empty for a pad that there is nothing wrong with.
std::string pad_warning(const Pane& pane, int number) {
    if (pane.view->scene.is_approach_too_fast(number)) return " TOO FAST";
    if (is_in_reach(pane.view->reach, number) == false) return pane.seen.map_share > 0 ? " OUT" : " OUT OF REACH";
    return "";
}

std::string pad_text(const Pane& pane, int number) {
    const Scene& scene = pane.view->scene;
    if (scene.taken_pad == number) return "TAKEN";
    return fmt::format("{}x{}", scene.scenario->terrain->pad(number).multiplier, pad_warning(pane, number));
}

/// A flight and its scene as the pane has it.
struct Signed {
    const FlightView* view;
    const Scene* scene;
};

/// Shapes go down first, and then labels wherever there is room, the most urgent first.
class SignPainter {
public:
    SignPainter(const Canvas& canvas, const Box& clear, const Pane& pane)
        : canvas_(canvas), clear_(clear), pane_(pane), scene_(pane.view->scene), placer_(clear) {
        for (const Box& box : ships_and_pads(pane)) placer_.keep_clear(box);
    }

    void draw_shapes(const Signed& flight) {
        if (const std::optional<Box> gauge = draw_lander_gauge(canvas_, clear_, pane_, *flight.view, *flight.scene))
            placer_.keep_clear(*gauge);
        for (const WorldMark& mark : flight.view->marks) {
            const std::optional<Point> at = place_of(mark, *flight.scene);
            if (!at) continue;
            draw_mark_shape(canvas_, *at, mark.shape, ink::kPanel, 5);
            draw_mark_shape(canvas_, *at, mark.shape, color_of(mark.tone), 2.5F);
            placer_.keep_clear({*at - 9.0F, *at + 9.0F});
        }
    }

    /// From above, the lander stands in front of its pad, so the pad's edge is drawn over it.
    void outline_target_pad() const {
        if (!scene_.target_pad || !pane_.looks_down() || has_ended(scene_.state)) return;
        const Terrain& terrain = *scene_.scenario->terrain;
        const Pad& pad = terrain.pad(*scene_.target_pad);
        const glm::dvec3 half_m(pad.width_m() / 2, 0, pad_half_depth_m(scene_.scenario->vehicle));
        const Color color = faded(color_of_pad(scene_, *scene_.target_pad), 0.9F);
        for (const double end : {-1, 1}) {
            const glm::dvec3 edge_m = scene_.pad_m(*scene_.target_pad) + glm::dvec3(end * half_m.x, 0, 0);
            if (terrain.is_endless(pad) || !pane_.shows(edge_m, clear_)) continue;
            const auto at = [&](double inward, double side) {
                return pane_.place(edge_m +
                                   glm::dvec3(-end * inward * std::min(half_m.x, half_m.z), 0, side * half_m.z));
            };
            canvas_.path(std::array{at(0.5, -1), at(0, -1), at(0, 1), at(0.5, 1)}, color, 2.5F);
        }
    }

    void label_flight(const Signed& flight) {
        const FlightView& view = *flight.view;
        const Scene& scene = *flight.scene;
        const bool is_left_player = !view.player.empty() && scene.livery == Livery::Gold;
        const Point outwards = is_left_player ? -kRightwards : kRightwards;
        const Point lander = pane_.place(scene.lander_m());
        if (pane_.shows(scene.lander_m(), clear_)) {
            if (!view.player.empty())
                label(lander, -kDownwards, is_left_player ? "P1" : "P2", ink::kPlayers[is_left_player ? 0 : 1],
                      Face::Small);
            if (view.countdown > 0) label(lander, -outwards, std::to_string(view.countdown), ink::kText, Face::Banner);
            label(lander, outwards, view.cue.text, color_of(view.cue.tone), Face::Figure);
            if (pane_.looks_down() && !has_ended(scene.state) && is_landing_near(scene)) {
                label(lander, -outwards,
                      fmt::format("{} up, {:.0f}°",
                                  distance_text(std::max(altitude_m(*scene.scenario, scene.state), 0.0)),
                                  degrees(tilt_rad(scene.state.attitude))),
                      ink::kText, Face::Body);
            }
        }
        for (const WorldMark& mark : view.marks) {
            if (const std::optional<Point> at = place_of(mark, scene))
                label(*at, outwards, mark.label, color_of(mark.tone), Face::Body);
        }
    }

    /// A marker on it if it is in view, and otherwise a pointer.
    void label_goal() {
        const std::optional<glm::dvec3> point_m = goal_m(scene_);
        if (!point_m) return;
        const std::optional<int> pad = scene_.target_pad;
        const Color color = pad ? color_of_pad(scene_, *pad) : ink::kAccent;
        const std::string text =
            pad ? pad_text(pane_, *pad) + "  " + distance_text(glm::distance(*point_m, scene_.lander_m()))
                : "TARGET  " + distance_text(target_from(*scene_.scenario, scene_.state).range_m());
        if (const std::optional<Pointer> pointer = pointer_to(*point_m, pane_, clear_)) {
            canvas_.arrowhead(pointer->tip + pointer->way * 3.0F, pointer->way, 25, ink::kPanel);
            canvas_.arrowhead(pointer->tip, pointer->way, 20, color);
            const Point middle = pointer->tip - pointer->way * 10.0F;
            placer_.keep_clear({middle - 13.0F, middle + 13.0F});
            const bool is_at_side = std::abs(pointer->tip.x - clear_.center().x) > clear_.size().x / 2 - 40;
            label(middle,
                  is_at_side ? kRightwards * std::copysign(1.0F, -pointer->way.x)
                             : kDownwards * std::copysign(1.0F, -pointer->way.y),
                  text, color, Face::Small);
        } else if (!pad) {
            label(pane_.place(*point_m), kDownwards, text, color, Face::Small);
        } else {
            label_pad(*pad);
            mark_target_pad(pane_.place(*point_m), color);
        }
    }

    void label_other_pads() {
        if (has_target(*scene_.scenario) && !scene_.target_pad) return;
        int count = 0;
        for (int pad = 0; pad < std::ssize(scene_.scenario->terrain->pads()) && count < kMostLabelledPads; ++pad) {
            if (scene_.target_pad == pad || !pane_.shows(scene_.pad_m(pad), clear_)) continue;
            label_pad(pad);
            ++count;
        }
    }

private:
    std::optional<Point> place_of(const WorldMark& mark, const Scene& scene) const {
        const glm::dvec3 point_m(mark.position_m.x + scene.lap_shift_m, mark.position_m.y, 0);
        return pane_.shows(point_m, clear_) ? std::optional(pane_.place(point_m)) : std::nullopt;
    }

    void label(const Point& anchor, const Point& way, const std::string& text, Color color, Face face) {
        if (text.empty()) return;
        if (const std::optional<Point> middle = placer_.place(anchor, canvas_.tag_size(text, face), way))
            canvas_.tag(*middle, text, color, face);
    }

    void label_pad(int pad) {
        const bool is_target = scene_.target_pad == pad;
        const bool is_lost = is_in_reach(pane_.view->reach, pad) == false && !is_target;
        label(pane_.place(scene_.pad_m(pad)), kDownwards, pad_text(pane_, pad),
              is_lost ? ink::kDim : color_of_pad(scene_, pad),
              is_target ? Face::Figure : (is_lost ? Face::Small : Face::Body));
    }

    /// An arrow over it, while the lander is far enough above for one to fit.
    void mark_target_pad(const Point& pad, Color color) {
        constexpr float kFurthest = 45;
        const std::optional<Point> middle = LabelPlacer(placer_).place(pad, {18, 16}, -kDownwards);
        if (!middle || middle->x != pad.x || middle->y > pad.y || pad.y - middle->y > kFurthest) return;
        placer_.keep_clear({*middle - 9.0F, *middle + 9.0F});
        canvas_.arrowhead(*middle + Point(0, 10), kDownwards, 19, ink::kPanel);
        canvas_.arrowhead(*middle + Point(0, 7), kDownwards, 14, color);
    }

    const Canvas& canvas_;
    Box clear_;
    const Pane& pane_;
    const Scene& scene_;
    LabelPlacer placer_;
};

}  // namespace

void draw_scene_signs(const Canvas& canvas, const Box& clear, const Pane& pane, const FlightView* rival) {
    const Scene& scene = pane.view->scene;
    std::vector<Signed> flights{{pane.view, &scene}};
    if (rival != nullptr) flights.push_back({rival, scene.other.get()});
    SignPainter painter(canvas, clear, pane);
    painter.outline_target_pad();
    for (const Signed& flight : flights) painter.draw_shapes(flight);
    for (const Signed& flight : flights) painter.label_flight(flight);
    painter.label_goal();
    if (!has_ended(scene.state) || (rival != nullptr && !rival->summary)) painter.label_other_pads();
}

}  // namespace lander
