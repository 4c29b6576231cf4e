uniform mat3 axes;
uniform sampler2DShadow shadow_map;
uniform sampler3D crowding;  // see crowding.hpp
uniform float sunlight;  // 0 in the terrain's shadow
uniform float earthshine;
uniform float soot;
uniform float ghost;  // its opacity; 0 for a solid lander

in vec3 position;
in vec3 offset;
in vec3 grain;
in vec3 smooth_normal;
flat in vec3 albedo;
flat in vec2 finish;
out vec4 color;

// The slope across a row of creases: each is a sharp ridge, with flanks that curve away from it.
vec3 creases(vec3 phase) {
    vec3 from_ridge = fract(phase) - 0.5;
    return sign(from_ridge) * (1.0 - 2.0 * abs(from_ridge));
}

// Foil is creases upon creases, at odd angles, each bent by the ones before. This is its slope, in body axes. The fine
// ones are left out when they would be under a pixel, or it would sparkle from afar.
vec3 crinkle(float pixel) {
    const mat3 TURN = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
    vec3 place = TURN * (grain * vec3(9.0, 5.0, 9.0));
    vec3 bend = abs(fract(place.yzx * 0.61) - 0.5) + abs(fract(place.zxy * 1.37) - 0.5);
    place += bend;
    vec3 finer = TURN * place * 2.7 + 2.2 * abs(fract(place.yzx) - 0.5) + bend.zxy;
    vec3 finest = TURN * finer * 2.3 + 1.7 * abs(fract(finer.zxy) - 0.5);
    vec3 shown = 1.0 - smoothstep(0.25, 0.8, pixel * vec3(9.0, 24.0, 56.0));
    return (creases(place) * 0.5 * shown.x + (creases(finer) * 0.4 * shown.y + creases(finest) * 0.25 * shown.z * TURN) * TURN) * TURN;
}

// Panels differ a little, and have dark seams between them.
float panel_shade(float pixel) {
    vec3 place = grain * 7.0 + vec3(0.5, 0.31, 0.17);
    vec3 from_seam = 0.5 - abs(fract(place) - 0.5);
    float seam = 1.0 - smoothstep(0.0, 0.015 + 5.0 * pixel, min(from_seam.x, from_seam.y));
    return 0.85 + 0.3 * hash(floor(vec3(place.xy, 0.0))) - seam * 0.01 / (0.02 + 5.0 * pixel);
}

// What is seen in a direction, the Sun apart: bright ground below the horizon, brightest away from the Sun, and a black
// sky. The sky is not quite black, so that the lander can always be made out.
vec3 surroundings(vec3 direction, float blur) {
    // It is darker towards the lander's own shadow below, and patched with the shadows of craters.
    vec3 patches = abs(fract(direction.xyz * vec3(1.7, 3.1, 2.3) + direction.zxy * 0.9) - 0.5);
    float shade = mix((1.0 + 0.8 * direction.y) * (0.35 + 1.25 * dot(patches, vec3(1.0))), 0.95, blur);
    vec3 ground = vec3(0.25, 0.24, 0.22) * shade * (1.0 - 0.45 * dot(direction, sun));
    return mix(vec3(0.012, 0.014, 0.02) + 0.035 * blur, ground, smoothstep(-blur, blur, -direction.y));
}

// Of the light from all round, the share that reaches a place. A flat wall crowds the space before it a little, too.
float openness(vec3 face) {
    const float OUT = 0.11;  // in radii
    float near = textureLod(crowding, 0.5 + 0.5 * (grain + face * axes * OUT), 0.0).r;
    return 1.0 - 0.88 * smoothstep(0.16, 0.55, near);
}

// A highlight round the half-way vector, as Blinn's is, but with no power to raise.
float highlight(float off_mirror, float sharpness) {
    float spread = 1.0 + sharpness * off_mirror;
    return 1.0 / (spread * spread);
}

void main() {
    vec3 to_eye = normalize(-position);
    vec3 face = normalize(smooth_normal);
    if (dot(face, to_eye) < 0.0) face = -face;
    float pixel = length(fwidth(grain));
    vec3 slope = axes * crinkle(pixel) * finish.y;
    vec3 normal = normalize(face + 0.8 * (slope - face * dot(slope, face)));
    // From afar the creases blur into one, and foil looks matt.
    float mirror = finish.x * (1.0 - 0.6 * finish.y * smoothstep(0.01, 0.05, pixel));
    bool is_panel = finish.y > 0.0 && finish.y < 0.2;
    vec3 tint = albedo * (is_panel ? panel_shade(pixel) : 1.0);
    float facing = max(dot(normal, to_eye), 0.0);
    float grazing = (1.0 - facing) * (1.0 - facing);
    vec3 reflectance = mirror * mix(tint + 0.03, vec3(0.9), grazing * grazing * 0.6);

    // Looked up a little off the surface, so that it does not shadow itself.
    float unshadowed = textureLod(shadow_map, shadow_place(offset + (face + sun) * 0.012 * lander_radius), 0.0);
    float lit = (sunlight + 0.3 * earthshine) * unshadowed * smoothstep(-0.05, 0.1, dot(face, sun));
    float off_mirror = max(1.0 - dot(normal, (sun + to_eye) * inversesqrt(2.001 + 2.0 * dot(sun, to_eye))), 0.0);
    vec3 glint = reflectance * 2.2 * highlight(off_mirror, 22.0) + (reflectance + 0.12 * mirror) * 14.0 * highlight(off_mirror, 420.0);
    vec3 direct = lit * (tint * max(dot(normal, sun), 0.0) * 1.3 * (1.0 - 0.88 * mirror) + glint);
    vec3 bounced = tint * (1.0 - mirror) * surroundings(normal, 0.8) +
                   reflectance * 1.3 * surroundings(reflect(-to_eye, normal), 0.06 + 0.7 * (1.0 - mirror));
    float open = openness(face);

    vec3 to_glow = glow_position - lander_position - offset;
    float range2 = dot(to_glow, to_glow) + lander_radius * lander_radius;
    vec3 plume_light = tint * glow / range2 * max(dot(normal, to_glow), 0.0) * inversesqrt(dot(to_glow, to_glow) + 1e-6);
    vec3 light = direct * (0.6 + 0.4 * open) + bounced * open * (2.0 - sunlight + earthshine);
    color = vec4(to_screen(light * (1.0 - soot) + plume_light), 1.0);
    float rim = 1.0 - dot(face, to_eye);
    if (ghost > 0.0) color = vec4(vec3(0.55, 0.85, 1.0) * (0.55 + 0.35 * dot(face, sun) + 0.6 * rim), 1.0) * ghost;
}
