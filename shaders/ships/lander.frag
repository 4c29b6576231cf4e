uniform mat3 axes;
uniform sampler2DShadow shadow_map;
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

// Foil is small flat facets at odd angles: the cells of a warped lattice, each with its own tilt.
vec3 crinkle() {
    vec3 place = grain * 24.0;
    vec3 cell = floor(place + 2.6 * abs(fract(place.yzx * 0.29 + abs(fract(place.zxy * 0.17) - 0.5)) - 0.5));
    float resolved = 1.0 - smoothstep(0.5, 1.5, length(fwidth(place)));  // or it would sparkle from afar
    return axes * (fract(hash(cell) * vec3(1.0, 17.0, 113.0)) - 0.5) * resolved;
}

// What a surface sees in a direction, the Sun apart: bright ground below, and a black sky. The sky is not quite black,
// so that the lander can always be made out.
vec3 surroundings(vec3 direction) {
    return mix(vec3(0.05, 0.055, 0.07), vec3(0.22, 0.21, 0.19), smoothstep(-0.5, 0.5, -direction.y));
}

void main() {
    vec3 to_eye = normalize(-position);
    vec3 face = normalize(smooth_normal);
    if (dot(face, to_eye) < 0.0) face = -face;
    vec3 normal = normalize(face + 0.6 * finish.y * crinkle());
    float shine = finish.x;

    // Looked up a little off the surface, so that it does not shadow itself.
    float unshadowed = texture(shadow_map, shadow_place(offset + (face + sun) * 0.012 * lander_radius));
    float lit = (sunlight + 0.3 * earthshine) * unshadowed;
    lit *= smoothstep(-0.05, 0.1, dot(face, sun));
    // A highlight round the half-way vector, as Blinn's is, but with no power to raise.
    float off_mirror = 1.0 + 30.0 * (1.0 - dot(normal, normalize(sun + to_eye)));
    float glint = shine / (off_mirror * off_mirror);
    vec3 direct = lit * (albedo * max(dot(normal, sun), 0.0) * (1.35 - 0.6 * shine) + (albedo + 0.08) * 2.6 * glint);
    vec3 bounced = albedo * mix(surroundings(normal), 1.4 * surroundings(reflect(-to_eye, normal)), 0.6 * shine);

    vec3 to_glow = glow_position - lander_position - offset;
    float range2 = dot(to_glow, to_glow) + lander_radius * lander_radius;
    vec3 plume_light = albedo * glow / range2 * max(dot(normal, normalize(to_glow)), 0.0);
    color = vec4(to_screen((direct + bounced * (2.0 - sunlight + earthshine)) * (1.0 - soot) + plume_light), 1.0);
    float rim = 1.0 - dot(face, to_eye);
    if (ghost > 0.0) color = vec4(vec3(0.55, 0.85, 1.0) * (0.55 + 0.35 * dot(face, sun) + 0.6 * rim), 1.0) * ghost;
}
