// What a label's statements mean, after the PDS3 Standards Reference.
#pragma once

#include "height_maps/formats/map_file.hpp"
#include "height_maps/formats/pds_label.hpp"
#include "height_maps/formats/sample_type.hpp"

namespace lander {

/// Where the samples lie in their file.
struct PdsImage {
    MapHeader header;
    std::string file;  ///< Empty when they follow the label.
    SampleType type;
    std::uint64_t first_byte = 0;
    std::uint64_t band_step_bytes = 0;
    std::uint64_t row_step_bytes = 0;
    std::size_t sample_stride = 1;  ///< From one of a band's samples to its next, in samples.
    std::uint64_t end_byte = 0;
    std::optional<int> named_band;  ///< The one whose name says that it holds heights.
};

/// Throws InputError.
PdsImage pds_image_of(const PdsLabel& label, const std::string& source);

}  // namespace lander
