// The files of the site that the page itself loads.

/** The folder of index.html. */
export const SITE = new URL("./", location.href);

/** @param {string} name Of a file beside this one. */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`the site lacks its file ${name}`);
  return response;
}

const [list, engine] = await Promise.all([download("files.json"), download("pentago.wasm")]);

/** @type {Record<string, string>} The address of each network, by its name. */
export const NETWORKS = Object.fromEntries(
  Object.entries((await list.json()).networks).map(([name, path]) => [name, new URL(path, SITE).href]),
);

export const ENGINE_FILE = { address: engine.url, bytes: await engine.arrayBuffer() };

// Compiling from a stream would need the host to know the type of a .wasm file.
export const ENGINE = await WebAssembly.compile(ENGINE_FILE.bytes).catch(() => {
  throw new Error("this browser cannot run the engine, which needs WebAssembly with SIMD");
});
