// A plot against time that is drawn again for each zoom. It takes the place of the page's own picture of it.
/* global decimalText */
/* exported TimePlot, addElement, addShape, pointsText */

/** @typedef {{line: number, label: string, color: string, width: number, dashed: boolean}} SeriesData */
/** @typedef {{span: Pair, label: string, color: string}} Band */
/**
 * @typedef {{title: string, axis: string, timeAxis: string, size: Pair, span: Pair, leastSpan: number,
 *   limits: number[], limitColor: string, phases: number | null, series: SeriesData[]}} PlotData
 */

// In the picture's units, as src/analysis/charts/chart.cpp has them.
const MARGINS = { left: 66, top: 8, right: 16, bottom: 42, heading: 39 };
const LETTER_WIDTH = 6.6;

/**
 * Words go in as text, and never as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
function addElement(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
function addShape(parent, tag, attributes = {}, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  return parent.appendChild(shape);
}

/** @param {Pair[]} points */
function pointsText(points) {
  return points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}

/**
 * Round values in the range, at least `least` apart.
 * @param {Pair} range
 * @param {number} least
 */
function ticksIn([low, high], least) {
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((factor) => decade * factor >= least) ?? 10);
  const decimals = Math.max(0, Math.ceil(-Math.log10(step) - 1e-9));
  const ticks = [];
  for (let count = Math.ceil(low / step - 1e-9); count * step <= high + 1e-9 * step && ticks.length < 100; ++count) {
    const value = count * step;
    ticks.push({ value, text: decimals > 6 ? decimalText(value, decimals) : value.toFixed(decimals) });
  }
  return ticks;
}

/** @param {{text: string}[]} ticks */
function widthOfTicks(ticks) {
  return LETTER_WIDTH * Math.max(0, ...ticks.map((tick) => tick.text.length));
}

/**
 * Where a piece runs out of the span, it is cut at the edge.
 * @param {Pair[]} piece
 * @param {Pair} span
 */
function cutTo(piece, [from, to]) {
  for (const [outer, inner, edge] of [[0, 1, from], [piece.length - 1, piece.length - 2, to]]) {
    const [time, value] = piece[outer];
    if (piece.length < 2 || (time >= from && time <= to)) continue;
    piece[outer] = [edge, value + ((piece[inner][1] - value) * (edge - time)) / (piece[inner][0] - time)];
  }
  return piece;
}

class TimePlot {
  /**
   * @param {HTMLElement} figure
   * @param {PlotData} data
   * @param {LoggedLine[]} lines
   * @param {Band[]} bands
   */
  constructor(figure, data, lines, bands) {
    this.figure = figure;
    this.data = data;
    this.bands = bands;
    this.series = data.series.map((series) => ({ ...series, line: lines[series.line], isShown: true }));
    this.size = [data.size[0], data.size[1] - MARGINS.heading];
    this.left = MARGINS.left;
    this.right = this.size[0] - MARGINS.right;
    this.bottom = this.size[1] - MARGINS.bottom;
    /** @type {Pair} */
    this.span = data.span;
    /** @type {Pair} */
    this.range = [0, 1];

    const parts = document.createElement("div");
    addElement(parts, "div", "title", data.title);
    this.addLegend(addElement(parts, "div", "legend"));
    this.area = addElement(parts, "div", "live");
    this.area.tabIndex = 0;
    const svg = addShape(this.area, "svg", {
      viewBox: `0 0 ${this.size.join(" ")}`, role: "img", "aria-label": data.title, "font-size": 12,
      "stroke-linejoin": "round",
    });
    this.drawing = addShape(svg, "g");
    this.cursor = addShape(svg, "g", { class: "cursor" });
    this.readout = addElement(this.area, "div", "readout");
    this.readout.hidden = true;
    figure.querySelector("svg")?.replaceWith(parts);
  }

  /** @param {HTMLElement} legend */
  addLegend(legend) {
    for (const series of this.series.filter((each) => each.label)) {
      const button = addElement(legend, "button");
      const swatch = addElement(button, "span", "swatch");
      Object.assign(swatch.style, { borderTopColor: series.color, borderTopStyle: series.dashed ? "dashed" : "solid" });
      button.append(series.label);
      button.title = "Hide or show this line";
      button.ariaPressed = "true";
      button.addEventListener("click", () => {
        series.isShown = !series.isShown;
        button.ariaPressed = String(series.isShown);
        this.draw(this.span);
      });
    }
    if (this.data.limits.length === 0) return;
    Object.assign(addElement(legend, "span", "swatch").style, { borderTop: `2px dashed ${this.data.limitColor}` });
    legend.append("limit");
  }

