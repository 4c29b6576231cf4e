/* exported command */
// It stays above the peaks until it is over the nearest pad, and then comes straight down.

/** @type {(value: number, low: number, high: number) => number} */
const limited = (value, low, high) => Math.max(low, Math.min(value, high));

/** @type {(gap: number, gain: number, braking: number) => number} */
const speedFor = (gap, gain, braking) =>
  Math.sign(gap) * Math.min(gain * Math.abs(gap), Math.sqrt(2 * braking * Math.abs(gap)));

let pad = -1;

/** @type {(seen: any, briefing: any) => object} */
function command(seen, { scenario: { vehicle, world }, terrain }) {
  /** @type {{left_m: number, right_m: number, y_m: number}[]} */
  const pads = terrain.pads;
  // The world wraps, so each gap is taken the short way round.
  const gaps_m = pads.map(({ left_m, right_m }) => (left_m + right_m) / 2 - seen.x_m)
    .map((gap_m) => gap_m - terrain.width_m * Math.round(gap_m / terrain.width_m));
  if (pad < 0) pad = gaps_m.map(Math.abs).indexOf(Math.min(...gaps_m.map(Math.abs)));
  if (pad < 0) return { throttle: 0, trouble: "there is no pad" };

  // How fast to go...
  const feet_m = seen.y_m - vehicle.center_height_m;
  const height_m = feet_m - pads[pad].y_m;
  const peak_m = Math.max(...terrain.points.map((/** @type {number[]} */ point) => point[1]));
  const isOver = Math.abs(gaps_m[pad]) < vehicle.foot_span_m && Math.abs(seen.vx_mps) < 2;
  const vx_mps = speedFor(gaps_m[pad], 0.2, 0.9);
  const vy_mps = isOver ? -0.8 - speedFor(Math.max(height_m - 2, 0), 0.3, 1.5)
    : speedFor(peak_m + 20 - feet_m, 0.3, 1.5);

  // ...and the push that gives that speed. Some lift is kept, since only thrust can steer.
  const right_mps2 = 0.6 * (vx_mps - seen.vx_mps);
  const up_mps2 = Math.max(world.gravity_mps2 + 1.2 * (vy_mps - seen.vy_mps), 0.7 * world.gravity_mps2);
  const full_mps2 = (vehicle.burn_rate_kgps * vehicle.exhaust_mps) / seen.mass_kg;
  const lean_rad = limited(0.03 * (height_m - 2), 0.05, 0.9);
  return {
    throttle: up_mps2 / (full_mps2 * Math.max(Math.cos(seen.angle_rad), 0.3)),
    angle_rad: limited(Math.atan2(-right_mps2, up_mps2), -lean_rad, lean_rad),
    pad,
  };
}
