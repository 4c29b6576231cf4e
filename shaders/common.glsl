// Comes before every shader. Positions are in metres from the eye, in world axes.
uniform mat4 view_projection;
uniform vec3 sun;  // towards it
uniform vec3 glow_position;  // the plume, or the flash of a crash
uniform vec3 glow;
uniform vec3 lander_position;
uniform float lander_radius;
uniform vec2 horizon;  // the range within which the ground is flat, and the Moon's radius

// Light to screen colour: a shoulder that keeps highlights from clipping, then a gamma of 2.2. The last is a blend of
// two roots, which is within 1% of the power and far quicker on a software renderer.
vec3 to_screen(vec3 light) {
    vec3 toned = light * inversesqrt(1.0 + light * light);
    vec3 root = sqrt(toned);
    return 0.8 * root + 0.2 * sqrt(root) * min(1.0, 16.0 * root.g);
}

// Bends distant ground down to a horizon.
vec3 curved(vec3 position) {
    float beyond = max(0.0, distance(position.xz, lander_position.xz) - horizon.x);
    return position - vec3(0.0, beyond * beyond / (2.0 * horizon.y), 0.0);
}

// A point's place in the lander's shadow map, from its offset from the lander. The map spans 0 to 1 on each axis, with
// a margin that stays clear.
vec3 shadow_place(vec3 offset) {
    vec3 across = normalize(cross(vec3(0.0, 1.0, 0.0), sun));
    return 0.5 + vec3(dot(offset, across), dot(offset, cross(sun, across)), -dot(offset, sun)) / (2.06 * lander_radius);
}

// How much of the Sun shows past the lander, on the ground. `reach` is where the shadow has faded out, in radii.
float sun_past_lander(sampler2DShadow map, vec3 place, float reach) {
    float shown = textureLod(map, vec3(place.xy, min(place.z, 0.999)), 0.0);
    return mix(shown, 1.0, smoothstep(0.15 * reach, 0.5 * reach + 1e-3, place.z));
}

vec3 normal_of(vec4 texel) {
    vec2 lean = texel.ba * 2.0 - 1.0;
    return vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);
}

// The light that regolith sends to the eye. `incidence` is the cosine to the Sun, less any shadow.
vec3 regolith(float incidence, float brightness, vec3 normal, vec3 to_eye, vec3 other_light) {
    // Lunar-Lambert: the Lommel-Seeliger share keeps the Moon bright out to its edge, and Lambert's shows the relief.
    const float LOMMEL_SEELIGER = 0.4;
    float emission = max(dot(normal, to_eye), 0.0) + 0.15;
    float reflected = incidence * (1.0 - LOMMEL_SEELIGER + 2.0 * LOMMEL_SEELIGER / (incidence + emission));
    // Grains hide their own shadows when the Sun is behind the eye: a broad rise, and a surge a few degrees wide.
    float half_phase = sqrt(max(0.5 - 0.5 * dot(sun, to_eye), 0.0));  // its sine
    float backscatter = 1.25 - 0.6 * half_phase + 0.55 / (1.0 + 18.0 * half_phase);
    // Shadows get only what the sunlit ground bounces in, and most of it on slopes that face that ground.
    float fill = 0.016 + 0.05 * (1.0 - normal.y) + 0.025 * max(-dot(normal.xz, sun.xz), 0.0);
    vec3 albedo = vec3(0.36, 0.345, 0.325) * (2.0 * brightness);
    return albedo * (reflected * backscatter + fill + other_light);
}

float hash(vec3 cell) {
    vec3 p = fract(cell * vec3(0.3183, 0.4721, 0.2917) + 0.13) * 19.0;
    return fract(p.x * p.y * p.z * (p.x + p.y + p.z));
}

// 0 to 1, with hills about two units apart.
float smooth_noise(vec3 place) {
    vec3 cell = floor(place);
    vec3 t = smoothstep(0.0, 1.0, place - cell);
    const vec2 STEP = vec2(0.0, 1.0);
    vec4 near = vec4(hash(cell), hash(cell + STEP.yxx), hash(cell + STEP.xyx), hash(cell + STEP.yyx));
    vec4 far = vec4(hash(cell + STEP.xxy), hash(cell + STEP.yxy), hash(cell + STEP.xyy), hash(cell + STEP.yyy));
    vec4 face = mix(near, far, t.z);
    vec2 edge = mix(face.xy, face.zw, t.y);
    return mix(edge.x, edge.y, t.x);
}
