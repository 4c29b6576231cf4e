#include "render/ground/tile_mesh.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <array>
#include <limits>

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
    HeightMesh mesh{even_lines(key.x_m(), key.size_m(), cells),
                    even_lines(key.z_m(), key.size_m(), cells),
                    {},
                    landform.pad_lane_m() + key.size_m() / kTilePatches,
                    {}};
    const std::vector<double> even_m = mesh.xs_m;
    add_flight_line_corners(mesh, key, landform);
    for (int i = 0; const double x_m : mesh.xs_m) {
        mesh.even_columns.push_back(std::ranges::binary_search(even_m, x_m) ? i : mesh.even_columns.back());
        ++i;
    }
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

/// Whether rock.frag could draw anything on the triangle.
bool may_be_rock(const GroundVertex& a, const GroundVertex& b, const GroundVertex& c) {
    constexpr float kLeastFaceSlope = 1.1F;  // where its `bare` starts from
    constexpr float kLeastSmoothSlope = 0.95F;
    const glm::vec3 face = glm::cross(b.position_m - a.position_m, c.position_m - a.position_m);
    return a.boulder_sunlight < 0 &&
           std::max({glm::length(a.slope), glm::length(b.slope), glm::length(c.slope)}) > kLeastSmoothSlope &&
           glm::length(glm::vec2(face.x, face.z)) > kLeastFaceSlope * std::abs(face.y);
}

void add_triangle(const GroundTile& tile, Triangles& to, std::size_t a, std::size_t b, std::size_t c) {
    if (a == b || b == c || c == a) return;
    const glm::vec3 middle_m =
        (tile.vertices[a].position_m + tile.vertices[b].position_m + tile.vertices[c].position_m) / 3.0F;
    const glm::ivec2 patch = glm::clamp(
        glm::ivec2(glm::dvec2(middle_m.x, middle_m.z) * (kTilePatches / tile.key.size_m())), 0, kTilePatches - 1);
    to.push_back({{static_cast<std::uint16_t>(a), static_cast<std::uint16_t>(b), static_cast<std::uint16_t>(c)},
                  static_cast<std::uint8_t>(patch.y * kTilePatches + patch.x),
                  may_be_rock(tile.vertices[a], tile.vertices[b], tile.vertices[c])});
}

TileQuarter& quarter_at(GroundTile& tile, double x_m, double z_m) {
    const double half_m = tile.key.size_m() / 2;
    return tile.quarters[(x_m < tile.key.x_m() + half_m ? 0 : 1) + (z_m < tile.key.z_m() + half_m ? 0 : 2)];
}

void add_vertices(GroundTile& tile, const GroundTile& parent, const Landform& landform) {
    for (const double z_m : tile.mesh.zs_m) {
        for (const double x_m : tile.mesh.xs_m) {
            const glm::dvec3 place_m(x_m, tile.mesh.heights_m[tile.vertices.size()], z_m);
            tile.parent_heights_m.push_back(parent.mesh.height_m(x_m, z_m));
            GroundVertex& vertex =
                tile.vertices.emplace_back(vertex_at(tile, parent, place_m, tile.parent_heights_m.back()));
            vertex.over_shadow_m = over_shadow_m(tile, place_m, vertex.slope, landform);
        }
    }
}

void add_surface(GroundTile& tile) {
    const HeightMesh& mesh = tile.mesh;
    const auto bounds = [&](const std::vector<double>& lines_m) {
        const auto middle = std::ranges::lower_bound(lines_m, lines_m.front() + (0.5 - 1e-9) * tile.key.size_m());
        return glm::ivec3(0, middle - lines_m.begin(), lines_m.size() - 1);
    };
    const glm::ivec3 along = bounds(mesh.xs_m);
    const glm::ivec3 across = bounds(mesh.zs_m);
    for (int number = 0; TileQuarter & quarter : tile.quarters) {
        quarter.first = {along[number % 2], across[number / 2]};
        quarter.last = {along[number % 2 + 1], across[number / 2 + 1]};
        ++number;
        for (int j = quarter.first.y; j < quarter.last.y; ++j) {
            for (int i = quarter.first.x; i < quarter.last.x; ++i) {
                const auto corner = [&](int right, int down) { return mesh.drawn_index({i + right, j + down}); };
                add_triangle(tile, quarter.surface, corner(0, 0), corner(0, 1), corner(1, 0));
                add_triangle(tile, quarter.surface, corner(1, 0), corner(0, 1), corner(1, 1));
            }
        }
    }
}

