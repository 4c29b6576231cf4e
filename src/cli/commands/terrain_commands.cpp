#include "cli/commands/terrain_commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "height_maps/profiles/elevation_profile.hpp"
#include "height_maps/site.hpp"
#include "height_maps/terrain_drawing.hpp"
#include "io/base/units.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/scenery_file.hpp"
#include "lander/io/terrain_file.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

using Text = const std::string&;

/// What both commands that make a terrain are told.
struct NewTerrain {
    std::string output;
    std::string name;
    PadPlan pads;
};

struct ImportOptions : NewTerrain {
    std::string input;
    MapOptions map;
    LineChoice line;
    ProfileOptions profile;
};

struct GenerateOptions : NewTerrain {
    ReliefPlan relief;
    std::optional<double> spacing_m;
};

TerrainHeader header_for(const NewTerrain& options) {
    if (lower_case(Path(options.output).extension().string()) != kTerrains.extension) {
        throw InputError("-o", "needs the terrain file to write, with a name that ends in .ter");
    }
    TerrainHeader header;
    header.name = options.name.empty() ? Path(options.output).stem().string() : options.name;
    return header;
}

void save_new_terrain(Text path, const Terrain& terrain, const TerrainHeader& header) {
    write_file_atomically(path, to_text(terrain, header));
    fmt::print("{}Fly it: lander --terrain {}\n", pad_table(terrain), shell_word(path));
}

Terrain terrain_from_profile(const ImportOptions& options, TerrainHeader& header, const Warn& warn) {
    const ProfileTable table(options.input);
    const MapOptions& map = options.map;
    const LineChoice& line = options.line;
    if (map.pixel_m || map.globe_west_deg || map.band || map.crop || line.from_px || line.to_px || line.through_px ||
        line.latitude_deg || line.longitude_deg || line.heading_deg || line.length_m) {
        throw InputError(options.input,
                         "it is a profile, so the options for a map's pixels and its flight line do not apply");
    }
    ProfileSite site = profile_site(table, options.profile, map, options.pads, warn);
    header.comment = fmt::format("Heights from {}, as far as x = {:.0f} m. The rest closes the seam.",
                                 Path(options.input).filename().string(), site.real_width_m);
    header.start_x_m = start_near(site.terrain, site.real_width_m / 2);
    return std::move(site.terrain);
}

/// Writes its scenery too.
Terrain terrain_from_map(MapFile& file, const ImportOptions& options, TerrainHeader& header, const Warn& warn) {
    if (!options.profile.columns.empty() || !options.profile.units_m.empty()) {
        throw InputError(options.input, "it is a map, and --columns and --units are for profiles; see --height-scale");
    }
    claim_scenery_beside(options.output, "-o");
    Site site = imported_site(read_height_map(file, options.input, options.map, options.line, warn), options.line,
                              options.pads, warn);
    const auto place = [](const glm::dvec2& pixel) {
        return fmt::format("column {:g}, row {:g}", std::round(pixel.x * 100) / 100 + 0.0,
                           std::round(pixel.y * 100) / 100 + 0.0);
    };
    header.comment =
        fmt::format("Heights from {}: {}", Path(options.input).filename().string(),
                    site.radius_m ? fmt::format("right round the globe from {}.", place(site.from_px))
                                  : fmt::format("{} to {}, which is x = {:.0f} m. The rest closes the seam.",
                                                place(site.from_px), place(site.to_px), site.real_width_m));
    header.start_x_m = site.start_x_m;
    header.radius_m = site.radius_m;
    header.scenery = write_scenery_beside(options.output, site.scenery);
    return std::move(site.terrain);
}

int import_terrain(const ImportOptions& options) {
    if (options.input.empty()) throw InputError("terrain import", "needs a height map or an elevation profile");
    TerrainHeader header = header_for(options);
    const std::unique_ptr<MapFile> map = open_map(options.input, options.map.band);
    claim_output(options.output, "-o");
    std::vector<std::string> warnings;  // held back, so that a refusal is the only line
    const Warn warn = [&](Text warning) { warnings.push_back(warning); };
    const Terrain terrain =
        map ? terrain_from_map(*map, options, header, warn) : terrain_from_profile(options, header, warn);
    for (Text warning : warnings) print_warning(warning);
    fmt::print("{}\n", one_line(header.comment));
    save_new_terrain(options.output, terrain, header);
    return kExitSuccess;
}

