#include "height_maps/formats/geo_tags.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <cmath>

#include "height_maps/formats/projection.hpp"
#include "io/base/units.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

enum class GeoKey : std::uint16_t {
    ModelType = 1024,
    RasterType = 1025,
    AngularUnit = 2054,
    SemiMajorAxis = 2057,
    Projection = 3075,
    LinearUnit = 3076,
    LinearUnitSize = 3077,
    StandardParallel = 3078,
    OriginLongitude = 3080,
    FalseEasting = 3082,
    FalseNorthing = 3083,
    CenterLongitude = 3088,
    CenterLatitude = 3089,
    VerticalSystem = 4096,
    VerticalUnit = 4099,
};

// Values of ModelType, RasterType, Projection and AngularUnit.
constexpr double kGeographicModel = 2;
constexpr double kPixelIsPoint = 2;
constexpr double kEquirectangular = 17;
constexpr double kRadianCode = 9101;
constexpr double kUserDefined = 32767;  // in place of any key's code

std::optional<double> geo_key(const GeoTags& tags, GeoKey key) {
    // After a header of four, each entry is: the key, where its value is, a count, and the value or its index.
    for (std::size_t at = 4; at + 3 < tags.keys.size(); at += 4) {
        if (tags.keys[at] != static_cast<std::uint16_t>(key)) continue;
        const std::uint16_t value = tags.keys[at + 3];
        if (tags.keys[at + 1] == 0) return value;
        if (tags.keys[at + 1] == kGeoDoubleParamsTag && value < tags.key_numbers.size()) return tags.key_numbers[value];
    }
    return std::nullopt;
}

std::optional<double> metres_in_epsg_unit(std::optional<double> code) {
    if (code == 9001) return 1;
    if (code == 9002) return 0.3048;         // the foot
    if (code == 9003) return 1200.0 / 3937;  // the US survey foot
    if (code == 9036) return 1000;
    return std::nullopt;
}

/// The text of <ELEMENT> in a side file's <PAMRasterBand band="N">, whose bands count from 1.
std::optional<std::string_view> side_file_item(std::string_view xml, std::string_view element, int band) {
    xml.remove_prefix(std::min(xml.find(fmt::format(R"(<PAMRasterBand band="{}")", band + 1)), xml.size()));
    for (const std::string_view item : split(xml.substr(0, xml.find("</PAMRasterBand>")), '<')) {
        const std::size_t end = item.find('>');
        if (end < item.size() && item.substr(0, item.find_first_of(" >")) == element)
            return trimmed(item.substr(end + 1));
    }
    return std::nullopt;
}

/// What GDAL says of a band: in the side file, or else in the tag's <Item sample="BAND" role="ROLE">.
std::optional<std::string_view> gdal_item(const GeoTags& tags, std::string_view element, int band) {
    if (const std::optional<std::string_view> text = side_file_item(tags.side_file, element, band)) return text;
    const std::string role = fmt::format(R"(role="{}")", lower_case(element));
    const std::string sample = fmt::format(R"(sample="{}")", band);
    for (const std::string_view item : split(tags.gdal_metadata, '<')) {
        const std::size_t end = item.find('>');
        if (end < item.size() && item.find(role) < end && item.find(sample) < end) return trimmed(item.substr(end + 1));
    }
    return std::nullopt;
}

/// GDAL's scale and offset, or failing those, GeoTIFF's own. `plan_unit_m` is the unit of x and y.
void apply_height_tags(const GeoTags& tags, int band, const SampleType& type, double plan_unit_m, MapHeader& header) {
    const auto gdal_number = [&](std::string_view name) {
        return parse_number(gdal_item(tags, name, band).value_or(""));
    };
    std::optional<double> scale = gdal_number("Scale");
    double offset = 0;
    if (!scale && tags.pixel_scale.size() >= 3 && tags.pixel_scale[2] != 0) {
        scale = tags.pixel_scale[2];
        if (tags.tie_points.size() >= 6) offset = tags.tie_points[5] - tags.tie_points[2] * *scale;
    }
    std::optional<double> unit_m;
    if (const std::optional<std::string_view> name = gdal_item(tags, "UnitType", band)) {
        unit_m = metres_in(*name);
    } else if (const std::optional<double> code = geo_key(tags, GeoKey::VerticalUnit)) {
        unit_m = metres_in_epsg_unit(code);
    } else if (!tags.keys.empty()) {
        const double system = geo_key(tags, GeoKey::VerticalSystem).value_or(0);
        if (system > 0 && system < kUserDefined) unit_m = height_unit_of_system_m(static_cast<int>(system));
        // A georeferenced map mostly names its heights' unit only where that is not the metre.
        if (!unit_m && plan_unit_m != 1)
            header.scale_doubt = "it is not laid out in metres, and gives its heights no unit";
        if (!unit_m && !scale && type.bytes == 1) header.scale_doubt = kPictureDoubt;
        unit_m = unit_m.value_or(1);
    }
    if (!unit_m) return;
    header.height_scale_m = scale.value_or(1) * *unit_m;
    header.height_offset_m = gdal_number("Offset").value_or(offset) * *unit_m;
}

