// The label of a Planetary Data System (PDS3) product: KEY = VALUE statements, nested in OBJECTs.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lander {

inline constexpr std::size_t kLargestPdsLabel_bytes = 4U << 20U;

struct PdsValue {
    std::vector<std::string> items;  ///< One, or those of a list, without their quotes. Never empty.
    std::string unit;                ///< The last one given in <>.
    int line = 0;
};

/// Keys are in lower case, after the name of the innermost object: "image.lines", or ".record_bytes" outside any.
using PdsLabel = std::map<std::string, PdsValue>;

/// Reads up to END, so the image may follow. Throws InputError.
PdsLabel parse_pds_label(std::string_view text, const std::string& source);

}  // namespace lander
