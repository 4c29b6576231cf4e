#include "app/panels/ui.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>

#include "app/platform/platform.hpp"
#include "lander/io/files.hpp"
#include "render/opengl.hpp"

namespace lander {
namespace {

constexpr Point kLeastCanvas(960, 720);  // what the HUD and a dialog between its columns are laid out for
constexpr float kLeastScale = 0.5F;      // smaller text cannot be read
constexpr float kScaleStep = 1.0F / 24;  // so that dragging the window's edge seldom rebuilds the fonts

constexpr std::array kFontFiles{"B612-Regular.otf", "B612-Regular.otf", "B612-Bold.otf", "B612-Bold.otf",
                                "B612-Bold.otf"};

ImFont* load_font(const Path& path, float size_px) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = size_px;
    config.OversampleH = size_px < 30 ? 2 : 1;
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) return atlas.AddFontDefault(&config);
    return atlas.AddFontFromFileTTF(path.c_str(), size_px, &config);
}

ImGuiStyle style_for(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {16, 14};
    style.FramePadding = {10, 6};
    style.ItemSpacing = {8, 7};
    style.WindowRounding = 7;
    style.FrameRounding = style.GrabRounding = 4;
    style.ScaleAllSizes(scale);
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, Color color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint({ImGuiCol_Text}, ink::kText);
    paint({ImGuiCol_TextDisabled}, ink::kDim);
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, faded(ink::kPanel, 0.92F));
    paint({ImGuiCol_Border, ImGuiCol_Separator}, ink::kLine);
    paint({ImGuiCol_Button, ImGuiCol_FrameBg}, IM_COL32(38, 55, 74, 255));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered}, ink::kPointedAt);
    paint({ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive}, IM_COL32(66, 104, 142, 255));
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive}, ink::kAccent);
    paint({ImGuiCol_SliderGrab}, faded(ink::kAccent, 0.45F));
    return style;
}

}  // namespace

Ui::Ui(Platform* platform) : platform_(platform) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    if (platform_ != nullptr) platform_->attach_ui();
    ImGui_ImplOpenGL3_Init(gl::kShaderVersion);
}

Ui::~Ui() {
    ImGui_ImplOpenGL3_Shutdown();
    if (platform_ != nullptr) platform_->detach_ui();
    ImGui::DestroyContext();
}

void Ui::rescale(float scale, float pixel_ratio) {
    scale_px_ = scale * pixel_ratio;
    ImGui::GetStyle() = style_for(scale);
    ImGuiIO& io = ImGui::GetIO();
    // Not only its objects: ImGui 1.86 would take the new buffers to be as large as the old, and so draw nothing.
    ImGui_ImplOpenGL3_Shutdown();
    io.Fonts->Clear();
    for (std::size_t i = 0; i < fonts_.size(); ++i) {
        fonts_[i] =
            load_font(Path(LANDER_FONT_FOLDER) / kFontFiles[i], std::round(kFaceHeights[i] * scale) * pixel_ratio);
    }
    io.FontDefault = fonts_[static_cast<std::size_t>(Face::Body)];
    io.FontGlobalScale = 1 / pixel_ratio;
    ImGui_ImplOpenGL3_Init(gl::kShaderVersion);
}

Canvas Ui::begin_frame(const glm::ivec2& size_px) {
    ImGuiIO& io = ImGui::GetIO();
    // Where the system scales windows, ImGui counts in larger units than pixels.
    const float pixel_ratio = io.DisplayFramebufferScale.x > 0 ? io.DisplayFramebufferScale.x : 1;
    const Point size = Point(size_px) / pixel_ratio;
    const float fit = std::min(size.x / kLeastCanvas.x, size.y / kLeastCanvas.y);
    const float scale = std::max(std::floor(fit / kScaleStep + 0.01F) * kScaleStep, kLeastScale);
    if (scale * pixel_ratio != scale_px_) rescale(scale, pixel_ratio);

    ImGui_ImplOpenGL3_NewFrame();
    if (platform_ != nullptr) {
        platform_->feed_ui();
    } else {
        io.DisplaySize = {size.x, size.y};
    }
    ImGui::NewFrame();
    return {*ImGui::GetBackgroundDrawList(), fonts_, scale};
}

void Ui::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Ui::has_mouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

}  // namespace lander
