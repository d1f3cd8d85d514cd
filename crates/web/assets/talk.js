// The talk pane: it changes between conversations, sends letters, and shows those that come.

import { alarm, find, on, swap } from "./dom.js";
import { fetchLive } from "./live.js";
import { Refusal, Unreachable, fieldsOf, patiently } from "./net.js";
import { Held, Outbox } from "./outbox.js";
import { drawPlan, showPlan } from "./plans.js";
import { keep, recall } from "./storage.js";
import { Thread } from "./thread.js";

/** @typedef {{ address: string, fields: import("./net.js").Fields, texts: string[] }} Letter */

/** @param {string} address */
const alone = (address) => `${address}${address.includes("?") ? "&" : "?"}only=talk`;
const csrf = () => document.querySelector("[name=csrf]")?.getAttribute("value") ?? "";

export class Talk {
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Map<string, Thread>} those that have been open, by address */
  #threads = new Map();
  #table;
  #pane;
  #outbox;
  #wanted = "";

  /**
   * @param {import("./table.js").Table} table
   * @param {HTMLElement} pane
   */
  constructor(table, pane) {
    this.#table = table;
    this.#pane = pane;
    /** @type {Outbox<Letter>} */
    this.#outbox = new Outbox(
      `letters ${table.game}`,
      (letter) => this.#deliver(letter),
      () => this.#showUnsent(),
    );
    const instead = (/** @type {Event} */ event, /** @type {() => unknown} */ act) => {
      event.preventDefault();
      act();
    };
    on(pane, "click", ".older", HTMLAnchorElement, (link, event) =>
      instead(event, () => this.#older(link)),
    );
    on(pane, "click", "[data-plan]", HTMLAnchorElement, (link, event) =>
      instead(event, () => showPlan(table, link)),
    );
    on(
      pane,
      "click",
      ".conversations a, .strip a, #found a, .newer",
      HTMLAnchorElement,
      (link, event) => instead(event, () => this.open(link.href)),
    );
    on(pane, "submit", "form:not([method])", HTMLFormElement, (form, event) =>
      instead(event, () => this.open(`${form.action}?${new URLSearchParams(fieldsOf(form))}`)),
    );
    on(pane, "submit", ".composer", HTMLFormElement, (form, event) =>
      instead(event, () => this.#send(form)),
    );
    on(
      pane,
      "submit",
      "[data-take]",
      HTMLFormElement,
      (form, event) => table.takePlan(form) && event.preventDefault(),
    );
    on(
      pane,
      "click",
      "[data-draws]",
      HTMLButtonElement,
      ({ form }) => form && drawPlan(table, form, this.#thread?.element.dataset.title ?? ""),
    );
    on(pane, "keydown", "[name=text]", HTMLTextAreaElement, (box, event) => {
      // A phone's return key makes a new line.
      const sends =
        event.key === "Enter" &&
        !event.shiftKey &&
        !event.isComposing &&
        matchMedia("(pointer: fine)").matches;
      if (sends) instead(event, () => box.form?.requestSubmit());
    });
    pane.addEventListener("scroll", () => this.look(), true);
    const shown = pane.querySelector(".thread");
    if (shown instanceof HTMLElement) {
      // The site has marked these.
      for (const letter of shown.querySelectorAll(".unread"))
        letter.toggleAttribute("data-read", table.panes.front === "talk");
      this.#show(new Thread(shown));
    }
    this.#outbox.resume();
  }

  /**
   * @param {string} href a conversation, a search, or the list
   * @param {boolean} [isRecorded] the browser's history has it already
   */
  async open(href, isRecorded = false) {
    const url = new URL(href, location.href);
    const address = (this.#wanted = url.pathname + url.search);
    const known = this.#threads.get(address);
    if (known && !known.isBehind) {
      this.#show(known);
      this.refresh();
    } else if (!url.search) {
      this.#show(undefined);
      find(this.#pane, "#found", HTMLElement).replaceChildren();
    } else {
      this.#pane.ariaBusy = "true";
      const page = await this.#fetch(address).finally(() => (this.#pane.ariaBusy = null));
      if (!page || this.#wanted !== address) return;
      const element = page.querySelector(".thread");
      swap(page, element ? "strip" : "found");
      this.#show(
        element instanceof HTMLElement ? new Thread(document.importNode(element, true)) : undefined,
      );
      if (url.hash) this.#pane.querySelector(url.hash)?.scrollIntoView({ block: "center" });
    }
    if (!isRecorded) this.#table.panes.talkIn(this.#thread?.address);
    if (matchMedia("(pointer: fine)").matches) this.#thread?.focus();
  }

  /** @param {string} address */
  async #fetch(address) {
    try {
      return await fetchLive(alone(address));
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
      return void alarm(error.message);
    }
  }

  /** @param {Thread | undefined} thread */
  #show(thread) {
    if (this.#thread?.element !== thread?.element) this.#thread?.element.remove();
    this.#thread = thread;
    this.#pane.classList.toggle("in-thread", thread !== undefined);
    if (!thread) return;
    this.#threads.set(thread.address, thread);
    if (!thread.element.isConnected)
      find(this.#pane, ".conversation", HTMLElement).append(thread.element);
    for (const chip of this.#pane.querySelectorAll(".strip a:not(.back)"))
      chip.ariaCurrent = `${chip.getAttribute("href") === thread.address}`;
    const [strip, chip] = [
      find(this.#pane, "#strip", HTMLElement),
      this.#pane.querySelector("[aria-current=true]"),
    ];
    if (chip instanceof HTMLElement)
      strip.scrollLeft = chip.offsetLeft - (strip.clientWidth - chip.offsetWidth) / 2;
    thread.fit();
    this.#showUnsent();
    this.look();
  }

  refresh = patiently(async () => {
    // Otherwise a letter could show twice, as sent and as on its way.
    if (!this.#outbox.trouble) await this.#outbox.emptied();
    this.#take(await fetchLive(alone(this.#thread?.address ?? `${this.#table.game}/letters`)));
  });

  /** After a judging, plans are out of date. */
  renew = patiently(async () => {
    const thread = this.#thread;
    this.#threads = new Map(thread && [[thread.address, thread]]);
    if (thread) thread.renew((await fetchLive(alone(thread.address))).body);
  });

  /** @param {Document} page */
  #take(page) {
    const fresh = page.querySelector(".thread");
    const thread = this.#threads.get(fresh?.getAttribute("data-address") ?? "");
    if (fresh && thread && !thread.isBehind) thread.merge(fresh, "newer");
    if (thread === this.#thread) swap(page, "strip");
    this.look();
  }

  /** @param {HTMLAnchorElement} link */
  async #older(link) {
    const [thread, page] = [this.#thread, await this.#fetch(link.href)];
    if (page) thread?.merge(page.body, "older");
  }

  /** Tells the site what has been read, if the pane is in sight. */
  look = patiently(async () => {
    const [thread, isInSight] = [
      this.#thread,
      !document.hidden && getComputedStyle(this.#pane).visibility === "visible",
    ];
    const unread = isInSight ? (thread?.unread ?? []) : [];
    const number = unread.at(-1)?.getAttribute("data-number");
    if (!thread || !number) return;
    const from = new URL(thread.address, location.href).searchParams.get("from") ?? "";
    const fields = { csrf: csrf(), letter: `${thread.conversation}:${number}`, from, only: "talk" };
    const page = await fetchLive(`${this.#table.game}/letters/read`, Object.entries(fields));
    for (const letter of unread) letter.toggleAttribute("data-read", true);
    this.#take(page);
  });

  /** @param {HTMLFormElement} composer */
  #send(composer) {
    const thread = this.#thread;
    if (!thread?.texts.some((text) => text.trim())) return;
    const fields = fieldsOf(composer).filter(([name]) => name !== "csrf");
    this.#outbox.add({ address: thread.address, fields, texts: thread.texts });
    thread.fill([]);
    thread.complain("");
    thread.toEnd();
    thread.focus();
    if (thread.isBehind) this.open(thread.address);
  }

  /** @param {Letter & { key: string }} letter */
  async #deliver(letter) {
    const more = Object.entries({ csrf: csrf(), key: letter.key, only: "talk" });
    try {
      this.#take(await fetchLive(`${this.#table.game}/letters`, [...letter.fields, ...more]));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 401) throw new Held(error.message);
      if (!error.isRepeat) this.#handBack(letter, error.message);
    }
  }

  /**
   * A letter that is refused goes back into its box, before anything that has been typed since.
   * @param {Letter} letter
   * @param {string} why
   */
  #handBack({ address, texts, fields }, why) {
    const thread = this.#threads.get(address);
    const since = thread?.texts ?? recall(`letter ${address}`)?.texts ?? [];
    const joined = texts.map((text, index) => [text, since[index]].filter(Boolean).join("\n"));
    if (thread) thread.fill(joined);
    else keep(`letter ${address}`, { texts: joined, planned: Object.fromEntries(fields).planned });
    thread?.complain(`Not sent. ${why}`);
    if (thread !== this.#thread || this.#table.panes.front !== "talk")
      alarm(`A letter was not sent, and is back in its box. ${why}`);
  }

  #showUnsent() {
    const { items, trouble } = this.#outbox;
    const own = items.filter((letter) => letter.address === this.#thread?.address);
    const state =
      trouble instanceof Held
        ? "Not sent: sign in again"
        : trouble
          ? "Offline: will be sent"
          : "Sending…";
    this.#thread?.showUnsent(
      own.map(({ texts: [plan, text] }) => text || plan || ""),
      state,
    );
  }
}
