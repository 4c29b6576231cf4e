// For ground that the lander's shadow cannot fall on.
vec2 shadowed(vec2 light) { return light; }
