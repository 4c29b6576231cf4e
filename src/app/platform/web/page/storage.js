// Keeps the program's home folder in the browser's database: settings, scores, ghosts, and the pilot's text.
/** @import {FileSystem} from "./types.js" */
import { causeOf, showMessage } from "./dom.js";
import { HOME_FOLDER, filesUnder } from "./program.js";

const DATABASE = "lunar-lander";
const TABLE = "files"; // from a path to its bytes
const LONGEST_OPENING_MS = 3000;

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  const tooLate = new Promise((_, reject) => setTimeout(reject, LONGEST_OPENING_MS, "it does not answer"));
  return Promise.race([resultOf(request), tooLate]);
}

export class Store {
  #files;
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Map<string, string | undefined>} each file's stamp, as it was last stored or loaded */
  #stamps = new Map();
  /** @type {Set<string>} those whose last change could not be stored */
  #unstored = new Set();
  /** @type {BroadcastChannel | undefined} */
  #otherTabs;

  /** @param {FileSystem} files */
  constructor(files) {
    this.#files = files;
  }

  async open() {
    try {
      this.#database = await openDatabase();
      await this.#load(this.#database);
      this.#otherTabs = new BroadcastChannel(DATABASE);
      this.#otherTabs.onmessage = () => this.refresh();
    } catch (error) {
      // Nothing is written over what could not be read.
      this.#database = null;
      showMessage(`This browser blocks the page's storage (${causeOf(error)}), so settings, scores and ghosts ` +
        "last only until you leave. Logs can still be downloaded.");
    }
  }

  /** Takes in what another tab has stored meanwhile. */
  refresh() {
    this.save();
    if (this.#database) this.#load(this.#database).catch(() => {});
  }

  /** Only what has changed is written, so two tabs do not undo each other's work. */
  save() {
    const stamps = new Map(filesUnder(this.#files, HOME_FOLDER).map((path) => [path, this.#stampOf(path)]));
    const paths = new Set([...stamps.keys(), ...this.#stamps.keys()]);
    const changed = [...paths].filter((path) => stamps.get(path) !== this.#stamps.get(path));
    this.#stamps = stamps;
    // A ghost goes with its record, and apart from the rest, so that the scores are kept when there is no room for it.
    const stemOf = (/** @type {string} */ path) => path.replace(/\.\w+$/, "");
    for (const stem of new Set(changed.map(stemOf))) this.#write(changed.filter((path) => stemOf(path) === stem));
  }

  /**
   * @param {string} path
   * @returns {string | undefined}
   */
  #stampOf(path) {
    if (!this.#files.analyzePath(path).exists) return undefined;
    const { ino, size, mtime } = this.#files.stat(path);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  /** @param {IDBDatabase} database */
  async #load(database) {
    const before = new Map(this.#stamps);
    const table = database.transaction(TABLE).objectStore(TABLE);
    const [paths, contents] = await Promise.all([resultOf(table.getAllKeys()), resultOf(table.getAll())]);
    paths.map(String).forEach((path, place) => {
      const isNewerHere = this.#stampOf(path) !== before.get(path) || this.#unstored.has(path);
      if (!path.startsWith(`${HOME_FOLDER}/`) || isNewerHere) return;
      this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#files.writeFile(path, contents[place]);
      this.#stamps.set(path, this.#stampOf(path));
    });
  }

  /** @param {string[]} paths */
  #write(paths) {
    if (!this.#database) return;
    const fail = (/** @type {unknown} */ error) => {
      for (const path of paths) this.#unstored.add(path);
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      showMessage(`The browser's storage ${isFull ? "is full" : `has failed (${causeOf(error)})`}, so new settings, ` +
        "scores and ghosts may last only until you leave. Logs can still be downloaded.");
    };
    try {
      const change = this.#database.transaction(TABLE, "readwrite");
      const table = change.objectStore(TABLE);
      change.oncomplete = () => this.#otherTabs?.postMessage("changed");
      change.onabort = () => fail(change.error);
      for (const path of paths) {
        this.#unstored.delete(path);
        if (this.#stamps.has(path)) table.put(this.#files.readFile(path), path);
        else table.delete(path);
      }
      change.commit();
    } catch (error) {
      fail(error);
    }
  }
}
