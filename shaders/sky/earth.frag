// A globe of noise: sea, land and cloud, lit by the same Sun as the ground, so that its phase is right.
in vec2 corner;
flat in mat3 disc_axes;
out vec4 color;

float rough_noise(vec3 place) {
    return 0.55 * smooth_noise(place) + 0.3 * smooth_noise(2.1 * place + 5.0) + 0.15 * smooth_noise(4.7 * place);
}

void main() {
    float from_middle = length(corner);
    vec3 globe = vec3(corner, sqrt(max(1.0 - from_middle * from_middle, 0.0)));
    float land = smoothstep(0.54, 0.58, rough_noise(1.7 * globe + 3.0));
    float cloud = smoothstep(0.48, 0.72, rough_noise(vec3(2.6, 5.0, 2.6) * globe + 11.0));
    vec3 surface = mix(mix(vec3(0.02, 0.09, 0.32), vec3(0.24, 0.19, 0.09), land), vec3(1.0), cloud);
    surface += vec3(0.08, 0.2, 0.5) * (1.0 - globe.z) * (1.0 - globe.z);  // air, thickest at the edge

    float daylight = max(dot(disc_axes * globe, sun), 0.0);
    float edge = fwidth(from_middle) + 1e-6;
    color = vec4(to_screen(1.5 * surface * daylight), 1.0) * (1.0 - smoothstep(1.0 - edge, 1.0 + edge, from_middle));
}
