// The disc is half a degree across; the rest is glare in the lens.
uniform float radius;

in vec2 corner;
out vec4 color;

void main() {
    float from_middle = length(corner);
    float discs = from_middle * radius / radians(0.27);
    float glare = 3.0 / (1.0 + 0.6 * discs * discs) + 0.12 * pow(max(1.0 - from_middle, 0.0), 2.0);
    color = vec4(vec3(1.0, 0.96, 0.88) * glare * (1.0 - smoothstep(0.6, 1.0, from_middle)), 0.0);
}
