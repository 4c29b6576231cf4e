// From the browser's standard gamepad to the game's numbers for its axes and buttons.
/** @import {GamepadReport} from "./types.js" */
import { showMessage } from "./dom.js";

const BUTTON_PLACES = [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14];
const TRIGGER_PLACES = [6, 7];

addEventListener("gamepadconnected", ({ gamepad }) => {
  if (gamepad.mapping === "standard") return;
  showMessage(`This browser does not know where the buttons of ${gamepad.id} are. Another browser may.`);
});

/** @returns {readonly (Gamepad | null)[]} */
function pluggedGamepads() {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // as in a frame that may not use them
  }
}

/** @returns {(GamepadReport | null)[]} */
export function readGamepads() {
  return [...pluggedGamepads()].map((pad) => {
    if (pad?.mapping !== "standard" || !pad.connected) return null;
    const sticks = [0, 1, 2, 3].map((axis) => pad.axes[axis] || 0);
    const triggers = TRIGGER_PLACES.map((place) => 2 * (pad.buttons[place]?.value ?? 0) - 1);
    return { axes: [...sticks, ...triggers], buttons: BUTTON_PLACES.map((place) => !!pad.buttons[place]?.pressed) };
  });
}
