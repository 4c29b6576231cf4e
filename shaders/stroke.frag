in vec3 shape;  // along and across in radii, and half the length
in vec4 tint;
out vec4 color;

void main() {
    vec2 outside = vec2(max(abs(shape.x) - shape.z, 0.0), shape.y);
    float cover = max(1.0 - dot(outside, outside), 0.0);
    color = tint * (cover * cover);
}
