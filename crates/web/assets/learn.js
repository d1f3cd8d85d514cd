// The lessons and puzzles. Only this browser knows which have been solved.

import { orderByTaps } from "./sandbox.js";
import { keep, recall } from "./storage.js";

/**
 * @param {HTMLFormElement} form
 * @param {import("./map.js").Board} board
 */
export function openExercise(form, board) {
  board.frameAround((form.dataset.spaces ?? "").split(" "));
  if (form.dataset.check) orderByTaps(form, board);
  else board.play();
  const solved = form.querySelector("[data-solved]")?.getAttribute("data-solved");
  if (solved) keep(`solved ${solved}`, true);
}

export function tickTheSolved() {
  for (const link of document.querySelectorAll("[data-exercise]"))
    link.classList.toggle(
      "solved",
      recall(`solved ${link.getAttribute("data-exercise")}`) ?? false,
    );
}