int generate_terrain(const GenerateOptions& options) {
    constexpr double kUsualMostSteps = 20'000;
    TerrainHeader header = header_for(options);
    claim_output(options.output, "-o");
    ReliefPlan relief = options.relief;
    relief.step_m = options.spacing_m.value_or(std::max(relief.step_m, relief.width_m / kUsualMostSteps));
    const Terrain terrain = generated_site(relief, options.pads);
    header.comment = fmt::format(
        "lander terrain generate --seed {} --width {} --relief {} --spacing {} --pads {} --pad-width {}", relief.seed,
        relief.width_m, relief.relief_m, relief.step_m, options.pads.count, options.pads.width_m);
    header.start_x_m = start_near(terrain, terrain.width_m() / 2);
    save_new_terrain(options.output, terrain, header);
    return kExitSuccess;
}

int show_terrain(FlightOptions flight, Text name, Text output) {
    if (!output.empty() && lower_case(Path(output).extension().string()) != ".svg") {
        throw InputError("-o", "the drawing is SVG, so its name must end in .svg");
    }
    if (!name.empty()) flight.overrides.push_back({"world.terrain", name, "terrain show"});
    flight.overrides.push_back({"start.above_peak_m", 100.0, "terrain show"});  // nothing flies, so no start is wrong
    const Scenario scenario = load_scenario(flight.settings(), print_warning);
    if (!output.empty()) {
        claim_output(output, "-o");
        write_file_atomically(output, terrain_as_svg(*scenario.terrain, scenario.world.terrain));
    }
    fmt::print("{}\n{}", terrain_as_text(*scenario.terrain), pad_table(*scenario.terrain));
    return kExitSuccess;
}

/// As many numbers as `form` has names, with commas between.
std::vector<double> pixel_numbers(Text text, Text option, Text form) {
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() != split(form, ',').size()) throw InputError(option, "needs " + form + ", not " + quote(text));
    std::vector<double> numbers;
    numbers.reserve(parts.size());
    for (const std::string_view part : parts)
        numbers.push_back(number_in(std::string(trimmed(part)), 0, kLongestMapSide_px, option));
    return numbers;
}

void add_optional_number(Options& options, Text name, Text value_name, Text help, std::optional<double>& place,
                         double low, double high) {
    options.value(name, value_name, help, [=, &place](Text text) { place = number_in(text, low, high, name); });
}

