// The dialog that opens a file or a pasted text, for analysis and review.

import { find } from "../dom.js";
import { post } from "./api.js";
import { currentView, field, openView, write } from "./page.js";
import { takeUp } from "./study.js";
import { capitalised } from "./words.js";

const dialog = find(document, "#open-dialog", HTMLDialogElement);
const form = find(dialog, "form", HTMLFormElement);

for (const opener of document.querySelectorAll("button.open")) {
  opener.addEventListener("click", () => {
    form.reset();
    write("open-problem", "");
    dialog.showModal();
  });
}

// Of a file and a text, the later one counts.
field(form, "file").onchange = () => (field(form, "text").value = "");
field(form, "text").oninput = () => (field(form, "file").value = "");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [file, number] = [field(form, "file").files?.[0], field(form, "game").value];
  try {
    takeUp(await post(number ? `open?game=${number}` : "open", file ?? field(form, "text").value));
    dialog.close();
    openView(currentView() === "review" ? "review" : "analysis");
  } catch (error) {
    write("open-problem", capitalised(error instanceof Error ? error.message : String(error)));
  }
});
