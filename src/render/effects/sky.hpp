// Stars, the Sun and the Earth.
#pragma once

#include "render/gl.hpp"
#include "render/stage.hpp"

namespace lander {

class Sky {
public:
    Sky();

    /// Before the ground, with blending on and no depth test.
    void draw(const Stage& stage) const;

private:
    gl::Program star_program_{"sky/star"};
    gl::Program sun_program_{"sky/disc", {"sky/sun"}};
    gl::Program earth_program_{"sky/disc", {"sky/earth"}};
    gl::Mesh stars_{3, 2, 3};
    gl::Mesh square_ = gl::unit_square();
};

}  // namespace lander
