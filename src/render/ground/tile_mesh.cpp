#include "render/ground/tile_mesh.hpp"

#include <glm/geometric.hpp>

#include <array>

#include "render/view/daylight.hpp"

namespace lander {
namespace {

constexpr std::int64_t kMostCorners = 64;  // more than this in a tile are too fine to see from where it is drawn
constexpr double kCliffWidth_m = 1e-3;     // a mesh has one height at each place, so a cliff must lean
constexpr double kReliefRamp_m = 5;        // beside the lane, the relief comes in over this distance

std::vector<double> even_lines(double from_m, double size_m, int cells) {
    std::vector<double> lines;
    for (int i = 0; i <= cells; ++i) lines.push_back(from_m + size_m * i / cells);
    return lines;
}

/// Unless it is outside the tile, or there already.
void add_line(std::vector<double>& lines, double at_m) {
    const auto next = std::lower_bound(lines.begin(), lines.end(), at_m);
    if (next != lines.begin() && next != lines.end() && *next != at_m) lines.insert(next, at_m);
}

/// So that the mesh has exactly the heights that contact uses: a line at each of the terrain's corners, and along both
/// sides of the pads.
void add_flight_line_corners(HeightMesh& mesh, const TileKey& key, const Landform& landform) {
    if (distance_to_span(key.z_m(), key.z_m() + key.size_m()) > landform.pad_lane_m()) return;
    const Terrain& terrain = landform.terrain();
    const std::int64_t first = terrain.vertex_before(key.x_m());
    const std::int64_t last = terrain.vertex_before(key.x_m() + key.size_m());
    if (last - first > kMostCorners) return;
    for (std::int64_t number = first + 1; number <= last; ++number) {
        const double x_m = terrain.vertex(number).x_m;
        add_line(mesh.xs_m, x_m);
        const bool is_cliff = terrain.vertex(number - 1).x_m == x_m;
        if (!is_cliff) continue;
        for (const double side : {-1, 1}) add_line(mesh.xs_m, x_m + side * kCliffWidth_m);
    }
    for (const double side : {-1, 1}) add_line(mesh.zs_m, side * landform.pad_lane_m());
}

HeightMesh heights_of(const TileKey& key, const Landform& landform, const Grid& relief_m, int cells) {
    HeightMesh mesh{even_lines(key.x_m(), key.size_m(), cells), even_lines(key.z_m(), key.size_m(), cells), {}};
    add_flight_line_corners(mesh, key, landform);
    std::vector<Landform::Column> columns;
    for (const double x_m : mesh.xs_m) columns.push_back(landform.column(x_m, key.texel_m()));
    for (const double z_m : mesh.zs_m) {
        const Landform::Row row = landform.row(z_m, key.texel_m());
        for (const Landform::Column& column : columns) {
            const double share = smooth_step(0.0, kReliefRamp_m, std::abs(z_m) - column.lane_m);
            mesh.heights_m.push_back(landform.height_m(column, row) +
                                     share * relief_m.between(key.i_at(column.x_m), key.j_at(z_m)));
        }
    }
    return mesh;
}

/// Over several texels, since a vertex stands for many.
glm::vec2 slope_at(const GroundTile& tile, const glm::dvec3& place_m) {
    constexpr double kReach_texels = 4;
    const double i = tile.key.i_at(place_m.x);
    const double j = tile.key.j_at(place_m.z);
    const Grid& surface_m = tile.grids->surface_m;
    return glm::dvec2(surface_m.between(i + kReach_texels, j) - surface_m.between(i - kReach_texels, j),
                      surface_m.between(i, j + kReach_texels) - surface_m.between(i, j - kReach_texels)) /
           (2 * kReach_texels * tile.key.texel_m());
}

/// On a wall, a sample or two in is already the top, so it is found a little way out.
float over_shadow_m(const GroundTile& tile, const glm::dvec3& place_m, const glm::vec2& slope,
                    const Landform& landform) {
    constexpr float kOut_texels = 2;
    constexpr double kMost_sizes = 8;  // keeps "no shadow at all" from swamping a neighbour's
    const glm::vec2 out = slope * (-kOut_texels / std::max(glm::length(slope), 1.0F));
    const double shadow_m =
        tile.grids->shadow_m.between(tile.key.i_at(place_m.x) + out.x, tile.key.j_at(place_m.z) + out.y);
    return static_cast<float>(
        std::min(place_m.y - landform.mean_m() - shadow_m, kMost_sizes * tile.key.size_m() + 1000));
}

GroundVertex vertex_at(const GroundTile& tile, const GroundTile& parent, const glm::dvec3& place_m, double parent_y_m) {
    return {glm::vec3(place_m - tile.origin_m),
            static_cast<float>(parent_y_m - tile.origin_m.y),
            slope_at(tile, place_m),
            slope_at(parent, place_m),
            -1,
            0};
}

void add_triangle(GroundTile& tile, std::size_t a, std::size_t b, std::size_t c) {
    for (const std::size_t corner : {a, b, c}) tile.indices.push_back(static_cast<std::uint16_t>(corner));
}

void add_surface(GroundTile& tile, const GroundTile& parent, const Landform& landform) {
    const HeightMesh& mesh = tile.mesh;
    const std::size_t width = mesh.xs_m.size();
    for (std::size_t j = 0; j < mesh.zs_m.size(); ++j) {
        for (std::size_t i = 0; i < width; ++i) {
            const std::size_t here = tile.vertices.size();
            const glm::dvec3 place_m(mesh.xs_m[i], mesh.heights_m[here], mesh.zs_m[j]);
            GroundVertex& vertex = tile.vertices.emplace_back(
                vertex_at(tile, parent, place_m, parent.mesh.height_m(place_m.x, place_m.z)));
            vertex.over_shadow_m = over_shadow_m(tile, place_m, vertex.slope, landform);
            if (i == 0 || j == 0) continue;
            add_triangle(tile, here - width - 1, here - 1, here - width);
            add_triangle(tile, here - width, here - 1, here);
        }
    }
}

/// A wall hanging from each edge fills any crack against a neighbour of another level.
void add_skirts(GroundTile& tile) {
    const std::size_t width = tile.mesh.xs_m.size();
    const std::size_t depth = tile.mesh.zs_m.size();
    std::vector<std::size_t> rim;
    for (std::size_t i = 0; i + 1 < width; ++i) rim.push_back(i);
    for (std::size_t j = 0; j + 1 < depth; ++j) rim.push_back(j * width + width - 1);
    for (std::size_t i = width - 1; i > 0; --i) rim.push_back((depth - 1) * width + i);
    for (std::size_t j = depth - 1; j > 0; --j) rim.push_back(j * width);

    // Deep skirts are slow to draw, and only a cliff can open a deep crack.
    const double range_m = tile.highest_m - tile.lowest_m;
    const bool has_cliff = range_m > 1.5 * tile.key.size_m();
    const auto drop_m = static_cast<float>(0.02 * tile.key.size_m() + (has_cliff ? 1 : 0.05) * range_m);
    const std::size_t first = tile.vertices.size();
    for (std::size_t k = 0; k < rim.size(); ++k) {
        GroundVertex hem = tile.vertices[rim[k]];
        hem.position_m.y -= drop_m;
        hem.parent_y_m -= drop_m;
        hem.over_shadow_m -= drop_m;
        tile.vertices.push_back(hem);
        const std::size_t next = (k + 1) % rim.size();
        add_triangle(tile, rim[k], rim[next], first + k);
        add_triangle(tile, rim[next], first + next, first + k);
    }
}

/// An angular lump of two rings and a top, in proportions chosen by eye. One that the parent is too coarse to show
/// rises out of the ground as the tile takes over.
void add_boulder(GroundTile& tile, const GroundTile& parent, const Boulder& boulder, const Landform& landform) {
    constexpr std::size_t kSides = 5;
    const TileKey& key = tile.key;
    const glm::dvec2& at = boulder.place_m;
    const glm::dvec3 base_m(at.x, tile.mesh.height_m(at.x, at.y), at.y);
    const double parent_base_m =
        parent.mesh.height_m(at.x, at.y) - (shows_in(boulder, key.parent()) ? 0 : 1.2 * boulder.radius_m);
    const double clear_m =
        base_m.y - landform.mean_m() + boulder.radius_m - tile.grids->shadow_m.between(key.i_at(at.x), key.j_at(at.y));
    const double lit = smooth_step(-boulder.radius_m, boulder.radius_m, clear_m);
    const glm::dvec3 sun = sun_at(landform.sky(), at.x, at.y);

    const GroundVertex base = vertex_at(tile, parent, base_m, parent_base_m);

    Random random(boulder.shape);
    const double twist_rad = random.uniform(0, 2 * kPi);
    const double squat = random.uniform(0.6, 1);
    const auto corner = [&](double turns, double out, double up) {
        const double angle_rad = twist_rad + 2 * kPi * (turns + random.uniform(-0.07, 0.07));
        const double reach = out * random.uniform(0.65, 1.15);
        return glm::dvec3(reach * std::cos(angle_rad), squat * up * random.uniform(0.6, 1.15),
                          reach * std::sin(angle_rad)) *
               boulder.radius_m;
    };
    std::array<glm::dvec3, kSides> low{};
    std::array<glm::dvec3, kSides> high{};
    for (std::size_t k = 0; k < kSides; ++k) {
        low[k] = corner(static_cast<double>(k) / kSides, 1.15, -0.9);
        high[k] = corner((static_cast<double>(k) + 0.5) / kSides, 0.9, 0.65);
    }
    const bool is_few_pixels = !shows_in(boulder, key.parent());
    const glm::dvec3 top = corner(0, 0.3, 1);
    const auto face = [&](const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
        const double sunlight = 0.7 * lit * std::max(0.0, glm::dot(glm::normalize(glm::cross(b - a, c - a)), sun));
        const std::size_t first = tile.vertices.size();
        for (const glm::dvec3& offset_m : {a, b, c}) {
            GroundVertex& vertex = tile.vertices.emplace_back(base);
            vertex.position_m += offset_m;
            vertex.parent_y_m += static_cast<float>(offset_m.y);
            vertex.boulder_sunlight = static_cast<float>(sunlight);
        }
        add_triangle(tile, first, first + 1, first + 2);
    };
    for (std::size_t k = 0; k < kSides; ++k) {
        const std::size_t next = (k + 1) % kSides;
        if (is_few_pixels) {
            face(low[k] * 1.5, top, low[next] * 1.5);
            continue;
        }
        face(low[k], high[k], low[next]);
        face(low[next], high[k], high[next]);
        face(high[k], top, high[next]);
    }
}

/// Moves to the end the triangles on which rock.frag could draw anything, since it costs more.
void sort_out_rock(GroundTile& tile) {
    constexpr float kLeastFaceSlope = 1.1F;  // where its `bare` starts from
    constexpr float kLeastSmoothSlope = 0.95F;
    std::vector<std::uint16_t> rock;
    std::size_t kept = 0;
    for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
        const std::array corners{tile.indices[first], tile.indices[first + 1], tile.indices[first + 2]};
        const auto at = [&](std::size_t corner) -> const GroundVertex& { return tile.vertices[corners[corner]]; };
        const glm::vec3 face = glm::cross(at(1).position_m - at(0).position_m, at(2).position_m - at(0).position_m);
        const float steepest = std::max({glm::length(at(0).slope), glm::length(at(1).slope), glm::length(at(2).slope)});
        const bool is_rock = at(0).boulder_sunlight < 0 && steepest > kLeastSmoothSlope &&
                             glm::length(glm::vec2(face.x, face.z)) > kLeastFaceSlope * std::abs(face.y);
        for (const std::uint16_t corner : corners) (is_rock ? rock.emplace_back() : tile.indices[kept++]) = corner;
    }
    tile.first_rock_index = kept;
    std::ranges::copy(rock, tile.indices.begin() + static_cast<std::ptrdiff_t>(kept));
}

}  // namespace

