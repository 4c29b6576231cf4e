// Ground round a crash: a bowl with a raised rim and dark rays, as shading on the ground that is there.
uniform float crater_radius;

in vec3 from_lander;

// A triangle wave from -1 to 1, which is cheaper than a sine.
float wave(float phase) { return abs(fract(phase) - 0.5) * 4.0 - 1.0; }

vec2 disturbed(vec2 light) {
    vec2 offset = from_lander.xz / crater_radius;
    vec2 way = normalize(offset + 1e-5);
    float rays = wave(1.4 * way.x + 0.3 * wave(2.7 * way.y)) * wave(2.1 * way.y + 0.8 * way.x);
    float out_radii = length(offset) * (1.0 + 0.04 * rays);
    float inside = 1.0 - smoothstep(0.92, 1.05, out_radii);
    float slope = mix(-0.4 * (1.0 - smoothstep(1.0, 1.7, out_radii)), 0.75 * out_radii, inside);
    // How far the crater's wall tilts away from the Sun.
    float lean = slope * dot(way, sun.xz);
    float sunlight = max(light.x - lean * min(5.0 * light.x, 1.0), 0.0);
    float under_rim = inside * smoothstep(0.9, 1.05, length(offset + 0.8 * sun.xz));
    float scorch = (0.5 + 0.2 * rays) * (1.0 - smoothstep(0.8, 2.6 + rays, out_radii));
    return vec2(sunlight * (1.0 - under_rim), light.y * (1.0 + lean)) * (1.0 - scorch);
}
