// The libFuzzer target. LANDER_READER names the reader; anything that it throws but an InputError is a finding.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <map>

#include "height_maps/flight_line.hpp"
#include "lander/io/record.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/telemetry_reader.hpp"
#include "lander/io/terrain_file.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

/// The bytes as a file that is only in memory.
Path file_of(std::string_view bytes) {
    static const int descriptor = memfd_create("input", 0);
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
        std::abort();
    }
    return "/proc/self/fd/" + std::to_string(descriptor);
}

void fuzz_terrain(std::string_view bytes) {
    const Terrain terrain =
        parse_terrain(TextDecoder().decode(bytes), bytes.starts_with("# moon") ? "f.moon" : "f.ter").terrain;
    try {
        if (parse_terrain(to_text(terrain), "again.ter").terrain != terrain) std::abort();
    } catch (const InputError&) {
        std::abort();  // what was read must survive being saved
    }
}

void fuzz_pds(std::string_view bytes) {
    const Path path = file_of("PDS_VERSION_ID = PDS3\n" + std::string(bytes));
    read_height_map(*open_map(path, {}), "f", {}, {}, {}).fill_gaps();
}

void fuzz_telemetry(std::string_view bytes) {
    read_telemetry(file_of(bytes), {});
}

void fuzz_record(std::string_view bytes) {
    check_scenario(read_record(file_of(bytes)).scenario, {});
}

auto chosen_reader() {
    const std::map<std::string, void (*)(std::string_view)> readers{
        {"terrain", fuzz_terrain}, {"pds", fuzz_pds}, {"telemetry", fuzz_telemetry}, {"record", fuzz_record}};
    const char* name = std::getenv("LANDER_READER");
    return readers.at(name != nullptr ? name : "terrain");
}

}  // namespace
}  // namespace lander

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto read = lander::chosen_reader();
    try {
        read({reinterpret_cast<const char*>(data), size});
    } catch (const lander::InputError&) {
        // A refusal is the right answer to most inputs.
    }
    return 0;
}
