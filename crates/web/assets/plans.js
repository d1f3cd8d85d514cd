// Draws a letter's plan on the table's map, and lets one be made there by taps.

import { alarm, button, find, make } from "./dom.js";
import { Draft } from "./draft.js";
import { orderedIn, plansIn } from "./map.js";
import { Refusal, Unreachable, ask } from "./net.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
  alarm(error.message);
}

/** @param {Table} table */
function backToTalk(table) {
  table.enter();
  table.panes.show("talk");
}

/**
 * @param {Table} table
 * @param {HTMLAnchorElement} link to its picture
 */
export async function showPlan(table, link) {
  const picture = await ask(link.href).catch(complain);
  if (!picture) return;
  const forms = [...(link.closest(".plan")?.querySelectorAll("form") ?? [])];
  const takers = forms.map((form) =>
    button(form.querySelector("button")?.textContent ?? "", () => form.requestSubmit()),
  );
  const { view } = table.board.viewport;
  table.enter({
    name: "plan",
    leave: () => table.board.viewport.show(view),
    bar: [
      make("p", "", link.dataset.plan ?? ""),
      ...takers,
      button("Back", () => backToTalk(table)),
    ],
  });
  const plans = plansIn(picture);
  table.board.draw(plans);
  table.board.reveal(orderedIn(plans));
  table.panes.show("map");
}

/**
 * @param {Table} table
 * @param {HTMLFormElement} composer
 * @param {string} readers
 */
export async function drawPlan(table, composer, readers) {
  const [box, level] = [
    find(composer, "[name=text-plan]", HTMLTextAreaElement),
    `?level=${encodeURIComponent(table.level)}`,
  ];
  const choices = await ask(`${table.game}/letters/plan/choices${level}`).catch(complain);
  if (!choices) return;
  const draft = new Draft(composer, `${table.game}/letters/plan/check${level}`, () => {
    if (table.mode === mode) table.board.draw(draft.plans, draft.taps);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const finish = async () => {
    await draft.settled();
    backToTalk(table);
  };
  const clear = async () => {
    await draft.settled();
    [box.value, draft.taps] = ["", []];
    draft.typed(0);
  };
  const { view } = table.board.viewport;
  /** @type {import("./table.js").Mode} */
  const mode = {
    name: "planning",
    bar: [
      make("p", "", make("b", "", `A plan for ${readers}`), "Tap any unit. These are not orders."),
      button("Clear", clear),
      button("Done", finish),
    ],
    onSpace: (space) => table.chooser.tap(space),
    onChange: (change) => draft.tap(change, box),
    leave: () => table.board.viewport.show(view),
  };
  table.enter(mode);
  table.board.draw(undefined);
  table.chooser.offer([{ phase: "plan", title: "", choices, ordered: [] }]);
  table.board.viewport.show(view);
  if (box.value.trim()) draft.typed(0);
  table.panes.show("map");
}
