// In a vacuum the exhaust fans out and fades, round a short bright core.
uniform vec3 bell;
uniform vec3 exhaust;
uniform float bell_radius;
uniform float power;
uniform float afterburner;
uniform float time;

in vec3 ray;
out vec4 color;

void main() {
    // The point of the plume's axis that is nearest to this line of sight.
    vec3 sight = normalize(ray);
    vec3 start = bell - sight * dot(bell, sight);
    vec3 run = exhaust - sight * dot(exhaust, sight);
    float along = -dot(start, run) / (dot(run, run) + 0.2 * bell_radius * bell_radius);
    float down = clamp(along, 0.0, 1.0);  // 0 at the bell, and 1 at the tip
    float aside = length(start + run * down) / bell_radius;  // in bell radii

    float flicker = 0.75 + 0.5 * smooth_noise(vec3(2.0 * aside, 5.0 * down - 31.0 * time, 7.0 * time));
    float in_fan = 1.0 - smoothstep(0.3, 1.0, aside / (1.05 + 2.4 * down));
    float fan = in_fan * (1.0 - down) * (1.0 - down) / (1.0 + 1.5 * down);
    float core = (1.0 - smoothstep(0.1, 1.0, aside / (1.0 - 0.9 * down))) * (1.0 - smoothstep(0.0, 0.75, down));
    float strength = (0.4 + 0.6 * min(power, 1.0)) * smoothstep(-0.03, 0.0, along);
    vec3 fan_color = mix(vec3(1.0, 0.52, 0.2), vec3(0.4, 0.55, 1.0), afterburner);
    vec3 light = (fan_color * fan * flicker + vec3(1.0, 0.9, 0.75) * core * 1.1) * strength;
    color = vec4(light, 0.35 * fan * strength);
}
