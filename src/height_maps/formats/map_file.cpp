#include "height_maps/formats/map_file.hpp"

#include <fmt/core.h>

#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

bool starts_as_label(std::string_view head) {
    const std::string text = lower_case(TextDecoder().decode(head));
    return text.find("pds_version_id") != std::string::npos || text.find("^image") != std::string::npos;
}

std::unique_ptr<MapFile> open_by_contents(const Path& path, std::optional<int> band) {
    using namespace std::string_view_literals;
    if (std::error_code ignored; std::filesystem::is_other(path, ignored)) {
        throw InputError(path.string(), "a height map must be a plain file, not a pipe or a device");
    }
    constexpr std::size_t kHead_bytes = 4096;  // enough to reach a label's first keys
    const std::string head = read_head(path, kHead_bytes);
    // TIFF and BigTIFF, in each byte order.
    for (const std::string_view magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (head.starts_with(magic)) return open_geotiff(path, band);
    }
    if (head.starts_with("\x89PNG")) return open_png(path);
    if (starts_as_label(head) || lower_case(path.extension().string()) == ".lbl") {
        return open_pds(path, band.value_or(0));
    }
    if (lower_case(path.extension().string()) != ".img") {
        throw InputError(path.string(), "not a GeoTIFF, a PNG, or a PDS3 .IMG or its label");
    }
    for (const Path& name : {Path(path).replace_extension(".LBL"), Path(path).concat(".LBL")}) {
        if (const std::optional<Path> label = find_ignoring_case(name)) return open_pds(*label, band.value_or(0));
    }
    throw InputError(path.string(),
                     fmt::format("it has no PDS3 label; put {}.LBL beside it", one_line(path.stem().string())));
}

}  // namespace

std::unique_ptr<MapFile> open_map(const Path& path, std::optional<int> band) {
    std::unique_ptr<MapFile> file = open_by_contents(path, band);
    if (band.value_or(0) >= file->header.bands) {
        throw InputError("--band", fmt::format("{} has only {}", path.string(), file->header.bands));
    }
    return file;
}

std::optional<double> metres_in(std::string_view unit) {
    std::string name = lower_case(trimmed(unit.substr(0, unit.find('/'))));
    if (name.ends_with('s')) name.pop_back();
    if (name == "m" || name == "meter" || name == "metre") return 1;
    if (name == "km" || name == "kilometer" || name == "kilometre") return 1000;
    if (name == "cm" || name == "centimeter" || name == "centimetre") return 0.01;
    if (name == "ft" || name == "foot" || name == "feet") return 0.3048;
    return std::nullopt;
}

}  // namespace lander
