// Finding the page's elements, and its line for messages.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`the page has no ${id}`);
  return found;
}

/**
 * @param {string} id of a button
 * @param {() => void} action
 */
export function onPress(id, action) {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

/**
 * It stays until it is closed, or until the function that is returned is called.
 * @param {string} text
 * @returns {() => void}
 */
export function showMessage(text) {
  const messages = element("messages", HTMLElement);
  const shown = [...messages.children].find((line) => line.firstChild?.textContent === text);
  if (shown) return () => shown.remove();
  const line = document.createElement("p");
  const words = document.createElement("span");
  const button = document.createElement("button");
  words.textContent = text;
  button.textContent = "Close";
  button.addEventListener("click", () => line.remove());
  line.append(words, button);
  messages.append(line);
  return () => line.remove();
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function causeOf(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 * @returns {number}
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}
