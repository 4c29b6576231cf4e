// The mouse, and fingers on the picture: a tap is a click, a drag swings the camera or scrolls, and a pinch zooms.
/** @import {PointerReport} from "./types.js" */

const TAP_SLOP_PX = 10;
const MENU_ROWS_PER_HEIGHT = 22;
const ZOOM_STEPS_PER_DOUBLING = 5;
const WHEEL_STEPS_PER_UNIT = [1 / 100, 1 / 3, 1]; // by deltaMode: pixels, lines and pages

export class Pointer {
  hasMenu = false;
  /** @type {PointerReport} */
  #report;
  #canvas;
  /** @type {Map<number, PointerEvent>} */
  #fingers = new Map();
  /** @type {PointerEvent | null} where the only finger came down, for as long as it may be a tap */
  #tapStart = null;
  /** The panels must see a finger down in one frame before they see it lift in the next. */
  #isTouchUnseen = false;
  #hasTap = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#report = { place: null, held: 0, clicked: 0, wheel_steps: 0, drag: [0, 0], is_finger: false };
    for (const kind of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      canvas.addEventListener(kind, (event) => {
        if (kind === "pointerdown") canvas.setPointerCapture(event.pointerId);
        if (event.pointerType === "mouse") this.#followMouse(event);
        else this.#followFinger(event);
      });
    }
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#report.wheel_steps -= event.deltaY * WHEEL_STEPS_PER_UNIT[event.deltaMode];
    }, { passive: false });
  }

  /** So that the game names the screen's controls, and not the keys. */
  noteFinger() {
    this.#report.is_finger = true;
  }

  /** @returns {PointerReport} */
  take() {
    const report = { ...this.#report };
    report.held |= report.clicked | (this.#isTouchUnseen || this.#fingers.size === 1 ? 1 : 0);
    if (this.#hasTap && !this.#isTouchUnseen) {
      report.clicked |= 1;
      this.#hasTap = false;
    }
    this.#isTouchUnseen = false;
    Object.assign(this.#report, { clicked: 0, wheel_steps: 0, drag: [0, 0], is_finger: this.#hasTap });
    return report;
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} isDrag
   */
  #moveTo(event, isDrag) {
    const box = this.#canvas.getBoundingClientRect();
    const place = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    const from = this.#report.place ?? place;
    this.#report.place = place;
    if (!isDrag) return;
    this.#report.drag[0] += ((place[0] - from[0]) * box.width) / box.height;
    this.#report.drag[1] += place[1] - from[1];
    const scrolls = this.hasMenu && event.pointerType !== "mouse";
    if (scrolls) this.#report.wheel_steps += (place[1] - from[1]) * MENU_ROWS_PER_HEIGHT;
  }

  /** @param {PointerEvent} event */
  #followMouse(event) {
    const buttons = event.buttons & 0xff;
    this.#moveTo(event, (this.#report.held & buttons & 1) !== 0);
    this.#report.clicked |= buttons & ~this.#report.held;
    this.#report.held = buttons;
  }

  /** @param {PointerEvent} event */
  #followFinger(event) {
    const before = this.#fingers.get(event.pointerId);
    this.noteFinger();
    if (event.type === "pointerdown") {
      this.#fingers.set(event.pointerId, event);
      this.#tapStart = this.#fingers.size === 1 ? event : null;
      this.#isTouchUnseen = true;
      this.#moveTo(event, false);
    } else if (event.type !== "pointermove") {
      this.#fingers.delete(event.pointerId);
      this.#hasTap ||= this.#tapStart !== null && event.type === "pointerup";
      this.#tapStart = null;
      for (const left of this.#fingers.values()) this.#moveTo(left, false);
    } else if (before) {
      this.#fingers.set(event.pointerId, event);
      const other = [...this.#fingers.values()].find((finger) => finger !== event);
      if (this.#tapStart && pixelsBetween(event, this.#tapStart) > TAP_SLOP_PX) this.#tapStart = null;
      if (other) {
        const growth = pixelsBetween(event, other) / pixelsBetween(before, other);
        this.#report.wheel_steps += ZOOM_STEPS_PER_DOUBLING * Math.log2(growth);
      } else if (!this.#tapStart) {
        this.#moveTo(event, true);
      }
    }
  }
}

/**
 * @param {PointerEvent} one
 * @param {PointerEvent} other
 * @returns {number} at least 1
 */
function pixelsBetween(one, other) {
  return Math.max(Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY), 1);
}
