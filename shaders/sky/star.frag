in vec2 corner;
flat in vec3 tint;
out vec4 color;

void main() {
    float cover = max(1.0 - dot(corner, corner), 0.0);
    color = vec4(tint * cover * cover, 0.0);
}
