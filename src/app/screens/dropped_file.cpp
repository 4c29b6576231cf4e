#include "app/screens/dropped_file.hpp"

#include <algorithm>

#include "lander/io/text.hpp"

namespace lander {

void open_dropped_file(Host& host, const Path& path) {
    const std::string extension = lower_case(path.extension().string());
    const auto is = [&](std::initializer_list<std::string_view> extensions) {
        return std::ranges::count(extensions, extension) > 0;
    };
    const Settings as_terrain{{"world.terrain", path.string(), path.string()}};
    if (is({".ter", ".moon", ".txt"})) return start_flight(host, as_terrain);
    if (is({".toml"})) {
        const Settings settings = read_settings(path);
        if (settings.empty()) throw InputError(path.string(), "it sets nothing");
        return start_flight(host, settings);
    }
    if (is({".tif", ".tiff", ".png", ".img", ".lbl"})) {
        throw InputError(path.string(), "a height map must first be made a terrain, with lander terrain import");
    }
    if (!is({".csv", ".json"})) {
        throw InputError(path.string(), "not a terrain (.ter, .moon), a scenario (.toml) or a log (.csv, .json)");
    }
    // A spreadsheet saves a terrain as CSV too. A log has its record beside it.
    if (is({".csv"}) && !std::filesystem::exists(record_path(path))) {
        try {
            return start_flight(host, as_terrain);
        } catch (const InputError&) {
            // Then it is the reader of logs that says what is wrong.
        }
    }
    host.show(make_replay_screen(host, load_flight(path, RecordNeed::Required, host.session_options().logging.warn)));
    host.cut();
}

}  // namespace lander