void add_new_terrain_options(Options& options, NewTerrain& made) {
    options.word("-o,--output", "FILE.ter", "The terrain file to write", made.output);
    options.word("--name", "TEXT", "The terrain's name (the file's)", made.name);
    options.value("--pads", "N", fmt::format("How many pads ({})", made.pads.count),
                  [&](Text text) { made.pads.count = static_cast<int>(whole_number_in(text, 0, 10'000, "--pads")); });
    options.number("--pad-width", "Of the 1x pads in metres; every second pad is half as wide, and 2x",
                   made.pads.width_m, 1, 1e6);
}

void add_map_options(Options& options, MapOptions& map) {
    options.value(
        "--pixel-size", "MxM", "Metres between columns, and between rows; one number serves both", [&](Text text) {
            // Not a comma, which in 118,45 may be a decimal mark.
            const std::string lower = lower_case(text);
            const std::size_t by = lower.find('x');
            const auto side_m = [](Text side) { return number_in(side, 0.01, 1e7, "--pixel-size"); };
            if (text.find(',') != std::string::npos) {
                throw InputError("--pixel-size",
                                 "needs a size such as 118.45, or two such as 106.37x118.45, not " + quote(text));
            }
            map.pixel_m = {side_m(lower.substr(0, by)), side_m(lower.substr(by == std::string::npos ? 0 : by + 1))};
        });
    add_optional_number(options, "--height-scale", "M", "Metres for each stored unit", map.height_scale_m, -1e6, 1e6);
    add_optional_number(options, "--height-offset", "M", "Metres to add after that", map.height_offset_m, -1e8, 1e8);
    add_optional_number(options, "--no-data", "N", "A stored value that means no height", map.no_data, -1e308, 1e308);
    add_optional_number(options, "--radius", "M", "Of the body; the Moon's is 1737400", map.radius_m, 100, 1e7);
    add_optional_number(options, "--globe", "DEG", "The map is a whole sphere, with this longitude at its left edge",
                        map.globe_west_deg, -360, 360);
    options.value("--band", "N", "Which band holds the heights (the one named so, or 1)", [&](Text text) {
        map.band = static_cast<int>(whole_number_in(text, 1, kMostMapBands, "--band")) - 1;
    });
    options.value("--crop", "COL,ROW,W,H", "Read only this part of a large map", [&](Text text) {
        const std::vector<double> box = pixel_numbers(text, "--crop", "COLUMN,ROW,WIDTH,HEIGHT");
        if (box[2] < 1 || box[3] < 1) throw InputError("--crop", "needs a width and a height of at least 1");
        map.crop = {{box[0], box[1]}, {box[2], box[3]}};
    });
}

void add_profile_options(Options& options, ProfileOptions& profile) {
    options.value("--columns", "A,B", "A profile's distance and height, by name or by number from 1", [&](Text text) {
        const std::vector<std::string_view> names = split(text, ',');
        if (names.size() != 2 || trimmed(names[0]).empty() || trimmed(names[1]).empty() || names[0] == names[1]) {
            throw InputError("--columns", "needs two, such as position,height or 1,4, not " + quote(text));
        }
        profile.columns = {std::string(trimmed(names[0])), std::string(trimmed(names[1]))};
    });
    options.value("--units", "A,B", "Their units, such as km,m; one serves both", [&](Text text) {
        const std::vector<std::string_view> names = split(text, ',');
        const std::optional<double> distance_m = metres_in(names.front());
        const std::optional<double> height_m = metres_in(names.back());
        if (names.size() > 2 || !distance_m || !height_m) {
            throw InputError("--units", "needs one or two of m, km, cm, mm, ft, yd, mi and nmi, not " + quote(text));
        }
        profile.units_m = {*distance_m, *height_m};
    });
}

void add_line_options(Options& options, LineChoice& line) {
    const auto add_pixel = [&](Text name, Text help, std::optional<glm::dvec2>& place) {
        options.value(name, "COL,ROW", help, [name, &place](Text text) {
            const std::vector<double> pixel = pixel_numbers(text, name, "COLUMN,ROW");
            place = {pixel[0], pixel[1]};
        });
    };
    add_pixel("--through", "A pixel to fly over and land near, from 0,0 at the top left (the middle)", line.through_px);
    add_optional_number(options, "--lat", "DEG", "The same by latitude, north positive", line.latitude_deg, -90, 90);
    add_optional_number(options, "--lon", "DEG", "And longitude, east positive", line.longitude_deg, -360, 360);
    add_optional_number(options, "--heading", "DEG", "Clockwise from north, or the top of the map (90)",
                        line.heading_deg, -360, 360);
    add_optional_number(options, "--length", "M", "Of the line (to the map's edges, or round the globe)", line.length_m,
                        1, 1e8);
    add_pixel("--from", "Or the pixel at which the line starts", line.from_px);
    add_pixel("--to", "And the one at which it ends", line.to_px);
}

}  // namespace

CommandAction define_terrain_import(Options& options, CommonOptions& /*common*/) {
    const auto told = std::make_shared<ImportOptions>();
    options.word("map", "FILE", "A GeoTIFF, a grey PNG, a PDS3 .IMG or its label, or a profile as CSV", told->input);
    add_new_terrain_options(options, *told);
    add_line_options(options, told->line);
    add_map_options(options, told->map);
    add_profile_options(options, told->profile);
    return [told] { return import_terrain(*told); };
}

CommandAction define_terrain_generate(Options& options, CommonOptions& /*common*/) {
    const auto told = std::make_shared<GenerateOptions>();
    add_new_terrain_options(options, *told);
    options.value("--seed", "N", "The same seed gives the same terrain (1)", [&relief = told->relief](Text text) {
        relief.seed = static_cast<std::uint64_t>(whole_number_in(text, 0, 1'000'000'000'000'000, "--seed"));
    });
    options.number("--width", "In metres", told->relief.width_m, 10, 1e8);
    options.number("--relief", "Metres from the lowest point to the highest", told->relief.relief_m, 0, 1e5);
    add_optional_number(options, "--spacing", "M", "Between points (10, or more on a terrain over 200 km wide)",
                        told->spacing_m, 0.01, 1e7);
    return [told] { return generate_terrain(*told); };
}

CommandAction define_terrain_show(Options& options, CommonOptions& common) {
    const auto name = std::make_shared<std::string>();
    const auto output = std::make_shared<std::string>();
    options.word("name", "NAME|FILE", "As --terrain takes it", *name);
    options.word("-o,--output", "FILE.svg", "Draw it to a file too", *output);
    add_world_options(options, common.flight);
    return [name, output, &common] { return show_terrain(common.flight, *name, *output); };
}

}  // namespace lander
