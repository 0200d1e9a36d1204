// Starts the page, and says why if it cannot start.

import { find } from "../dom.js";
import { complain, reasonOf } from "./notices.js";

// Whatever the engine refuses ends up here.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(reasonOf(event.reason));
});

const detail = find(document, "#detail", HTMLElement);
detail.textContent = "";
try {
  await import("./views.js");
} catch (error) {
  find(document, "#headline", HTMLElement).textContent = "The page cannot start";
  detail.textContent = `The reason: ${reasonOf(error)}`;
}
