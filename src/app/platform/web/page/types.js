// What the page and the program say to each other, as JSON. visit.cpp and page.cpp are the other end.

/**
 * Keys go by the game's name for the one at the same place on a US keyboard.
 * @typedef {object} KeyReport
 * @property {string[]} held
 * @property {string[]} pressed since the last frame
 * @property {[string, number][]} typed each with its character
 * @property {[string, number][]} printed what has been learnt of the layout since the last frame
 */

/**
 * @typedef {object} PointerReport
 * @property {number[] | null} place from 0 to 1 across and down
 * @property {number} held a bit for each button
 * @property {number} clicked
 * @property {number} wheel_steps
 * @property {number[]} drag in picture heights
 * @property {boolean} is_finger
 */

/** @typedef {{action: string, level: number, began: boolean}} TouchedControl */
/** @typedef {{axes: number[], buttons: boolean[]}} GamepadReport */

/**
 * @typedef {object} Frame
 * @property {"frame"} kind
 * @property {number} elapsed_s
 * @property {boolean} hidden
 * @property {number[]} size_px
 * @property {number} pixel_ratio
 * @property {KeyReport} keys
 * @property {PointerReport} pointer
 * @property {(GamepadReport | null)[]} gamepads
 * @property {TouchedControl[]} controls
 * @property {string[]} dropped
 */

/** @typedef {{pilot: number, briefing?: string, observation: string, timeout_s: number}} PilotOrder */
/** @typedef {{kind: "pilot_reply", pilot: number, answer?: string, failure?: string}} PilotReply */

/**
 * @typedef {Frame | PilotReply
 *   | {kind: "start", query: string[][], has_picture: boolean}
 *   | {kind: "use_script", is_wanted: boolean}
 *   | {kind: "report", log: string}
 *   | {kind: "describe" | "end_flight" | "left_fullscreen" | "lost_picture"}} Request
 */

/** @typedef {{has_menu: boolean, throttle: number, fullscreen: boolean, has_ended: boolean}} GameState */

/**
 * @typedef {object} Reply
 * @property {string} [error]
 * @property {GameState} [state] after a frame
 * @property {string[]} [summaries] of flights that have ended, each a line of JSON
 * @property {{path: string, name: string}[]} [downloads]
 * @property {PilotOrder[]} [pilot_orders]
 * @property {number[]} [pilots] those that there still are
 * @property {string[][] | null} [query] for "describe", as is the next
 * @property {boolean} [is_mid_flight]
 */

/** @typedef {(request: Request) => Reply} Ask */

/**
 * Emscripten's, which is in memory.
 * @typedef {object} FileSystem
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(path: string, contents: Uint8Array | string) => void} writeFile
 * @property {(path: string) => string[]} readdir
 * @property {(path: string) => {mode: number, ino: number, size: number, mtime: Date}} stat
 * @property {(mode: number) => boolean} isDir
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => void} unlink
 * @property {(path: string) => {exists: boolean}} analyzePath
 */

export {};
