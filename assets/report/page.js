// Links a report's plots: they all have one zoom and one cursor.
/* global LoggedLine, SideView, TimePlot, addElement, decimalText */

/**
 * @typedef {{clocks: PackedColumn[], lines: PackedLine[], plots: PlotData[], views: ViewData[],
 *   phases: Band[][]}} PageData
 */

const LEAST_DRAG_PX = 5;
const LEAST_SPAN_S = 1e-4;
const HINT =
  "Drag across a plot to zoom, or with Shift to pan. Click an event to go to it, or a line's name to hide it.";
const THINNED = "The log is too long for this page to hold every row of every line. " +
  "The busiest lines keep their peaks, and all their rows near the start, the end and each event.";

/** @param {string} selector */
function elementsOf(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

class ReportPage {
  /** @param {PageData} data */
  constructor(data) {
    const lines = data.lines.map((line) => new LoggedLine(line, data.clocks));
    this.plots = elementsOf("[data-plot]").map((figure) => {
      const plot = data.plots[Number(figure.dataset.plot)];
      return new TimePlot(figure, plot, lines, plot.phases === null ? [] : data.phases[plot.phases]);
    });
    this.views = elementsOf("[data-view]").map(
      (figure) => new SideView(figure, data.views[Number(figure.dataset.view)], lines));
    const ends = data.plots.flatMap((plot) => plot.span);
    /** @type {Pair} */
    this.whole = [Math.min(...ends), Math.max(...ends)];
    /** @type {Pair | null} */
    this.zoom = null;
    /** @type {number | null} */
    this.cursor = null;
    /** @type {{plot: TimePlot, clientX: number, time: number, pans: boolean} | null} */
    this.drag = null;

    const toolbar = addElement(document.body, "div", "toolbar");
    document.querySelector("h1")?.after(toolbar);
    this.buttons = [
      this.addButton(toolbar, "Zoom out", () => this.scale(3, this.middle)),
      this.addButton(toolbar, "Whole flight", () => this.zoomTo(null)),
    ];
    addElement(toolbar, "span", "about", HINT);
    this.status = addElement(toolbar, "output");
    if (lines.some((line) => line.isThinned)) toolbar.after(addElement(document.body, "p", "note", THINNED));
    for (const plot of this.plots) this.listenToPlot(plot);
    for (const view of this.views) this.listenToView(view);
    for (const cell of elementsOf("[data-time]")) this.listenToEvent(cell);
    addEventListener("keydown", (event) => event.key === "Escape" && this.zoomTo(null));
    this.zoomTo(null);
  }

  get middle() {
    const [from, to] = this.zoom ?? this.whole;
    return (from + to) / 2;
  }

  /**
   * @param {Element} parent
   * @param {string} text
   * @param {() => void} act
   */
  addButton(parent, text, act) {
    const button = addElement(parent, "button", "", text);
    button.addEventListener("click", act);
    return button;
  }

  /**
   * A span that runs past an end of the flights is moved back inside. Null, or all of them, is no zoom.
   * @param {Pair | null} span
   */
  zoomTo(span) {
    const [first, last] = this.whole;
    const length = span ? Math.max(span[1] - span[0], LEAST_SPAN_S) : Infinity;
    const from = Math.max(first, Math.min(span?.[0] ?? first, last - length));
    this.zoom = length < last - first ? [from, from + length] : null;
    for (const plot of this.plots) plot.draw(this.zoom ?? plot.data.span);
    for (const view of this.views) view.draw(this.zoom);
    for (const button of this.buttons) button.disabled = this.zoom === null;
    const decimals = Math.max(0, Math.ceil(2 - Math.log10(length)));
    this.status.textContent = this.zoom ? `${this.zoom.map((time) => decimalText(time, decimals)).join(" to ")} s` : "";
    this.point(this.cursor);
  }

  /**
   * @param {number} factor
   * @param {number} about
   */
  scale(factor, about, [from, to] = this.zoom ?? this.whole) {
    this.zoomTo([about - (about - from) * factor, about + (to - about) * factor]);
  }

  /**
   * @param {number | null} time
   * @param {Pair | null} dragged
   */
  point(time, dragged = null) {
    this.cursor = time;
    for (const plot of this.plots) plot.mark(time, dragged);
    for (const view of this.views) view.mark(time);
  }

  /**
   * The first picture of the plot's own section is the one that is kept in sight.
   * @param {TimePlot} plot
   * @param {number | null} pointerX
   */
  floatPath(plot, pointerX) {
    this.views.find((view) => view.figure.closest("section") === plot.figure.closest("section"))?.float(pointerX);
  }

  /** @param {TimePlot} plot */
  listenToPlot(plot) {
    const { area } = plot;
    const leave = () => {
      this.drag = null;
      this.point(null);
      this.floatPath(plot, null);
    };
    area.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      area.setPointerCapture(event.pointerId);
      this.drag = { plot, clientX: event.clientX, time: plot.timeAt(event.clientX), pans: event.shiftKey };
      this.move(plot, event);
    });
    area.addEventListener("pointermove", (event) => this.move(plot, event));
    area.addEventListener("pointerup", (event) => {
      const span = this.draggedSpan(event);
      this.drag = null;
      if (span) this.zoomTo(span);
      this.move(plot, event);
    });
    // A finger leaves as soon as it is lifted, and its values should stay to be read.
    area.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "touch") this.floatPath(plot, null);
      else leave();
    });
    area.addEventListener("pointercancel", leave);
    area.addEventListener("dblclick", () => this.zoomTo(null));
    area.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.scale(Math.exp(Math.max(-0.4, Math.min(event.deltaY / 100, 0.4))), plot.timeAt(event.clientX), plot.span);
    });
    area.addEventListener("keydown", (event) => this.press(plot, event));
  }

  /**
   * @param {PointerEvent} event
   * @returns {Pair | null}
   */
  draggedSpan(event) {
    if (!this.drag || this.drag.pans || Math.abs(event.clientX - this.drag.clientX) < LEAST_DRAG_PX) return null;
    const time = this.drag.plot.timeAt(event.clientX);
    return time === this.drag.time ? null : [Math.min(time, this.drag.time), Math.max(time, this.drag.time)];
  }

  /**
   * @param {TimePlot} plot
   * @param {PointerEvent} event
   */
  move(plot, event) {
    if (this.drag?.pans) {
      const shift = this.drag.time - plot.timeAt(event.clientX);
      if (shift !== 0) this.zoomTo([plot.span[0] + shift, plot.span[1] + shift]);
    }
    this.point(plot.rowTime(plot.timeAt(event.clientX)), this.draggedSpan(event));
    this.floatPath(plot, event.clientX);
  }

  /**
   * @param {TimePlot} plot
   * @param {KeyboardEvent} event
   */
  press(plot, event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const time = this.cursor ?? (plot.span[0] + plot.span[1]) / 2;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const factor = { "+": 0.5, "=": 0.5, "-": 2 }[event.key];
    if (step) this.point(plot.rowTime(time, step));
    if (factor) this.scale(factor, time, plot.span);
    if (step || factor) event.preventDefault();
  }

  /** @param {SideView} view */
  listenToView(view) {
    view.svg.addEventListener("pointermove", (event) => this.point(view.timeAt(event)));
    view.svg.addEventListener("pointerleave", () => this.point(null));
  }

  /** @param {HTMLElement} cell */
  listenToEvent(cell) {
    const [time, from, to] = [cell.dataset.time, cell.dataset.from, cell.dataset.to].map(Number);
    const kind = cell.textContent ?? "";
    cell.replaceChildren();
    const button = this.addButton(cell, kind, () => {
      this.cursor = time;
      this.zoomTo([from, to]);
      [...(cell.closest("section")?.querySelectorAll(".charts") ?? [])].pop()?.previousElementSibling?.scrollIntoView();
    });
    button.addEventListener("pointerenter", () => this.point(time));
  }
}

/** @type {PageData} */
const pageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
if (pageData.plots.length > 0) new ReportPage(pageData);
