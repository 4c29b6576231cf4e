#include "analysis/pages/report_folder.hpp"

#include <fmt/core.h>

#include <utility>

#include "analysis/charts/svg_drawing.hpp"
#include "io/base/overwriting.hpp"
#include "lander/io/text.hpp"
#include "lander/io/user_files.hpp"

namespace lander {
namespace {

constexpr const char* kPageName = "index.html";
constexpr std::size_t kLargestReportFile_MiB = 512;

std::string figure_contents(const std::string& name, const std::string& svg) {
    return fmt::format("{}<figcaption>{}</figcaption>", svg, name);
}

/// The plots that the folder's page shows. One that the user has since edited or renamed is no longer the page's.
std::vector<Path> plots_of_page(const Path& folder) {
    std::vector<Path> plots;
    if (std::error_code ignored; !std::filesystem::exists(folder / kPageName, ignored)) return plots;
    const FileWatch apart;
    const std::string page = read_text_file(folder / kPageName, kLargestReportFile_MiB);
    for (const Path& path : files_in(folder, ".svg")) {
        const std::string name = path.filename().string();
        if (page.find(figure_contents(name, "")) != std::string::npos &&
            page.find(figure_contents(name, read_head(path, page.size()))) != std::string::npos) {
            plots.push_back(path);
        }
    }
    return plots;
}

}  // namespace

std::string figure_markup(const std::string& name, const std::string& svg, const std::string& attributes) {
    return fmt::format("<figure{}>{}</figure>\n", attributes, figure_contents(name, svg));
}

ReportFolder::ReportFolder(Path path, const std::string& title) : path_(std::move(path)) {
    claim_implied_output(path_ / kPageName, "-o", "an earlier " + lower_case(title),
                         begins_with_mark(fmt::format("<title>{}</title>", title)));
}

Path ReportFolder::write(const std::string& page, const Plots& plots) const {
    for (const auto& [name, svg] : plots) {
        claim_implied_output(path_ / name, "-o", "an earlier report's plot", begins_with_mark(kSvgMark));
    }
    for (const Path& earlier : plots_of_page(path_)) {
        if (!plots.contains(earlier.filename().string())) std::filesystem::remove(earlier);
    }
    for (const auto& [name, svg] : plots) write_file_atomically(path_ / name, svg);
    write_file_atomically(path_ / kPageName, page);
    return path_ / kPageName;
}

}  // namespace lander
