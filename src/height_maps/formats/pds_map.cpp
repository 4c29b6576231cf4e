// Heights in a PDS3 image, with its label at its head or in a file of its own.
#include <fmt/core.h>

#include <fstream>

#include "height_maps/formats/pds_image.hpp"
#include "io/base/overwriting.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

/// Archives name their files in capitals, and serve them in lower case. People also rename the pair together.
Path pds_image_path(const Path& label_path, const std::string& named) {
    if (named.empty()) return label_path;
    for (const Path& path :
         {label_path.parent_path() / Path(named).filename(), Path(label_path).replace_extension(".IMG")}) {
        if (const std::optional<Path> found = find_ignoring_case(path)) return *found;
    }
    throw InputError(label_path.string(), "its image " + quote(named) + " is not beside it");
}

class PdsMap final : public MapFile {
public:
    PdsMap(const Path& label_path, std::optional<int> band) {
        const std::string text = TextDecoder().decode(read_head(label_path, kLargestPdsLabel_bytes));
        image_ = pds_image_of(parse_pds_label(text, label_path.string()), label_path.string());
        header = image_.header;
        band_ = static_cast<std::uint64_t>(band.value_or(image_.named_band.value_or(0)));
        header.is_band_known = band || image_.named_band || header.bands == 1;
        path_ = pds_image_path(label_path, image_.file);
        note_input(path_);
        std::error_code error;
        const std::uintmax_t bytes = std::filesystem::file_size(path_, error);
        if (error) throw InputError(path_.string(), "cannot read it: " + error.message());
        if (bytes < image_.end_byte) {
            throw InputError(path_.string(), fmt::format("it is cut short: it has {} bytes, and its label describes {}",
                                                         bytes, image_.end_byte));
        }
    }

    void read(const PixelBox& box, const SampleSink& sink) override {
        std::ifstream file(path_, std::ios::binary);
        std::vector<double> samples(static_cast<std::size_t>(box.size.x));
        const std::size_t pixel_bytes = image_.sample_stride * image_.type.bytes;
        std::vector<char> line((samples.size() - 1) * pixel_bytes + image_.type.bytes);
        const std::uint64_t first_byte =
            image_.first_byte + band_ * image_.band_step_bytes + static_cast<std::uint64_t>(box.first.x) * pixel_bytes;
        for (int row = box.first.y; row < box.end().y; ++row) {
            file.seekg(
                static_cast<std::streamoff>(first_byte + static_cast<std::uint64_t>(row) * image_.row_step_bytes));
            if (!file.read(line.data(), std::ssize(line))) throw InputError(path_.string(), "cannot read it");
            image_.type.decode(line.data(), image_.sample_stride, samples);
            sink({box.first.x, row}, samples);
        }
    }

private:
    std::uint64_t band_ = 0;
    PdsImage image_;
    Path path_;
};

}  // namespace

std::unique_ptr<MapFile> open_pds(const Path& label_path, std::optional<int> band) {
    return std::make_unique<PdsMap>(label_path, band);
}

}  // namespace lander
