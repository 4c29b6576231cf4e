// The lander's shadow on the ground.
uniform sampler2DShadow shadow_map;
uniform float shadow_reach;
uniform float earthshine;

in vec3 in_shadow_map;

vec2 shadowed(vec2 light) {
    float shown = sun_past_lander(shadow_map, in_shadow_map, shadow_reach);
    return light * vec2(shown, 1.0 - 0.7 * earthshine * (1.0 - shown));
}
