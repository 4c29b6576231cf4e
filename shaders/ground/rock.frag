// Steep ground. A texture that is laid from above would stretch here, so the rock is made from the place itself: beds
// that lie level, broken into blocks of several sizes. Its shadow is found by height, for the same reason.
uniform vec3 tile_sun;

in vec4 in_rock;  // the place, and its height over the shadow's top
in vec4 rock_facing;  // the smooth normal, and the size of a texel
in vec3 from_tile;

// A tilt and a shade for each block. They fade when they would be under a few pixels.
vec4 blocks(vec3 place, float pixel) {
    vec3 bend = abs(fract(place.zxy * vec3(0.23, 0.07, 0.37) + place.xzx * vec3(0.13, 0.11, 0.19)) - 0.5);
    float height = place.y + 1.1 * bend.y + 0.35 * bend.x;
    float bed = floor(height);
    vec2 of_bed = fract(bed * vec2(0.618, 0.414));
    // Each bed is broken in other places.
    vec2 along = mat2(0.3, 0.17, -0.17, 0.3) * place.xz + 0.9 * bend.xz + of_bed;
    vec4 drawn = fract(hash(vec3(floor(along), bed) * 0.37) * vec4(1.0, 17.0, 113.0, 47.0)) - 0.5;
    // A bed's foot is undercut, and so dark, and its top catches the light.
    float up = height - bed;
    float ledge = min(up * 4.0, 1.0) * (0.75 + 0.5 * up) - 0.85;
    return (drawn * vec4(0.8, 0.3, 0.8, 0.5) + vec4(0.0, 0.7, 0.0, 0.55) * ledge * (0.8 + drawn.y) + vec4(0.0, 0.0, 0.0, 0.6) * (of_bed.x - 0.5)) *
           (1.0 - smoothstep(0.1, 0.35, pixel));
}

vec2 on_rock(vec2 light) {
    float pixel = 0.5 * rock_facing.w;
    vec4 rock = vec4(0.0);
    vec4 larger = vec4(0.0);
    float per_metre = 1.0 / 11.0;
    for (int size = 0; size < 3; ++size) {
        larger = blocks(in_rock.xyz * per_metre + 0.7 * larger.xwz, pixel * per_metre);
        rock += 0.66 * larger;
        per_metre *= 4.4;
    }

    vec3 face = cross(dFdx(from_tile), dFdy(from_tile));
    float level = face.y * face.y / (dot(face, face) + 1e-30);  // the square of the cosine of its slope
    vec3 smooth_normal = rock_facing.xyz * inversesqrt(dot(rock_facing.xyz, rock_facing.xyz) + 1e-9);
    // Dust lies on whatever is less steep, in ragged patches. tile_mesh.cpp knows where the first limit is.
    float bare = (1.0 - smoothstep(0.31, 0.45, level)) * (1.0 - smoothstep(0.46, 0.62, smooth_normal.y + 0.2 * rock.w));
    vec3 normal = smooth_normal + 0.7 * rock.xyz;
    normal *= inversesqrt(dot(normal, normal) + 1e-9);

    float edge = 0.3 + pixel;
    float lit = smoothstep(-edge, edge, in_rock.w + 1.0 + 2.5 * rock.x);
    float albedo = max(0.68 + 0.42 * rock.w, 0.1);
    float bounce = max(2.2 - 1.2 * dot(normal.xz, tile_sun.xz) - 1.1 * normal.y, 0.3);
    return mix(light, albedo * vec2(lit * max(dot(normal, tile_sun), 0.0), bounce), bare);
}
