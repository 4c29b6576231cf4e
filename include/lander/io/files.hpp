// Finding, reading and safely writing files.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lander {

using Path = std::filesystem::path;

/// The folder that holds assets/, shaders/ and terrains/: LANDER_DATA if it is set, else the one installed with the
/// program, else the one that the library was built or packaged with. Throws InputError.
Path data_folder();
/// For a package that carries its own copy: only LANDER_DATA comes before it. Call it before any other thread starts.
void prefer_data_folder(const Path& folder);

/// Where logs, reports and screenshots go by default: telemetry/ here, or if that cannot be written, in the user's data
/// folder, and then the path is absolute.
Path telemetry_folder();

struct ShippedKind {
    std::string_view noun;
    std::string_view folder;
    std::string_view extension;
};

inline constexpr ShippedKind kTerrains{"terrain", "terrains", ".ter"};
inline constexpr ShippedKind kVehicles{"vehicle", "assets/vehicles", ".toml"};
inline constexpr ShippedKind kScenarios{"scenario", "assets/scenarios", ".toml"};

/// Sorted, without extensions.
std::vector<std::string> shipped_names(const ShippedKind& kind);

/// Looks as given, relative to `folder`, and then among the shipped files, where the extension is optional. Throws an
/// InputError against `where`.
Path find_file(const ShippedKind& kind, const std::string& name, const Path& folder, const std::string& where);

/// The file, or failing that one in the same folder whose name differs only in its capitals.
std::optional<Path> find_ignoring_case(const Path& path);

/// The first bytes, as they are. Throws InputError.
std::string read_head(const Path& path, std::size_t most_bytes);

/// See TextDecoder. Throws InputError.
std::string read_text_file(const Path& path, std::size_t most_mebibytes);

/// As read_text_file, but a line at a time, in little memory. `is_whole` is false for a last line with no line end.
void for_each_line(const Path& path, const std::function<void(std::string_view line, bool is_whole)>& visit);

/// Makes the folder if need be. Readers see the old file or the new, never a part. A link's target is what is replaced,
/// and a pipe or a device is simply written to. Throws std::system_error.
void write_file_atomically(const Path& path, std::string_view contents);
/// The same in little memory: `next_piece` is called until it gives an empty one.
void write_pieces_atomically(const Path& path, const std::function<std::string_view()>& next_piece);

/// `folder/stem` + extension, with -2, -3... added to the stem until no file there has that stem and one of
/// `extensions`. The first of them is the one returned.
Path unused_path(const Path& folder, const std::string& stem, const std::vector<std::string>& extensions);

}  // namespace lander
