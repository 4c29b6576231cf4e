// Ground that the lander does not affect.
vec2 disturbed(vec2 light) { return light; }
