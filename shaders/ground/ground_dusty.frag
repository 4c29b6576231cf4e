// Ground under the exhaust: scoured smooth and bright, and veiled by the sheet of dust. The lander's shadow falls on both.
uniform float dust_sunlight;

in vec3 from_lander;

vec2 disturbed(vec2 light) {
    vec3 dust = dust_at(from_lander);
    light *= 1.0 + 0.5 * dust.z;
    return shadowed(mix(light, vec2(0.72 * dust_sunlight, 2.2) * (1.0 + 0.3 * dust.y), dust.x));
}
