layout(location = 0) in vec3 body_position;

uniform mat3 axes;

void main() { gl_Position = vec4(shadow_place(axes * body_position) * 2.0 - 1.0, 1.0); }
