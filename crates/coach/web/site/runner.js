// A worker with the engine in it. Workers share no memory, so only its end can stop a search.

import { announce } from "../play/notices.js";
import { ENGINE, NETWORKS } from "./files.js";
import { keepNetwork } from "./offline.js";

const MIB = 2 ** 20;
/** Memory in WebAssembly never shrinks, so a worker that has grown beyond this is not used again. */
const KEPT_MIB = 256;
const LEAST_MIB = 32;

/** @type {Navigator & {deviceMemory?: number}} */
const { deviceMemory: reportedGib = Infinity } = navigator;
/** What one proof may take. A phone may kill the tab rather than refuse, and few say what they have. */
let memoryMib = Math.min(matchMedia("(pointer: coarse)").matches ? 128 : 1024, 128 * reportedGib);

export class Runner {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {(reply: any) => void} Ends the wait for the request that is running. */
  #finish = () => {};
  #isDownloading = false;
  isBusy = false;

  /**
   * Takes one request at a time. If the browser refuses memory, it tries again with less.
   * @param {object} request
   * @param {string} body
   * @param {(soFar: unknown) => void} [onProgress]
   * @returns {Promise<any>} The answer, or null if the runner was stopped.
   */
  async run(request, body, onProgress) {
    for (;;) {
      const worker = (this.#worker ??= startWorker());
      const reply = await new Promise((resolve) => {
        this.isBusy = true;
        this.#finish = (reply) => {
          this.isBusy = false;
          resolve(reply);
        };
        worker.onerror = () => this.#finish({ panic: "it could not be started, so reload the page" });
        worker.onmessage = ({ data }) => {
          if ("soFar" in data) onProgress?.(data.soFar);
          else if (data.downloading || data.downloaded) this.#noteDownload(data);
          else this.#finish(data);
        };
        worker.postMessage({ request: JSON.stringify(request), body });
      });
      if (reply === null) return null;
      if (reply.panic || reply.isOutOfMemory || reply.size > KEPT_MIB * MIB) this.stop();
      if (reply.panic) throw new Error(`the engine has failed: ${reply.panic}`);
      if (reply.error) throw new Error(reply.error);
      if (!reply.isOutOfMemory) return reply.answer;
      if (memoryMib <= LEAST_MIB) throw new Error("the browser has too little memory for this");
      memoryMib /= 2;
    }
  }

  stop() {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = null;
    this.#noteDownload({});
    this.#finish(null);
  }

  /** @param {{downloading?: string, downloaded?: string, bytes?: ArrayBuffer}} message */
  #noteDownload({ downloading, downloaded, bytes }) {
    if (downloading) announce("Loading the engine's network…", Infinity);
    else if (this.#isDownloading) announce("");
    this.#isDownloading = Boolean(downloading);
    if (downloaded && bytes) keepNetwork(downloaded, bytes);
  }
}

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ module: ENGINE, networks: NETWORKS, memoryBytes: Math.max(LEAST_MIB, memoryMib) * MIB });
  return worker;
}
