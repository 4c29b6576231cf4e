#include "app/platform/picture.hpp"

#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <span>

#include "render/opengl.hpp"

namespace lander {

Picture read_picture(const glm::ivec2& size_px) {
    const auto width = static_cast<std::size_t>(size_px.x);
    const auto height = static_cast<std::size_t>(size_px.y);
    std::vector<std::array<std::uint8_t, 4>> pixels(width * height);  // WebGL gives none without alpha
    glReadPixels(0, 0, size_px.x, size_px.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    Picture picture{size_px, std::vector<std::uint8_t>(3 * pixels.size())};
    auto next = picture.rgb.begin();
    for (std::size_t row = height; row-- > 0;) {
        for (const auto& pixel : std::span(pixels).subspan(row * width, width))
            next = std::copy_n(pixel.begin(), 3, next);
    }
    return picture;
}

void write_png(const Path& path, const Picture& picture) {
    std::string bytes;
    const auto append = [](void* context, void* data, int size) {
        static_cast<std::string*>(context)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    stbi_write_png_to_func(append, &bytes, picture.size_px.x, picture.size_px.y, 3, picture.rgb.data(), 0);
    write_file_atomically(path, bytes);
}

}  // namespace lander
