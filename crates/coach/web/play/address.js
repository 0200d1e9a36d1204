// The address: `#VIEW?key=value&…` names the open view and what it shows, so it serves as a link.

import { isRefused } from "./store.js";

export function currentView() {
  return location.hash.slice(1).split("?")[0] || "play";
}

/** @param {string} view With a query, if it is to follow a link. */
export function openView(view) {
  if (view === currentView()) dispatchEvent(new Event("hashchange"));
  else location.hash = view;
}

export function addressFields() {
  return new URLSearchParams(location.hash.replace(/^[^?]*/, ""));
}

/**
 * Whether to follow the address. One that this tab wrote may be behind the game after a reload or the
 * Back button, so it is no link, unless it is all that a reload has left.
 * @param {boolean} isLoading
 */
export function isLink(isLoading) {
  return history.state === "unkept" ? isLoading : history.state !== "own";
}

/** @typedef {Record<string, string | number | null | undefined>} Fields Those with no value are left out. */

/**
 * @param {string} view
 * @param {Fields} fields
 */
export function linkTo(view, fields) {
  const given = Object.entries(fields).map(([key, value]) => [key, String(value ?? "")]);
  const query = String(new URLSearchParams(given.filter(([, value]) => value !== "")));
  return query ? `#${view}?${query}` : `#${view}`;
}

/**
 * @param {Fields} fields
 * @param {string} [key] Under which the store keeps what the address names.
 */
export function setAddress(fields, key = "") {
  const [address, state] = [linkTo(currentView(), fields), isRefused(key) ? "unkept" : "own"];
  try {
    if (address !== location.hash || state !== history.state) history.replaceState(state, "", address);
  } catch {
    // Safari refuses a change that follows too many others. The next one makes up for it.
  }
}

/**
 * A position with nothing in it that an address would have to escape.
 * @param {string} position
 */
export function packPosition(position) {
  return position.replaceAll(/[/ ]/g, "-");
}

/** @param {string} packed Any other text is left as it is. */
export function unpackPosition(packed) {
  if (!/^([wb.]{6}-){6}[wb]$/.test(packed)) return packed;
  return `${packed.slice(0, -2).replaceAll("-", "/")} ${packed.at(-1)}`;
}

/** @param {string} reason */
export function damagedLink(reason) {
  return Object.assign(new Error(`this link is damaged: ${reason}`), { name: "DamagedLink" });
}
