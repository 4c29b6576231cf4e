// The dialog in which the user writes a pilot. Nothing runs but what stands in it when they press Fly.
/** @import {Ask, FileSystem, PilotOrder} from "./types.js" */
import { causeOf, element, onPress } from "./dom.js";
import { PilotWorker } from "./pilot_worker.js";
import { HOME_FOLDER } from "./program.js";

const DRAFT_PATH = `${HOME_FOLDER}/pilot.js`;

export class PilotDesk {
  #ask;
  #code = "";
  /** @type {Map<number, PilotWorker>} */
  #workers = new Map();
  #lastFailure = element("pilot-failure", HTMLElement);

  /**
   * @param {FileSystem} files
   * @param {Ask} ask
   */
  constructor(files, ask) {
    this.#ask = ask;
    const dialog = element("pilot", HTMLDialogElement);
    const editor = element("code", HTMLTextAreaElement);
    const use = (/** @type {boolean} */ isWanted) => {
      this.#code = editor.value;
      this.#lastFailure.textContent = "";
      element("drop-pilot", HTMLElement).hidden = !isWanted;
      dialog.close();
      ask({ kind: "use_script", is_wanted: isWanted });
    };
    if (files.analyzePath(DRAFT_PATH).exists) {
      editor.value = new TextDecoder().decode(files.readFile(DRAFT_PATH)).trim() || editor.defaultValue;
    }
    editor.addEventListener("input", () => files.writeFile(DRAFT_PATH, editor.value));
    editor.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault(); // or Firefox presses the button that gets the focus back
      use(true);
    });
    onPress("show-pilot", () => dialog.showModal());
    onPress("fly-pilot", () => use(true));
    onPress("drop-pilot", () => use(false));
  }

  /** @param {PilotOrder} order */
  carryOut(order) {
    if (order.briefing) this.#startWorker(order.pilot);
    this.#workers.get(order.pilot)?.ask(order);
  }

  /** @param {number[]} pilots */
  keepOnly(pilots) {
    for (const [pilot, worker] of this.#workers) {
      if (pilots.includes(pilot)) continue;
      worker.end();
      this.#workers.delete(pilot);
    }
  }

  /** @param {number} pilot */
  #startWorker(pilot) {
    const reply = (/** @type {{answer?: string, failure?: string}} */ said) => {
      if (said.failure) this.#lastFailure.textContent = `In the last flight, ${said.failure}`;
      this.#ask({ kind: "pilot_reply", pilot, ...said });
    };
    try {
      this.#workers.set(pilot, new PilotWorker(this.#code, reply));
    } catch (error) {
      reply({ failure: `this browser would not start the pilot: ${causeOf(error)}` });
    }
  }
}
