// What the exhaust does to the ground under it. Distances are from where it strikes, in the lander's radii.
uniform vec3 blast_offset;  // from the lander
uniform float dust_strength;
uniform float dust_cleared;  // after a cutoff, the sheet is gone out to here
uniform float scour_strength;
uniform float dust_time;

// A triangle wave from -1 to 1.
vec3 waves(vec3 phase) { return abs(fract(phase) - 0.5) * 4.0 - 1.0; }

// How much the sheet of dust hides, how bright its streaks are, and how far the ground has been scoured.
vec3 dust_at(vec3 from_lander) {
    vec3 from_blast = (from_lander - blast_offset) / lander_radius;
    vec2 offset = from_blast.xz;
    float out_radii = length(offset);
    // The bearing, from 0 to 1, measured round a diamond because that is quicker than an arctangent.
    float across = offset.x / (abs(offset.x) + abs(offset.y) + 1e-6);
    float bearing = offset.y < 0.0 ? 0.75 + 0.25 * across : 0.25 - 0.25 * across;
    vec3 coarse = waves(bearing * vec3(7.0, 17.0, 29.0) + dust_time * vec3(0.3, -0.9, 1.7));
    vec3 fine = waves(bearing * vec3(47.0, 83.0, 131.0) + 0.7 * coarse + 0.12 * out_radii - dust_time * vec3(3.0, -4.0, 5.0));
    float streaks = dot(coarse, vec3(0.2)) + dot(fine, vec3(0.22, 0.18, 0.14));

    float sheet = smoothstep(0.1, 0.8, out_radii - dust_cleared) * (1.0 - smoothstep(1.5, 6.0, out_radii - streaks));
    vec3 grooves = waves(bearing * vec3(11.0, 37.0, 97.0) + 0.6 * waves(bearing * vec3(5.0, 13.0, 23.0)));
    float groove = dot(grooves, vec3(0.33));
    float scour = (1.0 - smoothstep(0.5, 1.9, out_radii - 0.4 * groove)) * (1.0 + 0.9 * groove * min(out_radii, 1.0));
    // The grains fly nearly level, so they neither climb a wall nor go down one.
    float level = 1.0 - smoothstep(0.3, 0.65, abs(from_blast.y) / (out_radii + 0.5));
    return vec3(dust_strength * level * sheet * min(0.86 + 0.4 * streaks, 0.97), streaks, scour_strength * level * scour);
}
