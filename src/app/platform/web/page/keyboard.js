// The keyboard. The browser keeps its own shortcuts, and the page's buttons and dialogs keep the keys that work them.
/** @import {KeyReport} from "./types.js" */

/** @type {Record<string, string>} */
const KEY_NAMES = {
  Quote: "'", Slash: "/", Semicolon: ";", Equal: "Equals", BracketLeft: "[", BracketRight: "]", Backquote: "`",
  IntlBackslash: "World 1", Escape: "Esc", ContextMenu: "Menu",
  NumpadDecimal: "Keypad .", NumpadDivide: "Keypad /", NumpadMultiply: "Keypad *", NumpadSubtract: "Keypad -",
  NumpadAdd: "Keypad +", NumpadEqual: "Keypad =",
  ShiftLeft: "Left Shift", ControlLeft: "Left Ctrl", AltLeft: "Left Alt", MetaLeft: "Left Super",
  ShiftRight: "Right Shift", ControlRight: "Right Ctrl", AltRight: "Right Alt", MetaRight: "Right Super",
};

/**
 * @param {string} code
 * @returns {string}
 */
function keyName(code) {
  const plain = code.replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "Keypad");
  return KEY_NAMES[code] ?? plain.replace(/([a-z])([A-Z\d])/, "$1 $2");
}

export class Keyboard {
  /** While a menu is up, Tab goes to the page's buttons. */
  hasMenu = false;
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Omit<KeyReport, "held">} */
  #news = { pressed: [], typed: [], printed: [] };

  constructor() {
    addEventListener("keydown", (event) => this.#goDown(event));
    addEventListener("keyup", (event) => {
      this.#held.delete(keyName(event.code));
      if (event.key === "Meta") this.#held.clear(); // macOS tells of no key that is let go under Command
    });
    addEventListener("blur", () => this.#held.clear());
    // Or Enter would open the dialog again, and not work the game's menu.
    addEventListener("close", () => {
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    }, { capture: true });
    // Only some browsers tell the layout. With the others, each key is learnt as it is pressed.
    Reflect.get(navigator, "keyboard")?.getLayoutMap?.().then(
      (/** @type {Map<string, string>} */ layout) => layout.forEach((letter, code) => this.#learn(code, letter)),
      () => {},
    );
  }

  /** @param {string} name */
  press(name) {
    this.#news.pressed.push(name);
  }

  /** @returns {KeyReport} */
  take() {
    const report = { held: [...this.#held], ...this.#news };
    this.#news = { pressed: [], typed: [], printed: [] };
    return report;
  }

  /**
   * @param {string} code
   * @param {string} letter
   */
  #learn(code, letter) {
    this.#news.printed.push([keyName(code), letter.toLowerCase().codePointAt(0) ?? 0]);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #isForGame(event) {
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut && !/^(Control|Alt)/.test(event.code)) return false;
    if (event.code === "F5" || (event.code === "Tab" && this.hasMenu)) return false;
    if (event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key)) return false;
    return document.querySelector("dialog[open]") === null;
  }

  /** @param {KeyboardEvent} event */
  #goDown(event) {
    if (!this.#isForGame(event)) return;
    event.preventDefault();
    if (event.target instanceof HTMLButtonElement && event.key !== "Shift") event.target.blur();
    const name = keyName(event.code);
    this.#held.add(name);
    if (!event.repeat) this.press(name);
    if ([...event.key].length !== 1) return;
    this.#news.typed.push([name, event.key.codePointAt(0) ?? 0]);
    if (!event.shiftKey && !event.getModifierState("AltGraph")) this.#learn(event.code, event.key);
  }
}
