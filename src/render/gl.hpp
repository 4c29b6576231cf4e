// Owners for the few kinds of OpenGL object that the renderer uses. All need a current context.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "render/opengl.hpp"

namespace lander::gl {

enum class Kind { Buffer, VertexArray, Texture, Framebuffer, Renderbuffer, Program };

/// Owns one OpenGL name.
class Object {
public:
    explicit Object(Kind kind);
    Object(Object&& other) noexcept : kind_(other.kind_), id_(std::exchange(other.id_, 0)) {}
    Object& operator=(Object&& other) noexcept;
    ~Object();

    GLuint id() const { return id_; }

private:
    Kind kind_;
    GLuint id_ = 0;
};

class Program {
public:
    /// From shaders/<name>.vert and .frag, each after shaders/common.glsl. Throws InputError.
    explicit Program(const std::string& name) : Program(name, {name}) {}
    /// The fragment shader may be in several files, which are joined in order.
    Program(const std::string& vertex_name, const std::vector<std::string>& fragment_names);

    void use() const { glUseProgram(object_.id()); }
    // The program must be in use.
    void set(const char* name, int value) const { glUniform1i(find(name), value); }
    void set(const char* name, float value) const { glUniform1f(find(name), value); }
    void set(const char* name, double value) const { set(name, static_cast<float>(value)); }
    void set(const char* name, const glm::vec2& value) const { glUniform2fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::vec3& value) const { glUniform3fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::vec4& value) const { glUniform4fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::mat3& value) const {
        glUniformMatrix3fv(find(name), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0].x);
    }

private:
    GLint find(const char* name) const { return glGetUniformLocation(object_.id(), name); }

    Object object_{Kind::Program};
};

/// Triangles, from vertices that are all floats.
class Mesh {
public:
    /// The number of floats in each attribute, in order of location.
    Mesh(std::initializer_list<int> attribute_sizes);

    template <class Vertex>
    void upload(const std::vector<Vertex>& vertices) {
        upload(std::as_bytes(std::span(vertices)), vertices.size());
    }
    void upload_indices(std::span<const std::uint16_t> indices);
    void draw() const { draw(0, vertex_count_); }
    /// A run of its indices, or of its vertices if it has none.
    void draw(std::size_t first, std::size_t count) const;

private:
    void upload(std::span<const std::byte> bytes, std::size_t vertex_count);

    Object array_{Kind::VertexArray};
    Object vertices_{Kind::Buffer};
    Object indices_{Kind::Buffer};
    std::size_t vertex_count_ = 0;
    bool has_indices_ = false;
};

/// Two triangles from (-1, -1) to (1, 1).
Mesh unit_square();

/// A new texture, bound, clamped and filtered linearly.
Object linear_texture(GLenum kind = GL_TEXTURE_2D);

/// Colour and depth to draw into.
class Target {
public:
    Target(const glm::ivec2& size_px, int samples, bool is_floating = false);

    GLuint id() const { return framebuffer_.id(); }
    const glm::ivec2& size_px() const { return size_px_; }

private:
    glm::ivec2 size_px_;
    Object framebuffer_{Kind::Framebuffer};
    Object color_{Kind::Renderbuffer};
    Object depth_{Kind::Renderbuffer};
};

bool is_software_renderer();

}  // namespace lander::gl
