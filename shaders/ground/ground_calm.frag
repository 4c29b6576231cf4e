// Ground that the exhaust does not reach.
vec2 disturbed(vec2 light) { return shadowed(light); }
