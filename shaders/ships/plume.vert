// One quad that faces the eye and covers the plume from any side, end-on too.
layout(location = 0) in vec2 corner;

uniform vec3 bell;
uniform vec3 exhaust;  // from the bell to the tip
uniform float bell_radius;

out vec3 ray;

void main() {
    vec3 middle = bell + 0.5 * exhaust;
    vec3 sight = normalize(middle);
    vec3 across = normalize(cross(sight, exhaust + vec3(1e-3, 0.0, 2e-3)));  // nudged, in case it is end-on
    vec3 along = cross(across, sight);
    float width = 4.0 * bell_radius;
    ray = middle + across * corner.x * width + along * corner.y * (0.6 * abs(dot(exhaust, along)) + width);
    // Along the axis it takes the axis's depth, so that the bell and the ground cut it off.
    vec3 on_axis = middle + exhaust * clamp(dot(ray - middle, exhaust) / dot(exhaust, exhaust), -0.6, 0.6);
    ray *= dot(on_axis, sight) / dot(ray, sight);
    gl_Position = view_projection * vec4(ray, 1.0);
}
