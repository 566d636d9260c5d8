// How a snapshot of Pyodide's memory is stored. The builder and the worker both use this file.
//
// Memory begins with the interpreter's static data, most of which never changes and is already in
// its WebAssembly file. So a snapshot stores that part XORed with the memory as it is before any
// code has run. What did not change becomes zeros, which compress to nothing.
//
// It also means that whatever Pyodide writes there to suit its host keeps the browser's value, and
// not that of the Node.js that made the snapshot. One such value says how Python calls C functions.

const STATIC_BYTES = 4 * 2 ** 20;

/**
 * Starts Pyodide's Emscripten module, and gives a copy of its static data as it was at first.
 * @param {(settings: any) => Promise<any>} createModule
 * @param {any} settings
 */
export async function startModule(createModule, settings) {
  let staticData = new Int32Array();
  settings.preRun.push((/** @type {any} */ { HEAP32 }) => {
    staticData = HEAP32.slice(0, STATIC_BYTES / HEAP32.BYTES_PER_ELEMENT);
  });
  const module = await createModule(settings);
  return { module, staticData };
}

/**
 * Turns a snapshot into its stored form, or back again, in place.
 * @param {Uint8Array} snapshot
 * @param {Int32Array} staticData
 */
export function xorStaticData(snapshot, staticData) {
  // The second word of Pyodide's header says where the memory begins.
  const [, memoryStart] = new Uint32Array(snapshot.buffer, 0, 2);
  const memory = new Int32Array(snapshot.buffer, memoryStart, staticData.length);
  for (let i = 0; i < memory.length; i++) memory[i] ^= staticData[i];
}
