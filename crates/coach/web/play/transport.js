// Carries calls to the program that serves the page. The static site has site/transport.js instead.

/**
 * @param {string} path
 * @param {BodyInit} body
 */
async function post(path, body) {
  let response, text;
  try {
    response = await fetch(path, { method: "POST", body });
    text = await response.text();
  } catch {
    throw new Error("the program has ended");
  }
  if (!response.ok) throw new Error(text);
  return JSON.parse(text);
}

/**
 * @param {string} name
 * @param {any} details
 * @returns {Promise<any>}
 */
export function send(name, details) {
  return post("call", JSON.stringify({ [name]: details }));
}

/**
 * Has a file or a text read.
 * @param {Blob | string} contents
 * @param {string} query
 * @returns {Promise<any>}
 */
export function upload(contents, query) {
  return post(`open?${query}`, contents);
}

/** @type {boolean} */
export const IS_SERVED = true;
