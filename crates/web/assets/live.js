// Keeps the parts of a page that are marked `data-live` as they are on the site.

import { countDown } from "./countdown.js";
import { alarm, button, swap } from "./dom.js";
import { follow } from "./feed.js";
import { askPage, patiently } from "./net.js";

let [asked, shown] = [0, 0];

/**
 * Fetches a page, and takes its live parts unless a later request has brought them already.
 * @param {string | URL} address
 * @param {import("./net.js").Fields} [fields]
 */
export async function fetchLive(address, fields) {
  const number = ++asked;
  const page = await askPage(address, fields);
  const live = [...page.querySelectorAll("[data-live]")];
  // The parts outside the panes come with every answer.
  const isLatest = number > shown;
  swap(page, ...live.filter((part) => isLatest || part.closest(".pane")).map((part) => part.id));
  shown = Math.max(shown, number);
  const unread = Number(document.querySelector("[data-unread]")?.getAttribute("data-unread"));
  document.title = (unread ? `(${unread}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  countDown();
  dispatchEvent(new Event("chancery:fetched"));
  return page;
}

/** It changes when a season has been judged, or the visitor's part in the game has changed. */
export function turn() {
  return document.getElementById("game-head")?.dataset.turn;
}

/**
 * For every page with a feed but the table.
 * @param {HTMLElement} start
 */
export function keepUp(start) {
  const [opened, { game, answer }] = [turn(), start.dataset];
  // What has been typed must not be lost, and a form must not turn into one for the next season.
  let isInUse = answer !== undefined || document.querySelector("[name=revision]") !== null;
  addEventListener("input", ({ target }) => {
    isInUse ||= !(target instanceof Element && target.closest("[data-lapses]"));
  });
  // Most pages need only their counts of letters.
  const hasMore = document.querySelector("main div[data-live]") !== null;
  const refresh = patiently(async () => {
    const isWhole = hasMore && answer === undefined;
    await fetchLive(isWhole ? location.href : `${game}?only=head`);
    if (turn() === opened) return;
    if (!isInUse) return location.reload();
    const reload = button("Show it as it is now", () =>
      location.assign(answer === undefined ? location.pathname + location.search : `${game}`),
    );
    alarm("The game has moved on since this page was opened. ", reload);
  });
  follow(start, refresh);
}
