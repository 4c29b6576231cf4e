#include "height_maps/formats/pds_image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/base/units.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

/// The keys of one object, by the names that the standard spells in capitals.
class PdsObject {
public:
    PdsObject(const PdsLabel& label, std::string name, const std::string& source)
        : label_(label), name_(std::move(name)), source_(source) {}

    /// Null too for the standard's three ways of saying that there is no value.
    const PdsValue* find(std::string_view key) const {
        const auto found = label_.find(name_ + "." + lower_case(key));
        if (found == label_.end()) return nullptr;
        const std::string text = lower_case(found->second.items[0]);
        return text == "n/a" || text == "unk" || text == "null" ? nullptr : &found->second;
    }

    [[noreturn]] void fail(std::string_view key, const std::string& cause) const {
        const PdsValue* value = find(key);
        if (value == nullptr) throw InputError(source_, fmt::format("the label has no {}", key));
        throw InputError(fmt::format("{}:{}", source_, value->line),
                         fmt::format("{} is {}, {}", key, quote(value->items.back()), cause));
    }

    /// In lower case, with _ for a space; empty if it is not there.
    std::string word(std::string_view key) const {
        std::string text = find(key) != nullptr ? lower_case(trimmed(find(key)->items[0])) : "";
        std::replace(text.begin(), text.end(), ' ', '_');
        return text;
    }

    std::optional<double> number(std::string_view key) const {
        if (find(key) == nullptr) return std::nullopt;
        const std::optional<double> value = parse_number(trimmed(find(key)->items.back()));
        if (!value || !std::isfinite(*value)) fail(key, "which is not a finite number");
        return value;
    }

    std::uint64_t whole(std::string_view key, double low, double high, std::optional<double> usual = {}) const {
        const double value = number(key).value_or(usual.value_or(-1));
        if (value < low || value > high || value != std::floor(value)) {
            fail(key, fmt::format("and must be a whole number from {:.0f} to {:.0f}", low, high));
        }
        return static_cast<std::uint64_t>(value);
    }

    /// With no unit, the standard's is the kilometre.
    std::optional<double> length_m(std::string_view key) const {
        const std::optional<double> value = number(key);
        if (!value) return std::nullopt;
        const std::optional<double> unit_m = find(key)->unit.empty() ? 1000 : metres_in(split(find(key)->unit, '/')[0]);
        if (!unit_m) fail(key, "in the unknown unit " + quote(find(key)->unit));
        return *value * *unit_m;
    }

private:
    const PdsLabel& label_;
    std::string name_;
    const std::string& source_;
};

SampleType pds_sample_type(const PdsObject& image) {
    const std::string name = image.word("SAMPLE_TYPE");
    const std::uint64_t bits = image.whole("SAMPLE_BITS", 8, 64);
    SampleType type{SampleType::Kind::Signed, bits / 8,
                    !name.starts_with("lsb_") && !name.starts_with("pc_") && !name.starts_with("vax_")};
    if (name.ends_with("unsigned_integer")) {
        type.kind = SampleType::Kind::Unsigned;
    } else if (name == "pc_real" || name == "ieee_real" || name == "mac_real" || name == "sun_real" || name == "real" ||
               name == "float") {
        type.kind = SampleType::Kind::Real;
    } else if (!name.ends_with("integer") || name.starts_with("ascii")) {
        image.fail("SAMPLE_TYPE", "which is neither a binary integer nor an IEEE float");
    }
    if (bits % 8 != 0 || !type.is_readable()) image.fail("SAMPLE_BITS", "which does not suit its SAMPLE_TYPE");
    return type;
}

