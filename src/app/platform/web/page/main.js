// Starts the program, and gives it a frame whenever the browser wants one.
/** @import {Program} from "./program.js" */
/** @import {GameState, Reply, Request} from "./types.js" */
import { causeOf, element, showMessage } from "./dom.js";
import { FileDesk, download } from "./file_desk.js";
import { readGamepads } from "./gamepads.js";
import { Keyboard } from "./keyboard.js";
import { Picture } from "./picture.js";
import { PilotDesk } from "./pilot_desk.js";
import { Pointer } from "./pointer.js";
import { loadProgram } from "./program.js";
import { playSound } from "./sound.js";
import { Store } from "./storage.js";
import { TouchControls } from "./touch_controls.js";

const SAVE_PERIOD_MS = 300;

class Visit {
  #canvas = element("picture", HTMLCanvasElement);
  #picture = new Picture(this.#canvas);
  #keyboard = new Keyboard();
  #pointer = new Pointer(this.#canvas);
  #touch = new TouchControls();
  #program;
  #store;
  #fileDesk;
  #pilotDesk;
  /** @type {number | undefined} */
  #lastFrame_ms;
  #isStopped = false;

  /**
   * @param {Program} program
   * @param {Store} store
   */
  constructor(program, store) {
    this.#program = program;
    this.#store = store;
    this.#fileDesk = new FileDesk(program.files, (request) => this.#ask(request));
    this.#pilotDesk = new PilotDesk(program.files, (request) => this.#ask(request));
  }

  start() {
    const { context } = this.#picture;
    if (context) {
      this.#program.drawWith(context);
    } else {
      showMessage("This browser has no WebGL 2, so there is no picture. Turn on its graphics acceleration, or try " +
        "another. Meanwhile an autopilot flies unseen, and Files has its log.");
    }
    const begin = (/** @type {string[][]} */ query) =>
      this.#program.call({ kind: "start", query, has_picture: !!context }).error;
    const refusal = begin([...new URLSearchParams(location.search)]);
    if (refusal) showMessage(`This link cannot be flown. ${refusal.replace(/^-+/, "")}`);
    const failure = refusal && begin([]);
    if (failure) throw new Error(failure);
    if (this.#touch.isShown) this.#pointer.noteFinger();
    this.#listen();
    playSound((count) => (this.#isStopped || document.hidden ? null : this.#program.sound(count)));
    const loop = (/** @type {number} */ now_ms) => {
      this.#frame(now_ms);
      document.getElementById("loading")?.remove();
      if (!this.#isStopped) requestAnimationFrame(loop);
    };
    requestAnimationFrame(loop);
  }

  #listen() {
    setInterval(() => this.#store.save(), SAVE_PERIOD_MS);
    addEventListener("pagehide", () => this.#store.save());
    addEventListener("focus", () => this.#store.refresh());
    document.addEventListener("visibilitychange", () => {
      // A hidden tab gets no frames, so this one tells the game.
      if (document.hidden && !this.#isStopped) this.#frame(this.#lastFrame_ms ?? 0);
      this.#lastFrame_ms = undefined;
      this.#store.save();
    });
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) this.#ask({ kind: "left_fullscreen" });
    });
    element("back", HTMLElement).addEventListener("pointerdown", () => {
      this.#keyboard.press("Esc");
      this.#pointer.noteFinger();
    });
    this.#canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // which asks to have it back
      this.#ask({ kind: "lost_picture" });
      const withdraw = showMessage("The browser has taken the graphics away, so the game is paused until they come " +
        "back. If they do not, save your log under Files, and reload.");
      this.#canvas.addEventListener("webglcontextrestored", () => {
        this.#picture.enableExtensions();
        withdraw();
      }, { once: true });
    });
  }

  /** @param {number} now_ms */
  #frame(now_ms) {
    const elapsed_s = Math.max(now_ms - (this.#lastFrame_ms ?? now_ms), 0) / 1000;
    this.#lastFrame_ms = now_ms;
    this.#picture.noteFrame(elapsed_s);
    const { state } = this.#ask({
      kind: "frame",
      elapsed_s,
      hidden: document.hidden || this.#picture.isLost,
      ...this.#picture.fit(),
      keys: this.#keyboard.take(),
      pointer: this.#pointer.take(),
      gamepads: readGamepads(),
      controls: this.#touch.take(),
      dropped: this.#fileDesk.takeDropped(),
    });
    if (state) this.#follow(state);
  }

  /** @param {GameState} state */
  #follow(state) {
    const offersTools = state.has_menu || !this.#picture.context || this.#picture.isLost;
    this.#keyboard.hasMenu = this.#pointer.hasMenu = offersTools;
    const tools = element("tools", HTMLElement);
    if (tools.hidden === offersTools) tools.hidden = !offersTools;
    this.#touch.showThrottle(state.throttle);
    this.#picture.setFullscreen(state.fullscreen, () => this.#ask({ kind: "left_fullscreen" }));
    if (state.has_ended) this.#stop("The flight has ended. Files has its log; reload to fly again.");
  }

  /** @param {string} why */
  #stop(why) {
    this.#isStopped = this.#keyboard.hasMenu = true;
    element("tools", HTMLElement).hidden = false;
    showMessage(why);
  }

  /**
   * @param {Request} request
   * @returns {Reply}
   */
  #ask(request) {
    /** @type {Reply} */
    let reply;
    try {
      reply = this.#program.call(request);
    } catch (error) {
      reply = { error: causeOf(error) };
    }
    if (reply.error && request.kind !== "frame") {
      showMessage(reply.error);
    } else if (reply.error && !this.#picture.isLost) {
      this.#stop(`The game has stopped: ${reply.error}. Files has its log.`);
    }
    for (const summary of reply.summaries ?? []) console.log(summary);
    if (reply.summaries) this.#store.save();
    for (const { path, name } of reply.downloads ?? []) download(this.#program.files, path, name);
    for (const order of reply.pilot_orders ?? []) this.#pilotDesk.carryOut(order);
    if (reply.pilots) this.#pilotDesk.keepOnly(reply.pilots);
    return reply;
  }
}

try {
  element("progress", HTMLProgressElement).removeAttribute("value");
  element("stage", HTMLElement).textContent = "Starting";
  const program = await loadProgram();
  const store = new Store(program.files);
  await store.open();
  new Visit(program, store).start();
} catch (error) {
  document.getElementById("loading")?.remove();
  showMessage(`This browser cannot run the game (${causeOf(error)}). It needs one from 2023 or later.`);
}
