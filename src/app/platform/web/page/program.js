// The compiled program: unpacking it from the page, and calling it.
/** @import {FileSystem, Reply, Request} from "./types.js" */

export const HOME_FOLDER = "/home/player";

/**
 * @typedef {object} Program
 * @property {FileSystem} files
 * @property {(request: Request) => Reply} call
 * @property {(count: number) => Float32Array<ArrayBuffer>} sound valid until the next call of either kind
 * @property {(context: WebGL2RenderingContext) => void} drawWith
 */

/** @returns {Promise<ArrayBuffer>} */
function unpackProgram() {
  const parts = [...document.querySelectorAll("script.program")].map((part) => {
    const letters = atob(part.textContent ?? "");
    part.remove();
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; ++i) bytes[i] = letters.charCodeAt(i);
    return bytes;
  });
  return new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @returns {Promise<Program>} */
export async function loadProgram() {
  const wasm = await WebAssembly.compile(await unpackProgram());
  const module = await Reflect.get(window, "createProgram")({
    instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) => {
      WebAssembly.instantiate(wasm, imports).then((instance) => done(instance, wasm));
    },
    preRun: [
      (/** @type {{ENV: object}} */ { ENV }) => Object.assign(ENV, { HOME: HOME_FOLDER, LANDER_DATA: "/lander" }),
    ],
    printErr: console.warn,
  });
  module.FS.mkdirTree(HOME_FOLDER);
  // Named as a terrain, one of these would never end, or would ask the user to type it.
  for (const device of filesUnder(module.FS, "/dev")) module.FS.unlink(device);
  return {
    files: module.FS,
    call(request) {
      const text = module.stringToNewUTF8(JSON.stringify(request));
      const reply = module.UTF8ToString(module._lander_answer(text));
      module._free(text);
      return JSON.parse(reply);
    },
    sound(count) {
      const first = module._lander_sound(count) / Float32Array.BYTES_PER_ELEMENT;
      return module.HEAPF32.subarray(first, first + count);
    },
    drawWith(context) {
      module.GL.makeContextCurrent(module.GL.registerContext(context, { majorVersion: 2 }));
    },
  };
}

/**
 * @param {FileSystem} files
 * @param {string} folder
 * @returns {string[]} the paths of all the files under it
 */
export function filesUnder(files, folder) {
  if (!files.analyzePath(folder).exists) return [];
  const names = files.readdir(folder).filter((name) => name !== "." && name !== "..").sort();
  return names.map((name) => `${folder}/${name}`)
    .flatMap((path) => (files.isDir(files.stat(path).mode) ? filesUnder(files, path) : [path]));
}
