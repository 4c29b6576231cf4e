layout(location = 0) in vec2 corner;

uniform vec4 corners;  // in clip space

void main() { gl_Position = vec4(mix(corners.xy, corners.zw, 0.5 + 0.5 * corner), -1.0, 1.0); }