/// In the model's units, with y northward. `corner` is unknown for a map that is turned or is not tied down.
struct ModelGrid {
    glm::dvec2 step{0};
    std::optional<glm::dvec2> corner;
};

ModelGrid grid_from_scale(const std::vector<double>& scale, const std::vector<double>& tie) {
    const glm::dvec2 step(scale[0], scale[1]);
    if (tie.size() < 6) return {step, {}};
    return {step, glm::dvec2(tie[3] - tie[0] * step.x, tie[4] + tie[1] * step.y)};
}

ModelGrid grid_from_matrix(const std::vector<double>& matrix) {
    const bool is_turned = matrix[1] != 0 || matrix[4] != 0;
    if (is_turned) return {{std::hypot(matrix[0], matrix[4]), std::hypot(matrix[1], matrix[5])}, {}};
    return {{matrix[0], -matrix[5]}, glm::dvec2(matrix[3], matrix[7])};
}

std::optional<ModelGrid> model_grid(const GeoTags& tags) {
    const bool has_scale = tags.pixel_scale.size() >= 2;
    if (!has_scale && tags.transformation.size() < 16) return std::nullopt;
    ModelGrid grid =
        has_scale ? grid_from_scale(tags.pixel_scale, tags.tie_points) : grid_from_matrix(tags.transformation);
    // Such a file gives the first pixel's centre, and not its corner.
    if (grid.corner && geo_key(tags, GeoKey::RasterType) == kPixelIsPoint) {
        *grid.corner += glm::dvec2(-grid.step.x, grid.step.y) / 2.0;
    }
    return grid;
}

/// Inverts x = R · cos(standard parallel) · longitude, y = R · latitude, with the angles taken from the centre.
Graticule equirectangular(const GeoTags& tags, const glm::dvec2& corner, const glm::dvec2& step, double radius) {
    const auto key = [&](GeoKey which) { return geo_key(tags, which).value_or(0); };
    const glm::dvec2 deg_per_unit(degrees(1 / (radius * std::cos(radians(key(GeoKey::StandardParallel))))),
                                  degrees(1 / radius));
    const double center_deg = geo_key(tags, GeoKey::CenterLongitude).value_or(key(GeoKey::OriginLongitude));
    return {center_deg + (corner.x - key(GeoKey::FalseEasting)) * deg_per_unit.x,
            key(GeoKey::CenterLatitude) + (corner.y - key(GeoKey::FalseNorthing)) * deg_per_unit.y,
            step * deg_per_unit};
}

}  // namespace

std::vector<std::string> band_names(const GeoTags& tags, int bands) {
    std::vector<std::string> names;
    names.reserve(static_cast<std::size_t>(bands));
    for (int band = 0; band < bands; ++band) names.emplace_back(gdal_item(tags, "Description", band).value_or(""));
    return names;
}

void apply_geo_tags(const GeoTags& tags, int band, const SampleType& type, MapHeader& header) {
    const CoordinateSystem system = coordinate_system_of(tags);
    std::optional<double> unit_m = metres_in_epsg_unit(geo_key(tags, GeoKey::LinearUnit));
    if (!unit_m) unit_m = geo_key(tags, GeoKey::LinearUnitSize);
    if (!unit_m) unit_m = system.unit_m;
    apply_height_tags(tags, band, type, unit_m.value_or(1), header);
    const std::string_view no_data = side_file_item(tags.side_file, "NoDataValue", band).value_or(tags.gdal_no_data);
    if (const std::optional<double> value = parse_number(trimmed(no_data)))
        header.no_data.push_back(type.as_stored(*value));
    header.radius_m = geo_key(tags, GeoKey::SemiMajorAxis);
    if (!header.radius_m) header.radius_m = system.radius_m;
    const std::optional<ModelGrid> grid = model_grid(tags);
    if (!grid) return;
    if (geo_key(tags, GeoKey::ModelType) == kGeographicModel) {
        const double unit_deg = geo_key(tags, GeoKey::AngularUnit) == kRadianCode ? degrees(1) : 1;
        if (grid->corner) {
            header.graticule = {grid->corner->x * unit_deg, grid->corner->y * unit_deg, grid->step * unit_deg};
        }
        return;
    }
    if (!unit_m) return;
    header.pixel_m = glm::dvec2(std::abs(grid->step.x), std::abs(grid->step.y)) * *unit_m;
    if (geo_key(tags, GeoKey::Projection) == kEquirectangular && grid->corner && header.radius_m) {
        header.graticule = equirectangular(tags, *grid->corner, grid->step, *header.radius_m / *unit_m);
    } else if (grid->corner && system.ground_per_unit) {
        header.ground_scale = [system, corner = *grid->corner, step = grid->step](const glm::dvec2& pixel) {
            const std::optional<glm::dvec2> per_unit_m =
                system.ground_per_unit(corner + (pixel + 0.5) * glm::dvec2(step.x, -step.y));
            return per_unit_m ? std::optional(*per_unit_m * glm::abs(step)) : std::nullopt;
        };
    }
}

}  // namespace lander
