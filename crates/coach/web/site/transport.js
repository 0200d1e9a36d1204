// The static site's transport: workers answer in place of the program.
// scripts/build-site puts this file in the place of play/transport.js.

import { callGame } from "../site/game-host.js";
import { askJob, cancelJob } from "../site/jobs.js";
import "../site/offline.js";
import { Runner } from "../site/runner.js";

const FILE_LIMIT_MIB = 4;

/** @type {typeof import("../play/transport.js").send} */
export async function send(name, details) {
  if (name === "ask") return askJob(details.question, details.fresh);
  if (name === "cancel") return cancelJob(details);
  return callGame(name, details);
}

/**
 * Text in the encodings that the program reads: UTF-16 with its mark, UTF-8, or else that of Windows.
 * @param {Uint8Array} bytes
 */
function decoded(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(encoding, { fatal: !encoding }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @type {typeof import("../play/transport.js").upload} */
export async function upload(contents, query) {
  const file = new Blob([contents]);
  if (file.size > FILE_LIMIT_MIB * 2 ** 20) throw new Error(`this is larger than the limit of ${FILE_LIMIT_MIB} MiB`);
  const [text, runner] = [decoded(new Uint8Array(await file.arrayBuffer())), new Runner()];
  return runner.run({ open: { query } }, text).finally(() => runner.stop());
}

/** @type {typeof import("../play/transport.js").IS_SERVED} */
export const IS_SERVED = false;
