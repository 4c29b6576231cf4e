// A square in the sky, for the Sun or the Earth.
layout(location = 0) in vec2 square_corner;

uniform vec3 direction;
uniform float radius;  // in radians

out vec2 corner;
flat out mat3 disc_axes;  // right, up, and towards the eye

void main() {
    corner = 1.1 * square_corner;  // with room for a soft edge
    vec3 right = normalize(cross(direction, vec3(0.0, 1.0, 0.0)));
    disc_axes = mat3(right, cross(right, direction), -direction);
    vec4 place = view_projection * vec4(disc_axes * vec3(corner * radius, -1.0), 0.0);
    gl_Position = vec4(place.xy, 0.0, place.w);
}
