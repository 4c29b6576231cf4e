uniform sampler2D baked;
uniform float fill;  // the light in the shadows
uniform vec3 grey;  // the ground's tint
uniform vec2 brightest;  // the sunlight and the fill that a full texel stands for

in vec4 surface;  // ground.vert says what these hold
in vec2 vertex_lighting;
out vec4 color;

// Each changes the sunlight and the fill, and is defined by a file that follows this one: one for what the ground is
// made of, and one for what the lander does to it.
vec2 on_rock(vec2 light);
vec2 disturbed(vec2 light);

void main() {
    // Multisampling shades the middle of a pixel even when that is outside the triangle, where inputs leave their range.
    vec2 lighting = max(vertex_lighting, 0.0);
    vec4 texel = textureLod(baked, surface.xy, 0.0);
    vec2 light = mix(texel.rg, texel.ba, clamp(surface.z, 0.0, 1.0)) * brightest;  // sunlight and fill
    float boulder_sunlight = surface.w;
    bool is_ground = boulder_sunlight < -0.5;
    light = disturbed(is_ground ? on_rock(light) : vec2(max(boulder_sunlight, 0.0) * (0.65 + 0.35 * light.y), 2.0));

    // Film's curve: steep in the shadows, with a long shoulder. The tints come after it, which saves two divisions.
    const float HALF_TONE = 1.05;
    float daylight = max(light.x * lighting.x + fill * light.y, 0.0);
    float plume = lighting.y * max(light.y, 0.0);
    color = vec4((grey * daylight + vec3(1.15, 0.9, 0.62) * plume) * (1.22 / (daylight + plume + HALF_TONE)), 1.0);
}
