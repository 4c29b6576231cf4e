// Ground that the lander does not affect.
uniform sampler2D baked;

in vec3 position;
in vec4 surface;
out vec4 color;

void main() {
    vec4 texel = textureLod(baked, surface.xy, surface.z);
    float incidence = surface.w < -0.5 ? texel.r : surface.w;
    color = vec4(to_screen(regolith(incidence, texel.g, normal_of(texel), normalize(-position), vec3(0.0))), 1.0);
}
