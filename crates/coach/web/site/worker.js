// Runs the engine off the main thread, one request at a time. crates/wasm is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(memoryBytes: number) => void} start
 * @property {(requestLength: number, bodyLength: number) => void} answer
 */

/** @type {Exports} */
let engine;
/** @type {Record<string, string>} */
let networks = {};
/** @type {Uint8Array[]} What the engine is about to take. */
let inputs = [];

/**
 * An address above 2 GiB arrives as a negative number.
 * @param {number} start
 * @param {number} length
 */
function bytesAt(start, length) {
  return new Uint8Array(engine.memory.buffer, start >>> 0, length);
}

/**
 * The engine cannot wait for a promise, and a worker may block.
 * @param {string} address
 * @returns {ArrayBuffer | null}
 */
function downloadNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  // A public network may answer every request with its own page for signing in.
  const isNetwork = request.status === 200 && !request.getResponseHeader("Content-Type")?.includes("html");
  return isNetwork ? request.response : null;
}

/** @type {Record<string, (start: number, length: number) => number | void>} */
const host = {
  milliseconds: () => performance.now(),
  receive: (start, length) => bytesAt(start, length).set(inputs.shift() ?? []),
  send(start, length) {
    postMessage({
      ...JSON.parse(new TextDecoder().decode(bytesAt(start, length))),
      size: engine.memory.buffer.byteLength,
    });
  },
  download(start, length) {
    const address = networks[new TextDecoder().decode(bytesAt(start, length))];
    postMessage({ downloading: address });
    const bytes = downloadNow(address);
    postMessage({ downloaded: address, bytes });
    inputs = [new Uint8Array(bytes ?? [])];
    return inputs[0].length;
  },
};

addEventListener("message", ({ data }) => {
  try {
    if (data.module) {
      networks = data.networks;
      engine = /** @type {Exports} */ (new WebAssembly.Instance(data.module, { host }).exports);
      return engine.start(data.memoryBytes);
    }
    inputs = [data.request, data.body].map((text) => new TextEncoder().encode(text));
    engine.answer(inputs[0].length, inputs[1].length);
  } catch {
    // A panic has reported itself by now. What else traps is an allocation that was refused.
    postMessage({ isOutOfMemory: true });
  }
});
