layout(location = 0) in vec3 position;
layout(location = 1) in vec3 corner_shape;
layout(location = 2) in vec4 stroke_color;

out vec3 shape;
out vec4 tint;

void main() {
    shape = corner_shape;
    tint = stroke_color;
    gl_Position = view_projection * vec4(position, 1.0);
}
