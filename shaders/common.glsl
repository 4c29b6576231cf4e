// Comes before every shader. Positions are in metres from the eye, in world axes. In all the shaders, the colours and
// the shapes of fades are chosen by eye.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp sampler2DShadow;
#endif
uniform mat4 view_projection;
uniform vec3 sun;  // towards it, or at night towards the Earth
uniform vec3 glow_position;  // the plume, or the flash of a crash
uniform vec3 glow;
uniform vec3 lander_position;
uniform float lander_radius;
uniform float flat_range;  // from the lander; beyond it, a flat world curves as a sphere of moon_radius
uniform float moon_radius;
uniform float globe_radius;  // 0 on a flat world
uniform vec4 anchor;  // of the piece of ground being drawn: the sine and cosine of its longitude, and of its latitude
uniform float anchor_radius;  // from the globe's centre

// Light to screen colour: a shoulder that keeps highlights from clipping, then a gamma of 2.2. The power is a blend of
// two roots, which is far quicker on a software renderer.
float to_screen(float light) {
    light = max(light, 0.0);
    float root = sqrt(light * inversesqrt(1.0 + light * light));
    return 0.82 * root + 0.18 * sqrt(root);
}

vec3 to_screen(vec3 light) { return vec3(to_screen(light.r), to_screen(light.g), to_screen(light.b)); }

// Bends distant ground down to a horizon.
vec3 curved(vec3 position) {
    float beyond = max(0.0, distance(position.xz, lander_position.xz) - flat_range);
    return position - vec3(0.0, beyond * beyond / (2.0 * moon_radius), 0.0);
}

// sin(angle) and 1 - cos(angle), up to 45 degrees. Taylor's series keep the precision that small angles need.
vec2 small_turn(float angle) {
    float a2 = angle * angle;
    return vec2(angle * (1.0 - a2 / 6.0 * (1.0 - a2 / 20.0 * (1.0 - a2 / 42.0))),
                a2 / 2.0 * (1.0 - a2 / 12.0 * (1.0 - a2 / 30.0 * (1.0 - a2 / 56.0))));
}

// Bends an offset from the anchor round the globe: from arc lengths and a height, to straight axes. Also gives the
// local axes there. A float cannot hold a place on the Moon, so this works only with differences, by the formulas for
// the sine and cosine of a sum.
vec3 bent(vec3 local, out mat3 axes) {
    axes = mat3(1.0);
    if (globe_radius == 0.0) return local;
    vec2 along = small_turn(local.x / globe_radius);
    vec2 across = small_turn(local.z / globe_radius);
    vec2 change = vec2(anchor.w * across.x - anchor.z * across.y, -anchor.z * across.x - anchor.w * across.y);
    vec2 latitude = anchor.zw + change;
    vec2 moved = anchor_radius * change + local.y * latitude;  // along the axis, and away from it
    float from_axis = (anchor_radius + local.y) * latitude.y;
    mat2 turn = mat2(anchor.y, -anchor.x, anchor.x, anchor.y);
    vec2 outward = turn * vec2(along.x, 1.0 - along.y);
    axes = mat3(outward.y, -outward.x, 0.0, outward * latitude.y, latitude.x, -outward * latitude.x, latitude.y);
    return vec3(turn * vec2(from_axis * along.x, moved.y - from_axis * along.y), moved.x);
}

// A point's place in the lander's shadow map, from its offset from the lander. The map spans 0 to 1 on each axis, with
// a margin that stays clear.
vec3 shadow_place(vec3 offset) {
    const float SPAN = 2.06;  // in radii
    vec3 across = normalize(cross(vec3(0.0, 1.0, 0.0), sun));
    return 0.5 + vec3(dot(offset, across), dot(offset, cross(sun, across)), -dot(offset, sun)) / (SPAN * lander_radius);
}

// How much of the Sun shows past the lander, on the ground. `reach` is where the shadow has faded out, in radii.
float sun_past_lander(sampler2DShadow map, vec3 place, float reach) {
    float shown = textureLod(map, vec3(place.xy, min(place.z, 0.999)), 0.0);
    return mix(shown, 1.0, smoothstep(0.15 * reach, 0.5 * reach + 1e-3, place.z));
}

// 0 to 1, unrelated from cell to cell.
float hash(vec3 cell) {
    vec3 p = fract(cell * vec3(0.3183, 0.4721, 0.2917) + 0.13) * 19.0;
    return fract(p.x * p.y * p.z * (p.x + p.y + p.z));
}

// 0 to 1, with hills about two units apart.
float smooth_noise(vec3 place) {
    vec3 cell = floor(place);
    vec3 t = smoothstep(0.0, 1.0, place - cell);
    const vec2 STEP = vec2(0.0, 1.0);
    vec4 near = vec4(hash(cell), hash(cell + STEP.yxx), hash(cell + STEP.xyx), hash(cell + STEP.yyx));
    vec4 far = vec4(hash(cell + STEP.xxy), hash(cell + STEP.yxy), hash(cell + STEP.xyy), hash(cell + STEP.yyy));
    vec4 face = mix(near, far, t.z);
    vec2 edge = mix(face.xy, face.zw, t.y);
    return mix(edge.x, edge.y, t.x);
}
