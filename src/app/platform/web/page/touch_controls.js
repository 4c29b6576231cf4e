// The lever, the slider and the buttons beside the picture. They show from the first touch until a key is pressed.
/** @import {TouchedControl} from "./types.js" */
import { clamp, element } from "./dom.js";

const LEAN_DEAD_ZONE = 0.08;
const LEAN_CURVE = 1.5; // makes a small lean finer

export class TouchControls {
  /** @type {Map<HTMLElement, TouchedControl & {isLifted: boolean}>} */
  #touched = new Map();
  #lever = element("throttle", HTMLElement);
  #slider = element("lean", HTMLElement);

  constructor() {
    this.isShown = matchMedia("(pointer: coarse)").matches;
    // Once the finger has lifted, so that the picture does not move under it.
    addEventListener("pointerup", (event) => (this.isShown ||= event.pointerType === "touch"));
    addEventListener("keydown", () => (this.isShown &&= document.querySelector("dialog[open]") !== null));
    for (const control of document.querySelectorAll("[data-action]")) {
      if (control instanceof HTMLElement) this.#listenTo(control);
    }
  }

  get isShown() {
    return document.body.classList.contains("touch");
  }

  set isShown(isShown) {
    document.body.classList.toggle("touch", isShown);
  }

  /** @param {number} throttle what is commanded, by whoever flies */
  showThrottle(throttle) {
    if (!this.#touched.has(this.#lever)) this.#lever.style.setProperty("--at", throttle.toFixed(3));
  }

  /** @returns {TouchedControl[]} with any that was let go before a frame could see it */
  take() {
    const report = [...this.#touched.values()].map(({ action, level, began }) => ({ action, level, began }));
    for (const [control, state] of this.#touched) {
      state.began = false;
      if (state.isLifted) this.#touched.delete(control);
    }
    return report;
  }

  /** @param {HTMLElement} control */
  #listenTo(control) {
    control.addEventListener("contextmenu", (event) => event.preventDefault());
    control.addEventListener("pointerdown", (event) => {
      control.setPointerCapture(event.pointerId);
      control.classList.add("held");
      this.#touched.set(control, { ...this.#reading(control, event), began: true, isLifted: false });
    });
    control.addEventListener("pointermove", (event) => {
      const state = this.#touched.get(control);
      if (state && !state.isLifted) Object.assign(state, this.#reading(control, event));
    });
    control.addEventListener("lostpointercapture", () => {
      control.classList.remove("held");
      Object.assign(this.#touched.get(control) ?? {}, { isLifted: true });
      if (control === this.#slider) control.style.removeProperty("--at");
    });
  }

  /**
   * @param {HTMLElement} control
   * @param {PointerEvent} event
   * @returns {{action: string, level: number}}
   */
  #reading(control, event) {
    const action = control.dataset.action ?? "";
    const track = control.querySelector(".track")?.getBoundingClientRect();
    if (!track) return { action, level: 1 };
    const isLever = control === this.#lever;
    const share = isLever ? (track.bottom - event.clientY) / track.height : (event.clientX - track.left) / track.width;
    const at = clamp(share, 0, 1);
    control.style.setProperty("--at", at.toFixed(3));
    if (isLever) return { action, level: at };
    const push = Math.max(Math.abs(2 * at - 1) - LEAN_DEAD_ZONE, 0) / (1 - LEAN_DEAD_ZONE);
    return { action: at < 0.5 ? "lean_left" : "lean_right", level: push ** LEAN_CURVE };
  }
}
