#include "height_maps/formats/map_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/base/units.hpp"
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
        return open_pds(path, band);
    }
    if (lower_case(path.extension().string()) != ".img") {
        if (TextDecoder().decode(head).find('\0') == std::string::npos) return nullptr;
        throw InputError(path.string(), kNotImportable);
    }
    for (const Path& name : {Path(path).replace_extension(".LBL"), Path(path).concat(".LBL")}) {
        if (const std::optional<Path> label = find_ignoring_case(name)) return open_pds(*label, band);
    }
    throw InputError(path.string(),
                     fmt::format("it has no PDS3 label; put {}.LBL beside it", one_line(path.stem().string())));
}

}  // namespace

std::unique_ptr<MapFile> open_map(const Path& path, std::optional<int> band) {
    std::unique_ptr<MapFile> file = open_by_contents(path, band);
    if (file && band.value_or(0) >= file->header.bands) {
        throw InputError("--band", fmt::format("{} has only {}", path.string(), file->header.bands));
    }
    return file;
}

std::optional<int> band_of_heights(const std::vector<std::string>& names) {
    std::optional<int> found;
    for (std::size_t band = 0; band < names.size(); ++band) {
        const std::string name = Heading(names[band]).name;
        const auto has_word = [words = split(name, '_')](std::initializer_list<std::string_view> wanted) {
            return std::ranges::find_first_of(words, wanted) != words.end();
        };
        if (!has_word({"elevation", "elev", "height", "heights", "altitude", "topography", "dem", "dtm", "dsm", "z"}) ||
            has_word({"error", "uncertainty", "sigma", "std", "stddev", "count", "mask"})) {
            continue;
        }
        if (found) return std::nullopt;
        found = static_cast<int>(band);
    }
    return found;
}

}  // namespace lander
