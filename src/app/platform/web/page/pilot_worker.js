// One flight's run of the user's pilot, in a worker, which can be ended whatever it is doing.
/** @import {PilotOrder} from "./types.js" */

/**
 * This runs in the worker, as text, ahead of the user's code.
 * @param {() => unknown} findCommand
 */
function servePilot(findCommand) {
  const post = self.postMessage.bind(self);
  self.postMessage = () => {}; // or a pilot could flood the page
  /** @type {unknown} */
  let briefing;
  self.addEventListener("message", (/** @type {MessageEvent<PilotOrder>} */ { data: order }) => {
    if (order.briefing) briefing = JSON.parse(order.briefing);
    const command = findCommand();
    if (typeof command !== "function") throw "there is no function named command";
    const answer = command(JSON.parse(order.observation), briefing);
    if (answer === undefined) throw "command returned nothing";
    if (answer instanceof Promise) throw "command must return its answer, and so cannot be async";
    // JSON would turn these into null, which hides the cause.
    const named = (/** @type {string} */ name, /** @type {unknown} */ value) => {
      if (typeof value === "number" && !Number.isFinite(value)) throw `its answer's ${name} is ${value}`;
      return value;
    };
    post(JSON.stringify(answer, named) ?? "");
  });
}

const PILOT_PREFACE = `(${servePilot})(() => typeof command === "undefined" ? undefined : command);\n`;
const LONGEST_ANSWER = 1 << 16;
const LAST_CHANCE_MS = 200; // for an answer that came while the page itself was stalled

export class PilotWorker {
  #worker;
  #reply;
  /** @type {number | undefined} */
  #timer;
  #isEnded = false;

  /**
   * @param {string} code
   * @param {(reply: {answer?: string, failure?: string}) => void} reply
   */
  constructor(code, reply) {
    this.#reply = reply;
    // From such an address it has an origin of its own, and so none of the page's storage.
    this.#worker = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(PILOT_PREFACE + code)}`);
    this.#worker.onmessage = ({ data }) => {
      clearTimeout(this.#timer);
      if (typeof data === "string" && data.length <= LONGEST_ANSWER) reply({ answer: data });
      else this.#fail("the pilot flooded its output: an answer passed 64 KiB");
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      const line = event.lineno - PILOT_PREFACE.split("\n").length + 1;
      const cause = (event.message ?? "this browser would not start it").replace(/^Uncaught (exception: )?/i, "");
      this.#fail(`the pilot failed${line > 0 ? ` at line ${line}` : ""}: ${cause}`);
    };
  }

  /** @param {PilotOrder} order */
  ask(order) {
    if (this.#isEnded) return;
    const { timeout_s } = order;
    const giveUp = () => this.#fail(`the pilot gave no answer in ${timeout_s} s`);
    this.#timer = setTimeout(() => (this.#timer = setTimeout(giveUp, LAST_CHANCE_MS)), 1000 * timeout_s);
    this.#worker.postMessage(order);
  }

  end() {
    this.#isEnded = true;
    clearTimeout(this.#timer);
    this.#worker.terminate();
  }

  /** @param {string} failure */
  #fail(failure) {
    if (this.#isEnded) return;
    this.end();
    this.#reply({ failure: failure.replace(/\p{Surrogate}/gu, "?") });
  }
}
