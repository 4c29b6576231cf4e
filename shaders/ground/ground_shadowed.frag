// Ground that the lander's shadow may fall on.
vec2 disturbed(vec2 light) { return shadowed(light); }
