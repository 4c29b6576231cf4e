// Files in and out: dropping or choosing one, downloading a log, and the link to a flight.
/** @import {Ask, FileSystem} from "./types.js" */
import { causeOf, element, onPress, showMessage } from "./dom.js";
import { filesUnder } from "./program.js";

const LAST_FLIGHT_FOLDER = "/last-flight"; // as visit.cpp has it
const DROPPED_FOLDER = "dropped";
const MOST_DROPPED_MIB = 96;
const OPENING_ORDER = [/\.toml$/i, /\.csv$/i, /\.(ter|moon|txt)$/i, /./]; // the rest are what that one refers to

/**
 * @param {FileSystem} files
 * @param {string} path
 * @param {string} name
 */
export function download(files, path, name) {
  const address = URL.createObjectURL(new Blob([files.readFile(path)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/**
 * @param {string[][]} query
 * @returns {string}
 */
function linkTo(query) {
  const plain = (/** @type {string} */ text) => encodeURIComponent(text).replace(/%2C|%3D/g, decodeURIComponent);
  const options = query.map(([name, value]) => (value ? `${name}=${plain(value)}` : name));
  return `${location.href.replace(/[?#].*/, "")}?${options.join("&")}`;
}

export class FileDesk {
  #files;
  #ask;
  #dialog = element("files", HTMLDialogElement);
  #link = element("link", HTMLInputElement);
  /** @type {string[]} */
  #toOpen = [];

  /**
   * @param {FileSystem} files
   * @param {Ask} ask
   */
  constructor(files, ask) {
    this.#files = files;
    this.#ask = ask;
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#bringIn([...(event.dataTransfer?.files ?? [])]);
    });
    const chooser = element("chooser", HTMLInputElement);
    chooser.addEventListener("change", async () => {
      await this.#bringIn([...(chooser.files ?? [])]);
      chooser.value = ""; // so that the same file can be chosen again
    });
    onPress("choose", () => chooser.click());
    onPress("show-files", () => {
      this.#fill();
      this.#dialog.showModal();
    });
    onPress("end-flight", () => {
      ask({ kind: "end_flight" });
      this.#fill();
    });
    onPress("copy-link", () => {
      this.#link.select();
      navigator.clipboard?.writeText(this.#link.value).catch(() => {}); // it is selected, to be copied by hand
    });
  }

  /** @returns {string[]} */
  takeDropped() {
    return this.#toOpen.splice(0);
  }

  /** @param {File[]} chosen */
  async #bringIn(chosen) {
    if (chosen.length === 0) return;
    const room = MOST_DROPPED_MIB * 2 ** 20 - chosen.reduce((sum, file) => sum + file.size, 0);
    this.#dialog.close();
    if (room < 0) {
      showMessage(`${chosen.map((file) => file.name).join(", ")}: larger than the limit of ${MOST_DROPPED_MIB} MiB`);
      return;
    }
    // Earlier ones stay while there is room, so that a log and its record can come one after the other.
    const earlier = filesUnder(this.#files, DROPPED_FOLDER);
    if (earlier.reduce((sum, path) => sum + this.#files.stat(path).size, 0) > room) {
      for (const path of earlier) this.#files.unlink(path);
    }
    this.#files.mkdirTree(`/${DROPPED_FOLDER}`);
    for (const file of chosen) {
      try {
        this.#files.writeFile(`${DROPPED_FOLDER}/${file.name}`, new Uint8Array(await file.arrayBuffer()));
      } catch (error) {
        showMessage(`${file.name}: cannot read it: ${causeOf(error)}`);
        return;
      }
    }
    const [first] = OPENING_ORDER.flatMap((kind) => chosen.filter((file) => kind.test(file.name)));
    this.#toOpen = [`${DROPPED_FOLDER}/${first.name}`];
  }

  #fill() {
    const { query, is_mid_flight: isMidFlight } = this.#ask({ kind: "describe" });
    element("mid-flight", HTMLElement).hidden = !isMidFlight;
    element("has-link", HTMLElement).hidden = !query;
    element("no-link", HTMLElement).hidden = !!query;
    element("from-disk", HTMLElement).hidden = !query || location.protocol !== "file:";
    this.#link.value = query ? linkTo(query) : "";

    const button = (/** @type {string} */ text, /** @type {() => void} */ onclick) =>
      Object.assign(document.createElement("button"), { textContent: text, onclick });
    const buttons = filesUnder(this.#files, LAST_FLIGHT_FOLDER).flatMap((path) => {
      const name = path.slice(LAST_FLIGHT_FOLDER.length + 1);
      const saves = button(name, () => download(this.#files, path, name));
      if (!name.endsWith(".json")) return [saves];
      return [saves, button("Report", () => this.#ask({ kind: "report", log: path }))];
    });
    element("downloads", HTMLElement).replaceChildren(...(buttons.length > 0 ? buttons : ["No flight has ended yet."]));
  }
}
