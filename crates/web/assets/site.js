// Adds to pages that already work without it.

import { button, find } from "./dom.js";
import { Editor } from "./editor.js";
import { Board } from "./map.js";

document.documentElement.classList.add("has-script");

for (const field of document.querySelectorAll("input[data-own-zone]")) {
  field.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
}

for (const holder of document.querySelectorAll(".copyable")) {
  const text = find(holder, "textarea", HTMLTextAreaElement);
  const copy = button("Copy", async () => {
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      copy.textContent = "Copied";
    } catch {
      // Only a secure page may write to the clipboard.
      copy.textContent = "Selected";
    }
  });
  holder.append(copy);
}

for (const risky of document.querySelectorAll("[data-confirm]")) {
  risky.addEventListener("click", (event) => {
    if (!confirm(risky.getAttribute("data-confirm") ?? "")) event.preventDefault();
  });
}

// The orders page may have come by a form. Back and Reload then fetch what is on file now.
if (document.querySelector("form[data-guards]")) history.replaceState(null, "", location.href);

const frame = document.querySelector(".map");
const form = document.querySelector("form[data-check]");
if (frame instanceof HTMLElement) {
  const board = new Board(frame);
  if (form instanceof HTMLFormElement) {
    const editor = new Editor(form, board);
    board.onSpace = (space) => arrange(form, space) || editor.chooser.click(space);
  }
}

/**
 * While the sandbox's board is being set up, a click changes the space.
 * @param {HTMLFormElement} sandbox
 * @param {string} space
 * @returns {boolean} whether it did
 */
function arrange(sandbox, space) {
  if (!sandbox.querySelector("[data-arranges][open]")) return false;
  find(sandbox, "[name=space]", HTMLSelectElement).value = space;
  sandbox.requestSubmit(find(sandbox, "[value=place]", HTMLButtonElement));
  return true;
}

// A page that comes back by the Back button may be used again, and that is no repeat. What was
// written keeps its key, so that it is not sent twice.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  for (const key of document.querySelectorAll("form:not(:has(textarea)) input[name=key]")) {
    key.setAttribute("value", crypto.getRandomValues(new Uint32Array(6)).join("-"));
  }
});