std::vector<double> pds_no_data(const PdsObject& image, const SampleType& type) {
    std::vector<double> values;
    for (const char* key :
         {"MISSING_CONSTANT", "INVALID_CONSTANT", "NULL", "CORE_NULL", "CORE_LOW_REPR_SATURATION",
          "CORE_LOW_INSTR_SATURATION", "CORE_HIGH_REPR_SATURATION", "CORE_HIGH_INSTR_SATURATION", "LOW_REPR_SATURATION",
          "LOW_INSTR_SATURATION", "HIGH_REPR_SATURATION", "HIGH_INSTR_SATURATION"}) {
        const std::string text = image.word(key);
        if (std::uint64_t bits = 0; text.starts_with("16#")) {  // the sample's own bits
            if (std::from_chars(text.data() + 3, text.data() + text.size(), bits, 16).ec != std::errc()) {
                image.fail(key, "which is not a number");
            }
            values.push_back(type.from_bits(bits));
        } else if (const std::optional<double> value = image.number(key)) {
            values.push_back(type.as_stored(*value));
        }
    }
    return values;
}

/// ^IMAGE is a file's name, a place, or both. A place counts from 1, in records unless its unit is bytes.
void read_pds_pointer(const PdsObject& file, PdsImage& found) {
    const PdsValue* pointer = file.find("^IMAGE");
    if (pointer == nullptr) file.fail("^IMAGE", "");
    const bool names_file = !parse_number(pointer->items[0]);
    if (names_file) found.file = trimmed(pointer->items[0]);
    if (names_file && pointer->items.size() == 1) return;
    const std::uint64_t place = file.whole("^IMAGE", 1, 1e11) - 1;
    const bool in_bytes = lower_case(pointer->unit).starts_with("byte") || place == 0;
    found.first_byte = in_bytes ? place : place * file.whole("RECORD_BYTES", 1, 1e7);
}

void read_pds_layout(const PdsObject& image, PdsImage& found) {
    const std::uint64_t columns = image.whole("LINE_SAMPLES", 1, kLongestMapSide_px);
    const std::uint64_t rows = image.whole("LINES", 1, kLongestMapSide_px);
    const std::uint64_t bands = image.whole("BANDS", 1, kMostMapBands, 1);
    const std::uint64_t prefix_bytes = image.whole("LINE_PREFIX_BYTES", 0, 1e6, 0);
    const std::uint64_t margin_bytes = prefix_bytes + image.whole("LINE_SUFFIX_BYTES", 0, 1e6, 0);
    found.header.size_px = {columns, rows};
    found.header.bands = static_cast<int>(bands);
    found.type = pds_sample_type(image);
    if (const std::string encoding = image.word("ENCODING_TYPE"); !encoding.empty() && encoding != "none") {
        image.fail("ENCODING_TYPE", "and only uncompressed images can be read");
    }

    const std::uint64_t line_bytes = columns * found.type.bytes;
    const std::string storage = image.word("BAND_STORAGE_TYPE");
    if (bands == 1 || storage == "band_sequential") {
        found.row_step_bytes = line_bytes + margin_bytes;
        found.band_step_bytes = rows * found.row_step_bytes;
        found.end_byte = found.first_byte + bands * found.band_step_bytes;
    } else if (storage == "line_interleaved" || storage == "sample_interleaved") {
        found.row_step_bytes = bands * line_bytes + margin_bytes;
        found.band_step_bytes = storage == "line_interleaved" ? line_bytes : found.type.bytes;
        found.sample_stride = storage == "line_interleaved" ? 1 : bands;
        found.end_byte = found.first_byte + rows * found.row_step_bytes;
    } else {
        image.fail("BAND_STORAGE_TYPE", "which is not one of the standard's three");
    }
    found.first_byte += prefix_bytes;
}

