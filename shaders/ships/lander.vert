layout(location = 0) in vec3 body_position;
layout(location = 1) in vec3 body_normal;
layout(location = 2) in vec3 body_color;
layout(location = 3) in vec2 body_finish;

uniform mat3 axes;
uniform vec3 origin;
uniform float magnification;
uniform float blue;  // 1 for the second player, whose foil is not gold

out vec3 position;
out vec3 offset;  // from the lander, at life size
out vec3 grain;  // for the foil's crinkles, fixed to the body
out vec3 smooth_normal;
flat out vec3 albedo;
flat out vec2 finish;  // shine and crinkle

void main() {
    offset = axes * body_position;
    position = origin + offset * magnification;
    grain = body_position / lander_radius;
    smooth_normal = axes * body_normal;
    albedo = mix(body_color, body_color.bgr, blue);  // swapping red and blue leaves the greys as they are
    finish = body_finish;
    gl_Position = view_projection * vec4(position, 1.0);
}
