// A pad's paint: a border, a ring, and its multiplier.
uniform vec2 half_size;
uniform vec2 ends;  // whether the left and right have a border, or the pad goes on
uniform int multiplier;
uniform vec3 paint;
uniform float crater_radius;
uniform sampler2DShadow shadow_map;
uniform float shadow_reach;

in vec2 local;
in vec3 position;
out vec4 color;

// Each to_* gives a distance from a shape, and the paint goes where the least of them is negative.
const float FAR = 9.0;  // from a shape that is not drawn

float to_segment(vec2 point, vec2 from, vec2 to) {
    vec2 run = to - from;
    return length(point - from - run * clamp(dot(point - from, run) / dot(run, run), 0.0, 1.0));
}

// The distance to a seven-segment digit that is 1 wide and 2 tall.
float to_digit(vec2 point, int digit) {
    const int LIT[10] = int[](0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F);
    if (digit == 1) point.x += 0.5;
    int lit = LIT[digit];
    // Fold the point onto the nearest upright and the nearest bar.
    int upright = point.x > 0.0 ? (point.y > 0.0 ? 0x02 : 0x04) : (point.y > 0.0 ? 0x20 : 0x10);
    int bar = point.y > 0.5 ? 0x01 : (point.y < -0.5 ? 0x08 : 0x40);
    vec2 folded = abs(point);
    float to_upright = (lit & upright) != 0 ? to_segment(folded, vec2(0.5, 0.0), vec2(0.5, 1.0)) : FAR;
    vec2 from_bar = vec2(folded.x, folded.y - round(min(folded.y, 1.0)));
    float to_bar = (lit & bar) != 0 ? to_segment(from_bar, vec2(0.0), vec2(0.5, 0.0)) : FAR;
    return min(to_upright, to_bar);
}

// The multiplier's one or two digits, and a cross.
float to_label(vec2 point) {
    if (multiplier > 99) return FAR;  // the HUD's label has room for it
    if (multiplier > 9) point.x = point.x * 1.4 - 0.8;
    bool tens = multiplier > 9 && point.x < -1.6;
    float to_number = to_digit(point + vec2(tens ? 2.4 : 0.8, 0.0), tens ? multiplier / 10 : multiplier % 10);
    return min(to_number, to_segment(abs(point - vec2(0.85, -0.3)), vec2(0.0), vec2(0.45, 0.6)));
}

void main() {
    float unit = min(half_size.x, half_size.y);
    vec2 inset = half_size - abs(local);
    float to_border = min(inset.y, (local.x < 0.0 ? ends.x : ends.y) > 0.5 ? inset.x : 1e9) - 0.04 * unit;
    float to_ring = abs(length(local) - 0.72 * unit) - 0.015 * unit;
    float letter = 0.3 * unit;
    float to_paint = min(min(to_border, to_ring), (to_label(vec2(local.x, -local.y) / letter) - 0.15) * letter);
    float pixel = length(fwidth(local)) * 0.4 + 1e-6;
    float painted = 1.0 - smoothstep(-pixel, pixel, to_paint);

    float lit = sun_past_lander(shadow_map, shadow_place(position - lander_position), shadow_reach);
    float from_lander = distance(position.xz, lander_position.xz);
    float intact = smoothstep(1.2 * crater_radius, 1.8 * crater_radius + 1e-3, from_lander);
    vec4 bare = vec4(0.0, 0.0, 0.0, 0.16);
    color = mix(bare, vec4(mix(paint, vec3(1.0), 0.3) * (0.24 + 0.36 * lit), 0.72), painted) * intact;
    vec3 dust = dust_at(position - lander_position);
    color *= (1.0 - 0.85 * dust.x) * (1.0 - 0.45 * clamp(dust.z, 0.0, 1.0));
}
