// Short messages at the foot of the screen.

import { find } from "../dom.js";
import { capitalised } from "./words.js";

const USUAL_TIME = 7000;

/**
 * @param {string} id
 * @returns {(text: string, milliseconds?: number) => void} Shows a text, or for "" hides the last.
 */
function noticeIn(id) {
  const notice = find(document, `#${id}`, HTMLElement);
  let timer = 0;
  notice.onclick = () => (notice.hidden = true);
  return (text, milliseconds = USUAL_TIME) => {
    notice.hidden = text === "";
    find(notice, "span", HTMLElement).textContent = capitalised(text);
    clearTimeout(timer);
    if (milliseconds < Infinity) timer = setTimeout(() => (notice.hidden = true), milliseconds);
  };
}

export const complain = noticeIn("complaint");
export const announce = noticeIn("notice");

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