double HeightMesh::height_m(double x_m, double z_m) const {
    const auto cell = [](const std::vector<double>& lines, double at_m) {
        return static_cast<std::size_t>(std::upper_bound(lines.begin() + 1, lines.end() - 1, at_m) - lines.begin()) - 1;
    };
    const std::size_t i = cell(xs_m, x_m);
    const std::size_t j = cell(zs_m, z_m);
    const double u = (x_m - xs_m[i]) / (xs_m[i + 1] - xs_m[i]);
    const double v = (z_m - zs_m[j]) / (zs_m[j + 1] - zs_m[j]);
    const auto corner = [&](std::size_t right, std::size_t down) {
        return heights_m[(j + down) * xs_m.size() + i + right];
    };
    // The cell is cut along the same diagonal as in add_surface.
    if (u + v <= 1) return corner(0, 0) + u * (corner(1, 0) - corner(0, 0)) + v * (corner(0, 1) - corner(0, 0));
    return corner(1, 1) + (1 - u) * (corner(0, 1) - corner(1, 1)) + (1 - v) * (corner(1, 0) - corner(1, 1));
}

void build_tile_mesh(GroundTile& tile, const GroundTile* parent, const Landform& landform, const Grid& relief_m,
                     const std::vector<Boulder>& boulders, int cells) {
    const TileKey& key = tile.key;
    // The largest tiles of a globe bend so far that its edge would show corners.
    constexpr int kLeastBentCells = 16;
    const bool is_bent_far = landform.is_round() && key.size_m() > landform.radius_m() / 4;
    tile.mesh = heights_of(key, landform, relief_m, is_bent_far ? std::max(cells, kLeastBentCells) : cells);
    const auto [lowest, highest] = std::minmax_element(tile.mesh.heights_m.begin(), tile.mesh.heights_m.end());
    tile.lowest_m = *lowest;
    tile.highest_m = *highest;
    tile.origin_m = {key.x_m(), tile.lowest_m, key.z_m()};

    const GroundTile& coarser = parent != nullptr ? *parent : tile;
    add_surface(tile, coarser, landform);
    add_skirts(tile);
    for (const Boulder& boulder : boulders) {
        if (!shows_in(boulder, key) || TileKey::at(boulder.place_m.x, boulder.place_m.y, key.level, key.unit_m) != key)
            continue;
        add_boulder(tile, coarser, boulder, landform);
        tile.highest_m =
            std::max(tile.highest_m, tile.mesh.height_m(boulder.place_m.x, boulder.place_m.y) + boulder.radius_m);
    }
    sort_out_rock(tile);
}

}  // namespace lander
