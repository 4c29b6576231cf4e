// Heights in a grey PNG, which says nothing of their scale.
#include <fmt/core.h>
#include <stb_image.h>

#include <limits>

#include "height_maps/formats/map_file.hpp"
#include "lander/io/input_error.hpp"

namespace lander {
namespace {

class PngMap final : public MapFile {
public:
    explicit PngMap(const Path& path) : source_(path.string()) {
        if (stbi_info(source_.c_str(), &header.size_px.x, &header.size_px.y, &channels_) == 0) refuse_as_damaged();
        if (static_cast<double>(header.size_px.x) * header.size_px.y > kMostMapPixels) {
            throw InputError(source_, fmt::format("a PNG may have at most {:g} million pixels", kMostMapPixels / 1e6));
        }
    }

    void read(const PixelBox& box, const SampleSink& sink) override {
        glm::ivec2 size{0};
        const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> pixels(
            stbi_load_16(source_.c_str(), &size.x, &size.y, &channels_, 0), stbi_image_free);
        if (!pixels || size != header.size_px) refuse_as_damaged();
        const double widening = stbi_is_16_bit(source_.c_str()) != 0 ? 1 : 257;  // stb stretches 255 to 65535
        std::vector<double> samples(static_cast<std::size_t>(box.size.x));
        for (int row = box.first.y; row < box.end().y; ++row) {
            const stbi_us* pixel = pixels.get() + (std::ptrdiff_t{row} * size.x + box.first.x) * channels_;
            for (double& sample : samples) {
                if (channels_ >= 3 && (pixel[0] != pixel[1] || pixel[0] != pixel[2])) {
                    throw InputError(source_, "it is a colour picture; a height map is grey");
                }
                const bool has_alpha = channels_ % 2 == 0;
                const bool is_clear = has_alpha && pixel[channels_ - 1] == 0;
                sample = is_clear ? std::numeric_limits<double>::quiet_NaN() : pixel[0] / widening;
                pixel += channels_;
            }
            sink({box.first.x, row}, samples);
        }
    }

private:
    [[noreturn]] void refuse_as_damaged() const { throw InputError(source_, "the PNG is damaged or cut short"); }

    std::string source_;
    int channels_ = 1;
};

}  // namespace

std::unique_ptr<MapFile> open_png(const Path& path) {
    return std::make_unique<PngMap>(path);
}

}  // namespace lander
