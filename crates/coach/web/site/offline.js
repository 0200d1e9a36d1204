// Keeps the site for use offline. A browser allows that only over HTTPS, or on localhost.

import { find } from "../dom.js";
import { announce } from "../play/notices.js";
import { ENGINE_FILE, NETWORKS, SITE } from "./files.js";

/** The service worker reads the same cache. */
const CACHE = `pentago ${SITE}`;

async function showWhatIsKept() {
  const kept = await Promise.all(Object.values(NETWORKS).map((address) => caches.match(address, { cacheName: CACHE })));
  find(document, "#offline", HTMLElement).hidden = false;
  find(document, "#offline-networks", HTMLElement).hidden = kept.every(Boolean);
}

/**
 * Puts a file that has been downloaded into the cache. If the store is full, it is left out.
 * @param {string} address
 * @param {ArrayBuffer} bytes
 */
async function keepFile(address, bytes) {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(address))) await cache.put(address, new Response(bytes)).catch(() => {});
}

/**
 * @param {string} address
 * @param {ArrayBuffer} bytes
 */
export async function keepNetwork(address, bytes) {
  if (!(await isKept)) return;
  await keepFile(address, bytes);
  await showWhatIsKept();
}

async function install() {
  // The service worker downloads only what the cache lacks.
  await keepFile(ENGINE_FILE.address, ENGINE_FILE.bytes);
  await navigator.serviceWorker.register(new URL("service-worker.js", SITE));
  await navigator.serviceWorker.ready;
  await showWhatIsKept();
  return true;
}

/** Where the browser refuses, the site works online, and the page promises no more. */
const isKept = install().catch(() => false);

find(document, "#download-networks", HTMLButtonElement).onclick = async () => {
  announce("Downloading the networks…", Infinity);
  try {
    await (await caches.open(CACHE)).addAll(Object.values(NETWORKS));
  } catch {
    throw new Error("the networks could not be downloaded and kept");
  } finally {
    announce("");
  }
  await showWhatIsKept();
};
