layout(location = 0) in vec3 direction;
layout(location = 1) in vec2 star_corner;
layout(location = 2) in vec3 star_color;

uniform vec2 star_size;  // in clip space

out vec2 corner;
flat out vec3 tint;

void main() {
    corner = star_corner;
    tint = star_color;
    vec4 place = view_projection * vec4(direction, 0.0);
    gl_Position = vec4(place.xy + corner * star_size * place.w, 0.0, place.w);
}