  get shown() {
    return this.series.filter((series) => series.isShown);
  }

  /** @param {number} time */
  xOf(time) {
    return this.left + ((this.right - this.left) * (time - this.span[0])) / (this.span[1] - this.span[0]);
  }

  /** @param {number} value */
  yOf(value) {
    return this.bottom - ((this.bottom - MARGINS.top) * (value - this.range[0])) / (this.range[1] - this.range[0]);
  }

  /**
   * Beyond the plot's sides, it is the time at that side.
   * @param {number} clientX
   */
  timeAt(clientX) {
    const box = this.area.getBoundingClientRect();
    const share = (((clientX - box.left) * this.size[0]) / box.width - this.left) / (this.right - this.left);
    return this.span[0] + (this.span[1] - this.span[0]) * Math.max(0, Math.min(share, 1));
  }

  /**
   * The time of the nearest row that is in view, or with `step`, of the row so many from there.
   * @param {number} time
   */
  rowTime(time, step = 0) {
    // In a gap the cursor stays with the pointer, unless a row is only a few pixels off.
    const reach = (this.span[1] - this.span[0]) / 50;
    const isNear = (/** @type {LoggedLine} */ line) => Math.abs(line.times[line.nearest(time)] - time) < reach;
    const lines = this.shown.map(({ line }) => line).filter((line) => step || line.pointAt(time) >= 0 || isNear(line));
    const times = lines.map((line) => line.times[line.nearest(time) + step]);
    const inView = times.filter((each) => each >= this.span[0] - 1e-6 && each <= this.span[1] + 1e-6);
    return inView.sort((one, other) => Math.abs(one - time) - Math.abs(other - time))[0] ?? time;
  }

  /** @param {Pair} span */
  draw(span) {
    this.span = span[1] > span[0] ? span : [span[0] - 0.5, span[0] + 0.5];
    const drawn = this.shown.map((series) => ({
      series, pieces: series.line.piecesIn(this.span, this.size[0]).map((piece) => cutTo(piece, this.span)),
    }));
    this.fitRange([...drawn.flatMap(({ pieces }) => pieces.flat().map((point) => point[1])), ...this.data.limits]);
    const valueStep = ((this.range[1] - this.range[0]) * 30) / (this.bottom - MARGINS.top);
    const valueTicks = ticksIn(this.range, valueStep);
    this.left = Math.max(MARGINS.left, 23 + widthOfTicks(valueTicks));
    this.drawing.replaceChildren();
    this.drawBands();
    this.drawAxes(valueTicks);
    for (const limit of this.data.limits) {
      this.drawLine([[this.left, this.yOf(limit)], [this.right, this.yOf(limit)]], this.data.limitColor, 1.2, true);
    }
    for (const { series, pieces } of drawn) this.drawSeries(series, pieces);
  }

  /**
   * A zoom may look closer than the whole plot would, down to the digits that the page holds.
   * @param {number[]} values
   */
  fitRange(values) {
    const low = values.reduce((least, value) => Math.min(least, value), values[0] ?? 0);
    const high = values.reduce((most, value) => Math.max(most, value), values[0] ?? 0);
    const finest = Math.max(0, ...this.shown.map(({ line }) => 20 * 10 ** -line.decimals));
    const isZoomed = this.span !== this.data.span && high > low;
    const half = 0.6 * Math.max(high - low, finest, isZoomed ? 0 : this.data.leastSpan, 1e-12 * Math.abs(high)) || 1;
    this.range = [(low + high) / 2 - half, (low + high) / 2 + half];
  }

  /** @param {Pair[]} points */
  drawLine(points, stroke = "#d8d8d8", width = 1, dashed = false) {
    addShape(this.drawing, "polyline", {
      points: pointsText(points), fill: "none", stroke, "stroke-width": width,
      "stroke-dasharray": dashed ? "5 4" : "none",
    });
  }

  /**
   * @param {string} text
   * @param {Pair} at
   */
  drawText(text, [x, y], { anchor = "middle", fill = "#555555", upright = false } = {}) {
    const transform = `translate(${x} ${y})${upright ? " rotate(-90)" : ""}`;
    addShape(this.drawing, "text", { transform, y: 4, "text-anchor": anchor, fill }, text);
  }

  drawBands() {
    for (const { span, label, color } of this.bands) {
      const [left, right] = [Math.max(this.xOf(span[0]), this.left), Math.min(this.xOf(span[1]), this.right)];
      if (right <= left) continue;
      const box = { x: left, y: MARGINS.top, width: right - left, height: this.bottom - MARGINS.top };
      addShape(this.drawing, "rect", { ...box, fill: color });
      const width = LETTER_WIDTH * label.length;
      const upright = width + 2 >= box.width;
      if (box.width > 12) this.drawText(label, [(left + right) / 2, box.y + (upright ? width / 2 : 9)], { upright });
    }
  }

