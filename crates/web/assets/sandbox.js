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
  const { chooser, offer, plans } = orderByTaps(form, board);
  const game = document.querySelector("[data-way-back]")?.getAttribute("href");
  board.viewport.show(recall(`view ${game}`)?.view ?? board.viewport.view);
  board.reveal(orderedIn(plans));
  const pick = picker(form, board);
  find(form, "[data-asks]", HTMLDetailsElement).addEventListener("toggle", offer);
  board.onSpace = (space) => {
    if (form.querySelector("[data-asks][open]")) return pick(space);
    if (!form.querySelector("[data-arranges][open]")) return chooser.tap(space);
    find(form, "[name=space]", HTMLSelectElement).value = space;
    form.requestSubmit(find(form, "[value=place]", HTMLButtonElement));
  };
}

/**
 * Taps on the map go into the form's box of orders.
 * @param {HTMLFormElement} form
 * @param {import("./map.js").Board} board
 */
export function orderByTaps(form, board) {
  const box = find(form, "[data-choices]", HTMLTextAreaElement);
  const chooser = new Chooser(find(form, ".chooser", HTMLElement), board);
  const draft = new Draft(form, form.dataset.check ?? "", (receipt) => {
    board.draw(draft.plans, draft.taps);
    if (draft.link) follow(new URL(draft.link, location.href));
    if (receipt !== undefined) showReceipt(find(form, ".receipt", HTMLElement), receipt);
  });
  draft.plans = plansIn(board.svg);
  const offer = () => chooser.offer(seasonsIn(form).map((season) => ({ ...season, ordered: [] })));
  offer();
  chooser.onChange = (change) => draft.tap(change, box);
  box.addEventListener("input", () => draft.typed());
  board.onSpace = (space) => chooser.tap(space);

  // A form that is sent while a tap is on its way waits for that tap.
  let isSettled = false;
  form.addEventListener("submit", async (event) => {
    if (isSettled || draft.taps.length === 0) return;
    event.preventDefault();
    await draft.settled();
    isSettled = true;
    setTimeout(() => form.requestSubmit(event.submitter));
  });
  return { chooser, offer, plans: draft.plans };
}

/**
 * The prover's answer: the map closes in on its orders, and a tap picks the next question's space.
 * @param {HTMLFormElement} form
 * @param {import("./map.js").Board} board
 */
export function openAnswer(form, board) {
  board.closeIn(orderedIn(plansIn(board.svg)).map((space) => [space]));
  board.onSpace = picker(form, board);
}

/**
 * Keeps the space that is asked about the same in the form and on the map.
 * @param {HTMLFormElement} form
 * @param {import("./map.js").Board} board
 * @returns {(space: string) => void}
 */
function picker(form, board) {
  const about = find(form, "[name=about]", HTMLSelectElement);
  about.addEventListener("change", () => board.offer([], [about.value]));
  return (space) => {
    about.value = space;
    board.offer([], [space]);
  };
}

/**
 * The address, and the link that is shown, hold the sandbox as it now is.
 * @param {URL} link
 */
function follow(link) {
  history.replaceState(null, "", link);
  const shown = document.querySelector("#link textarea");
  if (shown instanceof HTMLTextAreaElement) shown.value = link.href;
}
