#include "app/platform/picture.hpp"

#include <glad/gl.h>

#include <stb_image_write.h>

#include <algorithm>

namespace lander {

Picture read_picture(const glm::ivec2& size_px) {
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{3} * size_px.x;
    Picture picture{size_px, std::vector<std::uint8_t>(static_cast<std::size_t>(row_bytes * size_px.y))};
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size_px.x, size_px.y, GL_RGB, GL_UNSIGNED_BYTE, picture.rgb.data());
    const auto row = [&](int y) { return picture.rgb.begin() + row_bytes * y; };
    for (int y = 0; y < size_px.y / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size_px.y - 1 - y));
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
