// Ground that is not steep enough to show rock.
vec2 on_rock(vec2 light) { return light; }
