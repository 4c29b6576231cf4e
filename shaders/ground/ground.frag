uniform sampler2D baked;
uniform float fill;  // the light in the shadows
uniform vec3 grey;  // the ground's tint
uniform vec2 brightest;  // the sunlight and the fill that a full texel stands for

in vec4 surface;  // ground.vert says what these hold
in vec3 vertex_lighting;
out vec4 color;

// What the lander does to the sunlight and the fill. One of the ground_*.frag files follows this one, and defines it.
vec2 disturbed(vec2 light);

// The lunar-Lambert law, from the cosines of the angles to the Sun and to the eye. Its Lommel-Seeliger share keeps the
// Moon bright out to its edge, and Lambert's shows the relief. SOFTENING keeps grazing light from flaring.
float lunar_lambert(float incidence, float emission) {
    const float LOMMEL_SEELIGER = 0.3;
    const float SOFTENING = 0.15;
    return incidence * (1.0 - LOMMEL_SEELIGER + 2.0 * LOMMEL_SEELIGER / (incidence + emission + SOFTENING));
}

void main() {
    // Multisampling shades the middle of a pixel even when that is outside the triangle, where inputs leave their range.
    vec3 lighting = max(vertex_lighting, 0.0);
    vec4 texel = texture(baked, surface.xy);
    vec2 light = mix(texel.rg, texel.ba, clamp(surface.z, 0.0, 1.0)) * brightest;  // sunlight and fill
    float boulder_sunlight = surface.w;
    bool is_ground = boulder_sunlight < -0.5;
    light = disturbed(is_ground ? light : vec2(max(boulder_sunlight, 0.0) * (0.65 + 0.35 * light.y), 2.0));

    const float EXPOSED_ALBEDO = 0.36;  // the regolith's albedo times the camera's exposure
    float plume = lighting.z * light.y;
    float total = lunar_lambert(light.x, lighting.x) * lighting.y + fill * light.y + plume + 1e-4;
    // Toning the brightness alone, and tinting afterwards, saves two thirds of the roots.
    vec3 tint = mix(grey, vec3(1.1, 0.94, 0.76), plume / total);
    color = vec4(tint * to_screen(EXPOSED_ALBEDO * total), 1.0);
}
