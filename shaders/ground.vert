layout(location = 0) in vec3 local;
layout(location = 1) in float parent_y;
layout(location = 2) in float boulder_sunlight;

uniform vec4 tile;  // its origin, and the size of a texel
uniform vec2 detail;  // the angle a texel may cover, and the least steepness: see ground.hpp
uniform vec2 texture_layout;  // a texel's share of the texture, and the apron's

out vec3 position;
out vec4 surface;  // texture coordinates, mipmap level, boulder_sunlight

void main() {
    position = tile.xyz + local;
    float range = length(position);
    float steepness = abs(position.y) / range;
    float level = log2(detail.x * range * inversesqrt(min(detail.y + steepness, 1.0)) / tile.w);
    // By level 1 the tile has become its parent, in shape as in texture, and can give way to it unseen.
    position.y += (parent_y - local.y) * clamp((level - 0.55) / 0.45, 0.0, 1.0);
    surface = vec4(local.xz / tile.w * texture_layout.x + texture_layout.y, level, boulder_sunlight);
    gl_Position = view_projection * vec4(curved(position), 1.0);
}
