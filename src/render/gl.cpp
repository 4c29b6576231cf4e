#include "render/gl.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "lander/io/files.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"
#include "render/shader_source.hpp"

namespace lander::gl {
namespace {

std::string renderer_name() {
    const auto* name = reinterpret_cast<const char*>(glGetString(kRendererName));
    return name != nullptr ? lower_case(name) : "";
}

/// `file` is the one to blame for an error.
void attach_shader(GLuint program, GLenum stage, const std::string& body, const std::string& file) {
    const std::string source = std::string(kShaderVersion) + "\n" + body;
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 512> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0) throw InputError((data_folder() / "shaders" / file).string(), log.data());
}

void attach_storage(const Object& renderbuffer, GLenum attachment, GLenum format, const glm::ivec2& size_px,
                    int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer.id());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size_px.x, size_px.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer.id());
}

}  // namespace

Object::Object(Kind kind) : kind_(kind) {
    switch (kind) {
        case Kind::Buffer: glGenBuffers(1, &id_); break;
        case Kind::VertexArray: glGenVertexArrays(1, &id_); break;
        case Kind::Texture: glGenTextures(1, &id_); break;
        case Kind::Framebuffer: glGenFramebuffers(1, &id_); break;
        case Kind::Renderbuffer: glGenRenderbuffers(1, &id_); break;
        case Kind::Program: id_ = glCreateProgram(); break;
    }
}

Object& Object::operator=(Object&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(id_, other.id_);
    return *this;
}

Object::~Object() {
    if (id_ == 0) return;
    switch (kind_) {
        case Kind::Buffer: glDeleteBuffers(1, &id_); break;
        case Kind::VertexArray: glDeleteVertexArrays(1, &id_); break;
        case Kind::Texture: glDeleteTextures(1, &id_); break;
        case Kind::Framebuffer: glDeleteFramebuffers(1, &id_); break;
        case Kind::Renderbuffer: glDeleteRenderbuffers(1, &id_); break;
        case Kind::Program: glDeleteProgram(id_); break;
    }
}

Program::Program(const std::string& vertex_name, const std::vector<std::string>& fragment_names) {
    ShaderSources sources = read_shaders(vertex_name, fragment_names);
    if (renderer_name().starts_with("llvmpipe")) sources = with_uniforms_as_inputs(sources);
    attach_shader(object_.id(), GL_VERTEX_SHADER, sources.vertex, vertex_name + ".vert");
    attach_shader(object_.id(), GL_FRAGMENT_SHADER, sources.fragment, fragment_names.back() + ".frag");
    glLinkProgram(object_.id());
    GLint linked = 0;
    glGetProgramiv(object_.id(), GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    std::array<char, 512> log{};
    glGetProgramInfoLog(object_.id(), log.size(), nullptr, log.data());
    throw InputError("shaders/" + fragment_names.back(), log.data());
}

Mesh::Mesh(std::initializer_list<int> attribute_sizes) {
    glBindVertexArray(array_.id());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.id());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
    const int stride =
        std::accumulate(attribute_sizes.begin(), attribute_sizes.end(), 0) * static_cast<int>(sizeof(float));
    GLuint location = 0;
    std::size_t offset = 0;
    for (const int size : attribute_sizes) {
        glEnableVertexAttribArray(location);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        glVertexAttribPointer(location++, size, GL_FLOAT, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
        offset += static_cast<std::size_t>(size) * sizeof(float);
    }
}

void Mesh::upload(std::span<const std::byte> bytes, std::size_t vertex_count) {
    vertex_count_ = vertex_count;
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.id());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
}

void Mesh::upload_indices(std::span<const std::uint16_t> indices) {
    has_indices_ = true;
    glBindVertexArray(array_.id());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(indices)), indices.data(), GL_DYNAMIC_DRAW);
}

void Mesh::draw(std::size_t first, std::size_t count) const {
    glBindVertexArray(array_.id());
    if (!has_indices_) return glDrawArrays(GL_TRIANGLES, static_cast<GLint>(first), static_cast<GLsizei>(count));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(std::uint16_t));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_SHORT, offset);
}

Mesh unit_square() {
    Mesh mesh{2};
    mesh.upload(std::vector<glm::vec2>{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}});
    return mesh;
}

Object linear_texture(GLenum kind) {
    Object texture(Kind::Texture);
    glBindTexture(kind, texture.id());
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    for (const GLenum axis : std::array<GLenum, 3>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(kind, axis, GL_CLAMP_TO_EDGE);
    return texture;
}

Target::Target(const glm::ivec2& size_px, int samples, bool is_floating) : size_px_(size_px) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    attach_storage(color_, GL_COLOR_ATTACHMENT0, is_floating ? GL_RGBA16F : GL_RGBA8, size_px, samples);
    attach_storage(depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size_px, samples);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw InputError("--size", "OpenGL cannot draw a picture this large");
    }
}

bool is_software_renderer() {
    const std::string name = renderer_name();
    const std::array marks{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"};
    return std::any_of(marks.begin(), marks.end(),
                       [&](const char* mark) { return name.find(mark) != std::string::npos; });
}

}  // namespace lander::gl