/// Mercator's projection stretches the ground by cosh(y / R), and the stereographic by 1 + (ρ / 2R)², from the origin.
GroundScale pds_ground_scale(const PdsObject& map, const std::string& type, double pixel_m, double radius_m) {
    const std::optional<double> origin_column = map.number("SAMPLE_PROJECTION_OFFSET");
    const std::optional<double> origin_row = map.number("LINE_PROJECTION_OFFSET");
    const bool is_mercator = type == "mercator";
    if (!origin_column || !origin_row || !(is_mercator || type.ends_with("stereographic"))) return nullptr;
    // Mercator's is true at this latitude, and not always at the equator.
    const double true_share = is_mercator ? std::cos(radians(map.number("CENTER_LATITUDE").value_or(0))) : 1;
    return [=, origin = glm::dvec2(*origin_column, *origin_row)](const glm::dvec2& pixel) {
        const glm::dvec2 radii = (pixel - origin) * pixel_m / radius_m;
        const double stretch =
            is_mercator ? true_share * std::cosh(radii.y / true_share) : 1 + (square(radii.x) + square(radii.y)) / 4;
        return std::optional(glm::dvec2(pixel_m / stretch));
    };
}

/// A label with no UNIT, as GLD100's has none, is taken to be in metres if it is a map.
void read_pds_heights(const PdsObject& product, const PdsObject& image, PdsImage& found) {
    MapHeader& header = found.header;
    const bool is_guess = image.find("UNIT") == nullptr && (header.pixel_m || header.graticule);
    const std::optional<double> unit_m = is_guess ? 1 : metres_in(image.word("UNIT"));
    if (!unit_m) return;
    header.height_scale_m = image.number("SCALING_FACTOR").value_or(1) * *unit_m;
    header.height_offset_m = image.number("OFFSET").value_or(0) * *unit_m;
    header.is_offset_guessed = is_guess;
    if (is_guess && product.word("PRODUCT_ID").find("gld100") == std::string::npos) {
        header.scale_doubt = found.type.bytes == 1 ? kPictureDoubt : "its label gives no UNIT";
    }
}

void read_pds_projection(const PdsObject& map, MapHeader& header) {
    header.radius_m = map.length_m("A_AXIS_RADIUS");
    if (const std::optional<double> scale_m = map.length_m("MAP_SCALE")) header.pixel_m = glm::dvec2(*scale_m);
    const std::string type = map.word("MAP_PROJECTION_TYPE");
    if (header.pixel_m && header.radius_m) {
        header.ground_scale = pds_ground_scale(map, type, header.pixel_m->x, *header.radius_m);
    }
    if (type != "simple_cylindrical" && type != "equirectangular" && type != "equidistant_cylindrical") return;
    const std::optional<double> north_deg = map.number("MAXIMUM_LATITUDE");
    const std::optional<double> south_deg = map.number("MINIMUM_LATITUDE");
    const std::optional<double> west_deg = map.number("WESTERNMOST_LONGITUDE");
    const std::optional<double> east_deg = map.number("EASTERNMOST_LONGITUDE");
    if (!north_deg || !south_deg || !west_deg || !east_deg) return;
    const double eastward = map.word("POSITIVE_LONGITUDE_DIRECTION") == "west" ? -1 : 1;
    const double span_deg = eastward * (*east_deg - *west_deg);
    header.graticule = {
        eastward * *west_deg, *north_deg,
        glm::dvec2(span_deg > 0 ? span_deg : span_deg + 360, *north_deg - *south_deg) / glm::dvec2(header.size_px)};
}

}  // namespace

PdsImage pds_image_of(const PdsLabel& label, const std::string& source) {
    // The pointer may be at the top of the label, or inside an object that stands for the file.
    const auto pointer =
        std::find_if(label.begin(), label.end(), [](const auto& entry) { return entry.first.ends_with(".^image"); });
    const std::string file_object = pointer == label.end() ? "" : pointer->first.substr(0, pointer->first.rfind('.'));
    const PdsObject image(label, "image", source);
    PdsImage found;
    read_pds_pointer({label, file_object, source}, found);
    read_pds_layout(image, found);
    read_pds_projection({label, "image_map_projection", source}, found.header);
    found.header.no_data = pds_no_data(image, found.type);
    read_pds_heights({label, "", source}, image, found);
    if (const PdsValue* names = image.find("BAND_NAME");
        names != nullptr && std::ssize(names->items) == found.header.bands) {
        found.named_band = band_of_heights(names->items);
    }
    return found;
}

}  // namespace lander
