// Draws on a picture from the side: the lander at the cursor's time, and the stretch that is zoomed to.
/* global addElement, addShape, pointsText */
/* exported SideView */

/** @typedef {{x: number, y: number, angle: number | null, color: string, outline: Pair[]}} TrackData */
/** @typedef {{scale: Pair, offset: Pair, min: Pair, max: Pair, tracks: TrackData[]}} ViewData */

/**
 * Between a line's points it is interpolated, since x and y may have been thinned to different rows.
 * @param {LoggedLine} line
 * @param {number} time
 */
function valueAt(line, time) {
  if (line.pointAt(time) < 0) return NaN;
  const after = Math.min(line.pointFrom(time), line.times.length - 1);
  const between = after > 0 ? line.times[after] - line.times[after - 1] : 0;
  if (between === 0) return line.values[after];
  return line.values[after] - ((line.values[after] - line.values[after - 1]) * (line.times[after] - time)) / between;
}

class SideView {
  /**
   * @param {HTMLElement} figure
   * @param {ViewData} data
   * @param {LoggedLine[]} lines
   */
  constructor(figure, data, lines) {
    this.figure = figure;
    this.data = data;
    this.tracks = data.tracks.map((track) => ({
      ...track, x: lines[track.x], y: lines[track.y], angle: track.angle === null ? null : lines[track.angle],
    }));
    this.svg = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
    // This keeps the picture's place in the page while the picture itself floats.
    this.standIn = addElement(figure, "div", "stand-in");
    figure.prepend(this.standIn);
    this.standIn.append(this.svg);
    const [[x, y], [width, height]] = [data.min, [data.max[0] - data.min[0], data.max[1] - data.min[1]]];
    const clipped = addShape(this.svg, "svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` });
    this.stretch = addShape(clipped, "g", { fill: "none", "stroke-width": 7, "stroke-linecap": "round", opacity: 0.3 });
    this.landers = addShape(clipped, "g", { class: "cursor" });
  }

  /**
   * @param {{x: LoggedLine, y: LoggedLine}} track
   * @param {number} time
   * @returns {Pair}
   */
  placeOf(track, time) {
    const { scale, offset } = this.data;
    return [valueAt(track.x, time) * scale[0] + offset[0], valueAt(track.y, time) * scale[1] + offset[1]];
  }

  /**
   * Evenly through the span, and only those that are in the picture or near it.
   * @param {{x: LoggedLine, y: LoggedLine}} track
   * @param {Pair} span
   */
  samplesOf(track, [from, to]) {
    const [first, last] = [Math.max(from, track.x.times[0]), Math.min(to, track.x.times[track.x.times.length - 1])];
    const times = Array.from({ length: first < last ? 401 : 0 }, (_, i) => first + ((last - first) * i) / 400);
    return times
      .map((time) => ({ time, place: this.placeOf(track, time) }))
      .filter(({ place }) => Math.hypot(...place) < 1e4);
  }

  /** @param {Pair | null} span */
  draw(span) {
    this.stretch.replaceChildren();
    for (const track of this.tracks) {
      const places = span ? this.samplesOf(track, span).map((sample) => sample.place) : [];
      if (places.length > 0) addShape(this.stretch, "polyline", { points: pointsText(places), stroke: track.color });
    }
  }

  /** @param {number | null} time */
  mark(time) {
    this.landers.replaceChildren();
    if (time === null) return;
    for (const track of this.tracks) {
      const [x, y] = this.placeOf(track, time);
      if (!(Math.hypot(x, y) < 1e4)) continue;
      const angle = track.angle?.values[track.angle.pointAt(time)];
      const transform = `translate(${x} ${y}) rotate(${-(angle ?? 0)})`;
      const lander = addShape(this.landers, "g", { class: "lander", transform, fill: track.color, stroke: "#1a1a1a" });
      if (angle === undefined || track.outline.length === 0) addShape(lander, "circle", { r: 5 });
      else addShape(lander, "polygon", { points: pointsText(track.outline), "fill-opacity": 0.75 });
    }
  }

  /**
   * When a lander was nearest to the pointer, if it came near at all. Each round looks closer than the last.
   * @param {MouseEvent} event
   */
  timeAt(event) {
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    let best = { time: NaN, distance: 30 };
    for (const track of this.tracks) {
      /** @type {Pair} */
      let span = [track.x.times[0], track.x.times[track.x.times.length - 1]];
      let nearest = { time: span[1], distance: Infinity };
      for (let round = 0; round < 3; ++round) {
        for (const { time, place } of this.samplesOf(track, span)) {
          const distance = Math.hypot(place[0] - pointer.x, place[1] - pointer.y);
          if (distance < nearest.distance) nearest = { time, distance };
        }
        const reach = (span[1] - span[0]) / 200;
        span = [nearest.time - reach, nearest.time + reach];
      }
      if (nearest.distance < best.distance) best = { ...nearest, time: track.y.times[track.y.nearest(nearest.time)] };
    }
    return Number.isNaN(best.time) ? null : best.time;
  }

  /**
   * Keeps it in sight, in the corner away from the pointer, while the page is scrolled past it.
   * @param {number | null} pointerX
   */
  float(pointerX) {
    const box = this.standIn.getBoundingClientRect();
    const isOutOfSight = box.top + box.height / 3 < 0 || box.bottom - box.height / 3 > innerHeight;
    const side = pointerX !== null && pointerX < innerWidth / 2 ? "right" : "left";
    this.standIn.className = pointerX !== null && isOutOfSight ? `stand-in floating ${side}` : "stand-in";
  }
}
