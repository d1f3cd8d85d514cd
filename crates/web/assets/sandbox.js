// The sandbox: taps go into its text, or change its board.

import { Chooser, seasonsIn } from "./chooser.js";
import { find } from "./dom.js";
import { Draft, showReceipt } from "./draft.js";
import { orderedIn, plansIn } from "./map.js";
import { recall } from "./storage.js";

/**
 * @param {HTMLFormElement} form
 * @param {import("./map.js").Board} board
 */
export function openSandbox(form, board) {
  const box = find(form, "[data-choices]", HTMLTextAreaElement);
  const chooser = new Chooser(find(form, ".chooser", HTMLElement), board);
  const draft = new Draft(form, form.dataset.check ?? "", (receipt) => {
    board.draw(draft.plans, draft.taps);
    if (receipt !== undefined) showReceipt(find(form, ".receipt", HTMLElement), receipt);
  });
  draft.plans = plansIn(board.svg);
  chooser.offer(seasonsIn(form).map((season) => ({ ...season, ordered: [] })));
  chooser.onChange = (change) => draft.tap(change, box);
  box.addEventListener("input", () => draft.typed());
  // Back from the results comes to the orders as they were judged.
  if (history.state?.orders) {
    box.value = history.state.orders;
    draft.typed(0);
  }
  const game = document.querySelector("[data-way-back]")?.getAttribute("href");
  board.viewport.show(recall(`view ${game}`)?.view ?? board.viewport.view);
  board.reveal(orderedIn(draft.plans));
  board.onSpace = (space) => {
    if (!form.querySelector("[data-arranges][open]")) return chooser.tap(space);
    find(form, "[name=space]", HTMLSelectElement).value = space;
    form.requestSubmit(find(form, "[value=place]", HTMLButtonElement));
  };

  // A form that is sent while a tap is on its way waits for that tap.
  let isSettled = false;
  form.addEventListener("submit", async (event) => {
    history.replaceState({ orders: box.value }, "");
    if (isSettled || draft.taps.length === 0) return;
    event.preventDefault();
    await draft.settled();
    isSettled = true;
    setTimeout(() => form.requestSubmit(event.submitter));
  });
}
