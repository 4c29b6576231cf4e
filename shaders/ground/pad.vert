layout(location = 0) in vec2 corner;

uniform vec3 center;
uniform vec2 half_size;

out vec2 local;
out vec3 position;

void main() {
    local = corner * half_size;
    mat3 axes;
    position = center + bent(vec3(local.x, 0.0, local.y), axes);
    // Slid a little along the line of sight, the paint covers the same pixels but cannot fight with the ground.
    gl_Position = view_projection * vec4(0.99 * position, 1.0);
}
