// The canvas: its context, its size, and fullscreen.
import { showMessage } from "./dom.js";

const MOST_PIXELS = 3840 * 2160;
const SLOW_FRAME_S = 1 / 20;
const JUDGING_TIME_S = 8; // longer than the game takes to lower its own quality, which is tried first

/**
 * ImGui asks for these in each frame, only to put them back, and each question waits for all the drawing so far. The
 * renderer sets them before it uses them, so the first answer will always do.
 * @param {WebGL2RenderingContext} gl
 */
function answerWithoutWaiting(gl) {
  const ask = gl.getParameter.bind(gl);
  /** @type {number[]} */
  const names = [gl.SCISSOR_BOX, gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA,
    gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA];
  const answers = new Map(names.map((name) => [name, ask(name)]));
  gl.getParameter = (name) => answers.get(name) ?? ask(name);
}

export class Picture {
  /** @type {WebGL2RenderingContext | null} */
  context;
  #canvas;
  /** Lowered while a dense screen is too much for the machine. */
  #mostRatio = Infinity;
  #judged = { time_s: 0, frames: 0, slowFrames: 0 };
  #hasAskedForFullscreen = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.context = canvas.getContext("webgl2", { alpha: false, antialias: false, powerPreference: "high-performance" });
    if (this.context) answerWithoutWaiting(this.context);
    this.enableExtensions();
  }

  enableExtensions() {
    this.context?.getExtension("WEBGL_debug_renderer_info"); // to tell a software renderer
  }

  get isLost() {
    return this.context?.isContextLost() ?? false;
  }

  /** @returns {{size_px: number[], pixel_ratio: number}} */
  fit() {
    const { width, height } = this.#canvas.getBoundingClientRect();
    const ratio = Math.min(devicePixelRatio, this.#mostRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    const size_px = [Math.round(width * ratio), Math.round(height * ratio)];
    if (this.#canvas.width !== size_px[0] || this.#canvas.height !== size_px[1]) {
      [this.#canvas.width, this.#canvas.height] = size_px;
    }
    return { size_px, pixel_ratio: ratio };
  }

  /** @param {number} elapsed_s */
  noteFrame(elapsed_s) {
    const judged = this.#judged;
    judged.time_s += elapsed_s;
    judged.frames += 1;
    judged.slowFrames += elapsed_s > SLOW_FRAME_S ? 1 : 0;
    if (judged.time_s < JUDGING_TIME_S) return;
    if (2 * judged.slowFrames > judged.frames) {
      this.#mostRatio = Math.max(Math.min(devicePixelRatio, this.#mostRatio) / 1.5, 1);
    }
    this.#judged = { time_s: 0, frames: 0, slowFrames: 0 };
  }

  /**
   * A browser allows it only just after a key or a tap, so it may have to wait for one.
   * @param {boolean} isWanted
   * @param {() => void} onRefusal
   */
  setFullscreen(isWanted, onRefusal) {
    if (isWanted === this.#hasAskedForFullscreen || (isWanted && !navigator.userActivation?.isActive)) return;
    this.#hasAskedForFullscreen = isWanted;
    if (!isWanted) {
      if (document.fullscreenElement) document.exitFullscreen();
    } else if (document.fullscreenEnabled) {
      document.documentElement.requestFullscreen().catch(onRefusal);
    } else {
      showMessage("This browser does not let the page fill the screen.");
      onRefusal();
    }
  }
}
