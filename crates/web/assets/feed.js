// Follows a feed of server-sent events, and goes on from its cursor after any break.

import { setClock } from "./countdown.js";

/** The site beats every 25 seconds. All these are in milliseconds. */
const SILENCE = 60_000;
const RETRY = 2000;
/** A browser has only six connections to a site, so a hidden page holds none and asks this often. */
const POLL = 15_000;

/**
 * `act` is given the kind of each event, and `back` when the page has come into sight again.
 * @param {HTMLElement} start it has the feed's address, and the cursor of the page
 * @param {(kind: string) => void} act
 */
export function follow(start, act) {
  let { cursor = "" } = start.dataset;
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  const openIn = (/** @type {number} */ wait) => {
    clearTimeout(timer);
    timer = setTimeout(open, wait);
  };

  function open() {
    source?.close();
    const query = new URLSearchParams({ after: cursor, wait: document.hidden ? "" : "yes" });
    const own = (source = new EventSource(`${start.dataset.feed}?${query}`));
    let wasReached = false;
    openIn(SILENCE);
    own.addEventListener("beat", (event) => {
      if (!wasReached) dispatchEvent(new Event("chancery:connected"));
      wasReached = true;
      document.body.classList.remove("offline");
      setClock(event.data);
      openIn(SILENCE);
    });
    own.addEventListener("message", (event) => {
      cursor = event.lastEventId;
      act(JSON.parse(event.data).kind);
    });
    own.addEventListener("error", () => {
      own.close();
      document.body.classList.toggle("offline", !wasReached);
      // Not all at once, after a restart.
      openIn((document.hidden ? POLL : RETRY) * (0.5 + Math.random()));
    });
  }

  setClock(start.dataset.now ?? "");
  open();
  addEventListener("online", open);
  addEventListener("offline", () => document.body.classList.add("offline"));
  addEventListener("pagehide", () => source?.close());
  document.addEventListener("visibilitychange", () => {
    open();
    if (!document.hidden) act("back");
  });
}
