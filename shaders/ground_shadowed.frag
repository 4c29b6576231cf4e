// Ground that the lander's shadow may fall on.
uniform sampler2DShadow shadow_map;
uniform float shadow_reach;

in vec3 in_shadow_map;

vec2 disturbed(vec2 light) { return vec2(light.x * sun_past_lander(shadow_map, in_shadow_map, shadow_reach), light.y); }
