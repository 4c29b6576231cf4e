// Heights in a TIFF, through libtiff.
#include <fmt/core.h>
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>

#include "height_maps/formats/geo_tags.hpp"
#include "height_maps/formats/sample_type.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

// These bound the memory that a damaged file can ask for.
constexpr tmsize_t kLargestTiffBlock_bytes = tmsize_t{512} << 20U;              // a tile or a row
constexpr tmsize_t kLargestTiffAllocation_bytes = 4 * kLargestTiffBlock_bytes;  // libtiff's own

int keep_first_message(TIFF* /*tiff*/, void* kept, const char* /*module*/, const char* format, va_list arguments) {
    if (auto* message = static_cast<std::string*>(kept); message != nullptr && message->empty()) {
        std::array<char, 200> text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        *message = text.data();
    }
    return 1;  // so that libtiff does not print it too
}

class TiffMap final : public MapFile {
public:
    /// `directory` is which of the file's images to read.
    TiffMap(const Path& path, tdir_t directory) : source_(path.string()) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_first_message, &first_error_);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_first_message, nullptr);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kLargestTiffAllocation_bytes);
        tiff_.reset(TIFFOpenExt(source_.c_str(), "rm", options.get()));  // to read, without mapping it into memory
        if (!tiff_ || (directory > 0 && TIFFSetDirectory(tiff_.get(), directory) == 0)) refuse_as_damaged();
        read_layout();
    }

    /// Chooses the band, and reads what the tags say of it.
    void take_as_heights(std::optional<int> band) {
        const GeoTags tags = geo_tags();
        if (!band) band = band_of_heights(band_names(tags, header.bands));
        refuse_pictures(band.has_value());
        if (field<std::uint16_t>(TIFFTAG_ORIENTATION) != ORIENTATION_TOPLEFT) {
            refuse("its rows are stored flipped or turned; save it with the origin at the top left");
        }
        band_ = band.value_or(0);
        header.is_band_known = band || header.bands == (alpha_band() ? 2 : 1);
        apply_geo_tags(tags, band_, type_, header);
    }

    /// GDAL keeps one in a band of alpha, in an image of its own, or in a .msk file.
    std::unique_ptr<MapFile> open_mask() const override {
        std::unique_ptr<TiffMap> mask;
        if (const std::optional<int> alpha = alpha_band(); alpha && *alpha != band_) {
            mask = std::make_unique<TiffMap>(source_, 0);
            mask->band_ = *alpha;
        } else if (const std::optional<tdir_t> directory = TiffMap(source_, 0).seek_mask()) {
            mask = std::make_unique<TiffMap>(source_, *directory);
        } else if (std::error_code ignored; std::filesystem::is_regular_file(source_ + ".msk", ignored)) {
            mask = std::make_unique<TiffMap>(source_ + ".msk", 0);
        }
        return mask && mask->header.size_px == header.size_px ? std::move(mask) : nullptr;
    }

    void read(const PixelBox& box, const SampleSink& sink) override {
        first_error_.clear();
        TIFFIsTiled(tiff_.get()) != 0 ? read_tiles(box, sink) : read_strips(box, sink);
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const { throw InputError(source_, cause); }
    [[noreturn]] void refuse_as_damaged() const {
        refuse("the TIFF is damaged or cut short" + (first_error_.empty() ? "" : ": " + printable(first_error_)));
    }

    template <class Value>
    Value field(std::uint32_t tag) const {
        Value value = 0;
        TIFFGetFieldDefaulted(tiff_.get(), tag, &value);
        return value;
    }

    /// The values of a tag that libtiff may not know. It hands them over in one of three ways: as a string, with a
    /// 32-bit count, or with a 16-bit count.
    template <class Value>
    std::vector<Value> list(std::uint32_t tag, TIFFDataType type) const {
        const TIFFField* known = TIFFFindField(tiff_.get(), tag, TIFF_ANY);
        if (known == nullptr || TIFFFieldDataType(known) != type) return {};
        Value* values = nullptr;
        std::uint32_t count = 0;
        if (TIFFFieldPassCount(known) == 0) {
            if (type != TIFF_ASCII || TIFFGetField(tiff_.get(), tag, &values) == 0) return {};
            while (values[count] != 0) ++count;
        } else if (TIFFFieldReadCount(known) == TIFF_VARIABLE2) {
            TIFFGetField(tiff_.get(), tag, &count, &values);
        } else if (std::uint16_t short_count = 0; TIFFGetField(tiff_.get(), tag, &short_count, &values) != 0) {
            count = short_count;
        }
        return values == nullptr ? std::vector<Value>() : std::vector<Value>(values, values + count);
    }

    std::string text(std::uint32_t tag) const {
        const std::vector<char> letters = list<char>(tag, TIFF_ASCII);
        return {letters.begin(), std::find(letters.begin(), letters.end(), '\0')};
    }

    GeoTags geo_tags() const {
        constexpr std::size_t kLargestSideFile_MiB = 16;
        const Path side_file = source_ + ".aux.xml";
        std::error_code ignored;
        const bool has_side_file = std::filesystem::is_regular_file(side_file, ignored);
        return {.pixel_scale = list<double>(kModelPixelScaleTag, TIFF_DOUBLE),
                .tie_points = list<double>(kModelTiepointTag, TIFF_DOUBLE),
                .transformation = list<double>(kModelTransformationTag, TIFF_DOUBLE),
                .keys = list<std::uint16_t>(kGeoKeyDirectoryTag, TIFF_SHORT),
                .key_numbers = list<double>(kGeoDoubleParamsTag, TIFF_DOUBLE),
                .key_texts = text(kGeoAsciiParamsTag),
                .gdal_metadata = text(TIFFTAG_GDAL_METADATA),
                .gdal_no_data = text(TIFFTAG_GDAL_NODATA),
                .side_file = has_side_file ? read_text_file(side_file, kLargestSideFile_MiB) : ""};
    }

    std::optional<int> alpha_band() const {
        std::uint16_t count = 0;
        std::uint16_t* kinds = nullptr;
        TIFFGetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
        for (int extra = 0; extra < count && count < header.bands; ++extra) {
            if (kinds[extra] == EXTRASAMPLE_ASSOCALPHA || kinds[extra] == EXTRASAMPLE_UNASSALPHA) {
                return header.bands - count + extra;
            }
        }
        return std::nullopt;
    }

    /// Moves on through the file's images, to the first that is the full-size mask.
    std::optional<tdir_t> seek_mask() {
        constexpr tdir_t kMostImages = 100;  // each overview may have a mask too
        for (tdir_t directory = 1; directory < kMostImages && TIFFReadDirectory(tiff_.get()) != 0; ++directory) {
            if (field<std::uint32_t>(TIFFTAG_SUBFILETYPE) == FILETYPE_MASK) return directory;
        }
        return std::nullopt;
    }

    void read_layout() {
        const auto columns = field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
        const auto rows = field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
        header.bands = field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
        if (std::max(columns, rows) > kLongestMapSide_px || header.bands > kMostMapBands) {
            refuse(fmt::format("past the limits of {} pixels a side and {} bands", kLongestMapSide_px, kMostMapBands));
        }
        header.size_px = {columns, rows};
        is_interleaved_ = field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;

        const auto bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
        const auto format = field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
        type_ = {SampleType::Kind::Unsigned, bits / 8U, std::endian::native == std::endian::big};
        if (format == SAMPLEFORMAT_INT) type_.kind = SampleType::Kind::Signed;
        if (format == SAMPLEFORMAT_IEEEFP) type_.kind = SampleType::Kind::Real;
        is_bit_mask_ = bits == 1 && header.bands == 1 && field<std::uint32_t>(TIFFTAG_SUBFILETYPE) == FILETYPE_MASK;
        if (is_bit_mask_) return;
        if (bits % 8 != 0 || !type_.is_readable() || format > SAMPLEFORMAT_VOID) {
            refuse(fmt::format("its {}-bit samples are not integers of 8 to 64 bits, nor floats of 32 or 64", bits));
        }
    }

    void refuse_pictures(bool band_is_chosen) const {
        const auto colours = field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
        if (colours == PHOTOMETRIC_PALETTE || colours == PHOTOMETRIC_YCBCR) {
            refuse("it is a colour picture, not heights");
        }
        if (colours == PHOTOMETRIC_RGB && type_.bytes == 1 && !band_is_chosen) {
            refuse("it is a colour picture; if one of its bands holds heights, name it with --band");
        }
    }

    std::vector<char> buffer_of(tmsize_t bytes) const {
        if (bytes <= 0 || bytes > kLargestTiffBlock_bytes) refuse("a tile or row is empty, or larger than 512 MiB");
        return std::vector<char>(static_cast<std::size_t>(bytes));
    }

    /// A file whose bands are not interleaved has a plane for each.
    std::uint16_t plane() const { return is_interleaved_ ? 0 : static_cast<std::uint16_t>(band_); }

    /// GDAL leaves out a strip or tile that has no data.
    bool is_left_out(std::uint32_t block) const { return TIFFGetStrileByteCount(tiff_.get(), block) == 0; }

    void decode_bits(const std::vector<char>& block, std::size_t bit, std::span<double> samples) const {
        if (bit + samples.size() > 8 * block.size()) refuse_as_damaged();
        for (double& sample : samples) {
            sample = (static_cast<unsigned char>(block[bit / 8]) >> (7 - bit % 8)) & 1U;
            ++bit;
        }
    }

    void decode(const std::vector<char>& block, std::size_t first_pixel, std::span<double> samples) const {
        if (is_bit_mask_) return decode_bits(block, first_pixel, samples);
        const auto stride = static_cast<std::size_t>(is_interleaved_ ? header.bands : 1);
        if ((first_pixel + samples.size()) * stride * type_.bytes > block.size()) refuse_as_damaged();
        const std::size_t first = first_pixel * stride + static_cast<std::size_t>(band_ - plane());
        type_.decode(block.data() + first * type_.bytes, stride, samples);
    }

    void read_strips(const PixelBox& box, const SampleSink& sink) {
        std::vector<char> line = buffer_of(TIFFScanlineSize(tiff_.get()));
        std::vector<double> samples(static_cast<std::size_t>(box.size.x));
        const glm::uvec2 first(box.first);
        // A compressed strip can only be read from its start.
        const std::uint32_t strip_rows = std::max(field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), 1U);
        for (std::uint32_t row = first.y - first.y % strip_rows; row < glm::uvec2(box.end()).y; ++row) {
            if (is_left_out(TIFFComputeStrip(tiff_.get(), row, plane()))) continue;
            if (TIFFReadScanline(tiff_.get(), line.data(), row, plane()) < 0) refuse_as_damaged();
            decode(line, first.x, samples);
            sink({first.x, row}, samples);
        }
    }

    void read_tiles(const PixelBox& box, const SampleSink& sink) {
        std::vector<char> tile = buffer_of(TIFFTileSize(tiff_.get()));
        const glm::uvec2 size(field<std::uint32_t>(TIFFTAG_TILEWIDTH), field<std::uint32_t>(TIFFTAG_TILELENGTH));
        const glm::uvec2 first = glm::uvec2(box.first) / size * size;
        const glm::uvec2 end(box.end());
        std::vector<double> samples;
        for (std::uint32_t top = first.y; top < end.y; top += size.y) {
            for (std::uint32_t left = first.x; left < end.x; left += size.x) {
                if (is_left_out(TIFFComputeTile(tiff_.get(), left, top, 0, plane()))) continue;
                if (TIFFReadTile(tiff_.get(), tile.data(), left, top, 0, plane()) < 0) refuse_as_damaged();
                samples.resize(std::min(size.x, end.x - left));
                for (std::uint32_t row = top; row < std::min(top + size.y, end.y); ++row) {
                    decode(tile, std::size_t{row - top} * size.x, samples);
                    sink({left, row}, samples);
                }
            }
        }
    }

    std::string source_;
    int band_ = 0;
    std::string first_error_;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
    SampleType type_;
    bool is_interleaved_ = true;
    bool is_bit_mask_ = false;
};

}  // namespace

std::unique_ptr<MapFile> open_geotiff(const Path& path, std::optional<int> band) {
    auto map = std::make_unique<TiffMap>(path, 0);
    map->take_as_heights(band);
    return map;
}

}  // namespace lander