/// The crossings along one side of a part of a mesh, in order round it.
struct Rim {
    Rim(const glm::ivec2& first, const glm::ivec2& last, std::size_t side)
        : start(std::array<glm::ivec2, 4>{{first, {last.x, first.y}, last, {first.x, last.y}}}[side]),
          along(kTileSides[(side + 1) % kTileSides.size()]),
          steps((last - first)[side % 2 == 0 ? 0 : 1]) {}
    Rim(const TileQuarter& quarter, std::size_t side) : Rim(quarter.first, quarter.last, side) {}

    glm::ivec2 at(int step) const { return start + along * step; }

    glm::ivec2 start;
    glm::ivec2 along;
    int steps;
};

/// Two tiles that met exactly would leave a pinhole here and there, since each rounds its own way. So each runs on for
/// a small fraction of a pixel.
void overlap_neighbours(GroundTile& tile) {
    constexpr float kOverlap_cells = 1.0F / 256;
    for (std::size_t side = 0; side < kTileSides.size(); ++side) {
        const Rim rim(tile.quarters.front().first, tile.quarters.back().last, side);
        for (int k = 0; k <= rim.steps; ++k) {
            GroundVertex& edge = tile.vertices[tile.mesh.index(rim.at(k))];
            const GroundVertex& inner = tile.vertices[tile.mesh.index(rim.at(k) - kTileSides[side])];
            edge.position_m += (edge.position_m - inner.position_m) * kOverlap_cells;
            edge.parent_y_m += (edge.parent_y_m - inner.parent_y_m) * kOverlap_cells;
        }
    }
}

