// Ground with the lander's shadow, the light of its plume, or its crater.
uniform sampler2D baked;
uniform sampler2DShadow shadow_map;
uniform float shadow_reach;
uniform float faintest_glow;
uniform float crater_radius;

in vec3 position;
in vec4 surface;
out vec4 color;

// A bowl with a raised rim and dark rays, as shading on the ground that is there.
void scar(inout float incidence, inout float brightness, vec3 normal) {
    vec2 offset = (position.xz - lander_position.xz) / crater_radius;
    vec2 way = normalize(offset + 1e-5);
    float rays = sin(9.0 * way.x + 2.0 * sin(17.0 * way.y)) * sin(13.0 * way.y + 5.0 * way.x);
    float out_radii = length(offset) * (1.0 + 0.04 * rays);
    float inside = 1.0 - smoothstep(0.92, 1.05, out_radii);
    float slope = mix(-0.4 * (1.0 - smoothstep(1.0, 1.7, out_radii)), 0.75 * out_radii, inside);
    float tilted = incidence - slope * dot(way, sun.xz) * min(5.0 * incidence, 1.0);
    float past_rim = smoothstep(0.9, 1.05, length(offset + 0.8 * sun.xz));
    incidence = max(tilted, 0.0) * mix(1.0, 1.0 - past_rim, inside);
    brightness *= 1.0 - (0.5 + 0.2 * rays) * (1.0 - smoothstep(0.8, 2.6 + rays, out_radii));
}

void main() {
    vec4 texel = textureLod(baked, surface.xy, surface.z);
    vec3 normal = normal_of(texel);
    float incidence = surface.w < -0.5 ? texel.r : surface.w;
    float brightness = texel.g;
    if (crater_radius > 0.0) scar(incidence, brightness, normal);
    incidence *= sun_past_lander(shadow_map, shadow_place(position - lander_position), shadow_reach);

    vec3 to_glow = glow_position - position;
    float range2 = dot(to_glow, to_glow) + 0.3 * lander_radius * lander_radius;
    float facing = 0.25 + 0.75 * max(dot(normal, to_glow), 0.0) * inversesqrt(range2);
    vec3 plume_light = max(glow / range2 - faintest_glow, 0.0) * facing;
    color = vec4(to_screen(regolith(incidence, brightness, normal, normalize(-position), plume_light)), 1.0);
}