  /** @param {{value: number, text: string}[]} valueTicks */
  drawAxes(valueTicks) {
    const { left, right, bottom } = this;
    const perUnit = (this.span[1] - this.span[0]) / (right - left);
    const spacing = Math.max(52, 12 + widthOfTicks(ticksIn(this.span, 52 * perUnit)));
    for (const { value, text } of ticksIn(this.span, spacing * perUnit)) {
      this.drawLine([[this.xOf(value), MARGINS.top], [this.xOf(value), bottom]]);
      this.drawText(text, [this.xOf(value), bottom + 10]);
    }
    for (const { value, text } of valueTicks) {
      this.drawLine([[left, this.yOf(value)], [right, this.yOf(value)]]);
      this.drawText(text, [left - 5, this.yOf(value)], { anchor: "end" });
    }
    this.drawLine([[left, MARGINS.top], [left, bottom], [right, bottom]], "#555555");
    this.drawText(this.data.timeAxis, [(left + right) / 2, bottom + 31], { fill: "#1a1a1a" });
    this.drawText(this.data.axis, [11, (MARGINS.top + bottom) / 2], { fill: "#1a1a1a", upright: true });
  }

  /**
   * Once its rows are far enough apart, each is marked.
   * @param {{line: LoggedLine, color: string, width: number, dashed: boolean}} series
   * @param {Pair[][]} pieces
   */
  drawSeries({ line, color, width, dashed }, pieces) {
    const areRowsMarked = !dashed && line.pointFrom(this.span[1]) - line.pointFrom(this.span[0]) < this.size[0] / 8;
    for (const piece of pieces) {
      this.drawLine(piece.map(([time, value]) => [this.xOf(time), this.yOf(value)]), color, width, dashed);
      for (const [time, value] of areRowsMarked || piece.length === 1 ? piece : []) {
        if (line.times[line.nearest(time)] !== time) continue;
        addShape(this.drawing, "circle", { cx: this.xOf(time), cy: this.yOf(value), r: 2, fill: color });
      }
    }
  }

  /**
   * The cursor with each line's value, and the stretch that is being dragged over.
   * @param {number | null} time
   * @param {Pair | null} dragged
   */
  mark(time, dragged) {
    this.cursor.replaceChildren();
    const [top, height] = [MARGINS.top, this.bottom - MARGINS.top];
    if (dragged) {
      const [left, right] = dragged.map((each) => Math.max(this.left, Math.min(this.xOf(each), this.right)));
      addShape(this.cursor, "rect", { x: left, y: top, width: right - left, height, fill: "#0072b2", opacity: 0.2 });
    }
    const x = time === null ? NaN : this.xOf(time);
    this.readout.hidden = !(x >= this.left - 0.5 && x <= this.right + 0.5);
    if (time === null || this.readout.hidden) return;
    addShape(this.cursor, "line", { x1: x, x2: x, y1: top, y2: this.bottom, stroke: "#1a1a1a" });
    this.readout.replaceChildren();
    addElement(this.readout, "div", "time", `${decimalText(time, 6)} s`);
    for (const series of this.shown) this.markValue(series, time);
    const share = (100 * x) / this.size[0];
    const [near, far] = [`calc(${share}% + 10px)`, `calc(${100 - share}% + 10px)`];
    Object.assign(this.readout.style, share < 55 ? { left: near, right: "" } : { left: "", right: far });
  }

  /**
   * A value is always that of one of the log's rows. If that row is not at the cursor, its time is given.
   * @param {{line: LoggedLine, label: string, color: string}} series
   * @param {number} time
   */
  markValue({ line, label, color }, time) {
    const point = line.pointAt(time);
    const row = addElement(this.readout, "div");
    addElement(row, "span", "swatch").style.borderTopColor = color;
    addElement(row, "b", "value", point < 0 ? "none" : decimalText(line.values[point], line.decimals));
    if (label) row.append(` \u00b7 ${label}`);
    if (point < 0) return;
    if (Math.abs(line.times[point] - time) > 1e-6) row.append(` (at ${decimalText(line.times[point], 6)} s)`);
    const [cx, cy] = [this.xOf(line.times[point]), this.yOf(line.values[point])];
    addShape(this.cursor, "circle", { cx, cy, r: 3.5, fill: color });
  }
}