void add_skirts(GroundTile& tile, TileQuarter& quarter) {
    // Deep skirts are slow to draw, and only a cliff can open a deep crack.
    const double range_m = tile.highest_m - tile.lowest_m;
    const bool has_cliff = range_m > 1.5 * tile.key.size_m();
    const auto drop_m = static_cast<float>(0.02 * tile.key.size_m() + (has_cliff ? 1 : 0.05) * range_m);
    for (std::size_t side = 0; side < kTileSides.size(); ++side) {
        const Rim rim(quarter, side);
        for (int k = 0; k <= rim.steps; ++k) {
            const std::size_t here = tile.vertices.size();
            const std::size_t top = tile.mesh.drawn_index(rim.at(k));
            const std::size_t last_top = tile.mesh.drawn_index(rim.at(std::max(k - 1, 0)));
            if (k > 0 && top == last_top) continue;
            GroundVertex hem = tile.vertices[top];
            hem.position_m.y -= drop_m;
            hem.parent_y_m -= drop_m;
            hem.over_shadow_m -= drop_m;
            tile.vertices.push_back(hem);
            if (k == 0) continue;
            add_triangle(tile, quarter.skirts[side], last_top, top, here - 1);
            add_triangle(tile, quarter.skirts[side], top, here, here - 1);
        }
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
        add_triangle(tile, quarter_at(tile, at.x, at.y).surface, first, first + 1, first + 2);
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

/// From the shaded surface, which is what finer tiles follow, and from this tile's own vertices.
std::vector<glm::vec2> patch_heights_of(const GroundTile& tile, const Landform& landform, double tallest_boulder_m) {
    constexpr int kPatch_texels = kTileTexels / kTilePatches;
    const auto to_origin_m = static_cast<float>(landform.mean_m() - tile.origin_m.y);
    // For finer relief, and for the boulders that are too small to show yet.
    const auto margin_m = static_cast<float>(2.5 * tile.key.texel_m());
    const auto lines_round = [&](const std::vector<double>& lines_m, int patch) {
        const double patch_m = tile.key.size_m() / kTilePatches;
        const auto from = std::ranges::lower_bound(lines_m, lines_m.front() + (patch - 1e-6) * patch_m);
        const auto to = std::ranges::upper_bound(lines_m, lines_m.front() + (patch + 1 + 1e-6) * patch_m);
        return std::pair(static_cast<std::size_t>(from - lines_m.begin()),
                         static_cast<std::size_t>(to - lines_m.begin()));
    };
    std::vector<glm::vec2> heights_m;
    for (int row = 0; row < kTilePatches; ++row) {
        GridLine<float> lowest_m;
        GridLine<float> highest_m;
        lowest_m.values.fill(std::numeric_limits<float>::max());
        highest_m.values.fill(std::numeric_limits<float>::lowest());
        for (int j = kTileApron + row * kPatch_texels - 1; j <= kTileApron + (row + 1) * kPatch_texels; ++j) {
            for (int i = 0; i < kGridSize; ++i) {
                lowest_m[i] = std::min(lowest_m[i], tile.grids->surface_m(i, j));
                highest_m[i] = std::max(highest_m[i], tile.grids->surface_m(i, j));
            }
        }
        const auto [first_j, end_j] = lines_round(tile.mesh.zs_m, row);
        for (int column = 0; column < kTilePatches; ++column) {
            const int first = kTileApron + column * kPatch_texels - 1;
            float low_m = to_origin_m + *std::min_element(&lowest_m[first], &lowest_m[first + kPatch_texels + 2]);
            float high_m = to_origin_m + *std::max_element(&highest_m[first], &highest_m[first + kPatch_texels + 2]);
            const auto [first_i, end_i] = lines_round(tile.mesh.xs_m, column);
            for (std::size_t j = first_j; j < end_j; ++j) {
                for (std::size_t i = first_i; i < end_i; ++i) {
                    const GroundVertex& vertex = tile.vertices[j * tile.mesh.xs_m.size() + i];
                    low_m = std::min({low_m, vertex.position_m.y, vertex.parent_y_m});
                    high_m = std::max({high_m, vertex.position_m.y, vertex.parent_y_m});
                }
            }
            heights_m.emplace_back(low_m - margin_m, high_m + margin_m + tallest_boulder_m);
        }
    }
    return heights_m;
}

}  // namespace

double HeightMesh::height_m(double x_m, double z_m) const {
    const auto cell = [](const std::vector<double>& lines, double at_m) {
        return static_cast<std::size_t>(std::upper_bound(lines.begin() + 1, lines.end() - 1, at_m) - lines.begin()) - 1;
    };
    std::size_t left = cell(xs_m, x_m);
    std::size_t right = left + 1;
    const std::size_t j = cell(zs_m, z_m);
    const bool is_on_near_row = (z_m == zs_m[j] || z_m == zs_m[j + 1]) && std::abs(z_m) <= corners_reach_m;
    if (std::max(-zs_m[j], zs_m[j + 1]) > corners_reach_m && !is_on_near_row) {
        left = static_cast<std::size_t>(even_columns[left]);
        while (even_columns[right] == even_columns[left]) ++right;
    }
    const double u = (x_m - xs_m[left]) / (xs_m[right] - xs_m[left]);
    const double v = (z_m - zs_m[j]) / (zs_m[j + 1] - zs_m[j]);
    const auto corner = [&](int across, std::size_t down) {
        return heights_m[(j + down) * xs_m.size() + (across == 0 ? left : right)];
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
    add_vertices(tile, coarser, landform);
    add_surface(tile);
    overlap_neighbours(tile);
    for (TileQuarter& quarter : tile.quarters) add_skirts(tile, quarter);
    double tallest_boulder_m = 0;
    for (const Boulder& boulder : boulders) {
        if (!shows_in(boulder, key) || TileKey::at(boulder.place_m.x, boulder.place_m.y, key.level, key.unit_m) != key)
            continue;
        add_boulder(tile, coarser, boulder, landform);
        tallest_boulder_m = std::max(tallest_boulder_m, boulder.radius_m);
        tile.highest_m =
            std::max(tile.highest_m, tile.mesh.height_m(boulder.place_m.x, boulder.place_m.y) + boulder.radius_m);
    }
    tile.patch_heights_m = patch_heights_of(tile, landform, tallest_boulder_m);
}

bool edges_meet(const GroundPiece& piece, std::size_t side, const GroundPiece& neighbour) {
    if (piece.tile == neighbour.tile) return true;
    const Rim ours(piece.quarter(), side);
    const Rim theirs(neighbour.quarter(), (side + 2) % kTileSides.size());
    if (ours.steps != theirs.steps) return false;
    const auto place_m = [](const GroundTile& tile, const glm::ivec2& lines) {
        const std::size_t index = tile.mesh.drawn_index(lines);
        return glm::dvec4(tile.mesh.xs_m[static_cast<std::size_t>(lines.x)],
                          tile.mesh.zs_m[static_cast<std::size_t>(lines.y)], tile.mesh.heights_m[index],
                          tile.parent_heights_m[index]);
    };
    const double most_gap_m = 0.004 * piece.tile->key.texel_m();  // that the overlap closes
    for (int k = 0; k <= ours.steps; ++k) {
        if (glm::distance(place_m(*piece.tile, ours.at(k)), place_m(*neighbour.tile, theirs.at(ours.steps - k))) >
            most_gap_m)
            return false;
    }
    return true;
}

}  // namespace lander
