// The player's orders on the table: what the map draws, and whether it is saved.

import { alarm, button, find, make, on, swap } from "./dom.js";
import { fetchLive } from "./live.js";
import { Refusal, Unreachable, fieldsOf, newKey, patiently } from "./net.js";
import { Held } from "./outbox.js";
import { Powers, powerIn, powerOf, together } from "./powers.js";
import { Taps, filedIn } from "./taps.js";
import { Typing, hasDraft } from "./typing.js";

/** In milliseconds. */
const DOUBLE_TAP = 700;

export class Orders {
  /** @type {import("./taps.js").Filed | undefined} */
  filed;
  /** @type {Typing | undefined} */
  #typing;
  #table;
  #taps;
  #powers = new Powers();
  /** The map shows the typed text, since that was touched last. */
  #showsTyped = false;
  /** It counts the saves, so that a page from before one is known to be old. */
  #saves = 0;
  #readiedAt = -Infinity;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    const saved = (/** @type {Document} */ page) => {
      this.#saves += 1;
      this.#take(page);
    };
    this.#taps = new Taps(table.game, saved, () => this.show());
    on(table.element, "click", "#undo", HTMLElement, () => this.#undo());
    on(table.element, "submit", "[data-in-turn]", HTMLFormElement, (form, event) =>
      this.#sendInTurn(form, event),
    );
    on(table.element, "submit", "#typed", HTMLFormElement, (form, event) =>
      this.#sendTyped(form, event),
    );
    on(table.element, "submit", "[data-after-taps]", HTMLFormElement, async (_, event) => {
      event.preventDefault();
      if (this.#taps.outbox.trouble)
        return alarm("The orders are not saved yet, so that must wait.");
      if (this.#hasUnsentText) return this.#pointAtText();
      await this.#taps.outbox.emptied();
      find(document, "[data-after-taps]", HTMLFormElement).submit();
    });
    on(table.element, "click", "#other-powers a, [data-powers] a", HTMLElement, (link, event) => {
      if (this.#turnTo(({ filed }) => powerOf(filed) === powerIn(link))) event.preventDefault();
    });
    on(table.element, "input", "#typed", HTMLFormElement, () => (this.#showsTyped = true));
    table.element.addEventListener("chancery:discarded", () => this.refresh());
    this.begin();
    this.#taps.outbox.resume();
  }

  /** At the start of a season. */
  begin() {
    this.#powers.forget();
    this.#readPane();
    if (document.querySelector("#other-powers a")) this.refresh();
  }

  /**
   * Brings another of the player's powers to the front, with no wait for the site.
   * @param {(other: { filed: import("./taps.js").Filed, spaces: string[] }) => boolean} isWanted
   * @returns {boolean} whether there is such a power
   */
  #turnTo(isWanted) {
    const other = this.filed && this.#powers.besides(this.filed).find(isWanted);
    if (!other) return false;
    swap(other.page, "orders", "status", "other-powers");
    const address = new URL(location.href);
    address.searchParams.set("power", powerOf(other.filed));
    address.searchParams.delete("sent");
    history.replaceState(history.state, "", address);
    this.#showsTyped = false;
    this.#readPane();
    this.filed = other.filed;
    this.show();
    return true;
  }

  /**
   * @param {string} space
   * @returns {boolean} whether another of the player's powers can order there, and is now in front
   */
  turnToUnit(space) {
    return this.#turnTo(({ spaces }) => spaces.includes(space));
  }

  #readPane() {
    this.filed = filedIn(document);
    const fold = document.getElementById("typing");
    this.#typing = undefined;
    if (!this.filed || !(fold instanceof HTMLDetailsElement)) return;
    this.#taps.learn(this.filed);
    this.#table.element.style.setProperty(
      "--own",
      find(document, "#taps", HTMLElement).dataset.color ?? "",
    );
    const typing = this.#watchTyping();
    if (new URLSearchParams(location.search).has("sent")) typing.forget();
    typing.restore();
    fold.open = typing.isUnsent || fold.hasAttribute("data-stays-open");
  }

  #watchTyping() {
    const form = find(document, "#typed", HTMLFormElement);
    return (this.#typing = new Typing(form, this.filed?.target ?? "", () => this.show()));
  }

  refresh = patiently(async () => {
    await this.#taps.outbox.emptied();
    const saves = this.#saves;
    const pages = await Promise.all([
      fetchLive(this.#table.address("orders")),
      this.#powers.fetch(this.#table.game, this.#table.level),
    ]);
    if (saves !== this.#saves || this.#taps.outbox.items.length > 0) return;
    for (const page of pages.flat()) this.#take(page);
  });

  /** @param {Document} page */
  #take(page) {
    const filed = filedIn(page);
    if (!filed) return;
    this.#powers.learn(page);
    this.#taps.learn(filed);
    if (filed.target !== this.filed?.target) return this.show();
    const isNews = filed.seen !== this.filed.seen;
    this.filed = filed;
    // Unless the orders have changed, what was said of the last text still holds.
    if (isNews || !document.querySelector("#on-file .notice")) swap(page, "on-file");
    swap(page, "progress", "readiness", "other-powers");
    const seen = this.#typing?.form.querySelector("[name=seen]")?.getAttribute("value");
    if (!this.#typing?.isUnsent && seen !== filed.seen) {
      swap(page, "typed");
      this.#watchTyping();
    }
    this.show();
  }

  /** @param {import("./chooser.js").Change} change */
  tap(change) {
    if (!this.filed) return;
    const words =
      change.action === "add" ? change.order : `no order for ${change.spaces[0] ?? "the waives"}`;
    this.#turnToTaps();
    this.#taps.add(
      this.filed,
      Object.entries({ box: change.phase, [change.action]: change.order }),
      { words, change },
    );
  }

  /**
   * @param {HTMLFormElement} form one that takes a plan
   * @returns {boolean} whether that is for the orders on the table
   */
  take(form) {
    const [filed, fields] = [this.filed, Object.fromEntries(fieldsOf(form))];
    const isOwn = filed?.fields.some(([name, value]) => name === "power" && value === fields.power);
    if (!filed || !isOwn || !document.querySelector("#taps[data-open]")) return false;
    const plan = Object.entries({
      box: fields.box ?? "",
      "text-orders": fields["text-orders"] ?? "",
    });
    this.#turnToTaps();
    this.#taps.add(filed, plan, { words: "the orders of the plan" });
    return true;
  }

  /** For any of the player's powers. */
  get #hasUnsentText() {
    const others = this.filed ? this.#powers.besides(this.filed) : [];
    return this.#typing?.isUnsent || others.some(({ filed }) => hasDraft(filed.target));
  }

  #pointAtText() {
    if (!this.#typing?.isUnsent) this.#turnTo(({ filed }) => hasDraft(filed.target));
    alarm("Send or discard your typed text first.");
  }

  #undo() {
    this.#turnToTaps();
    if (this.filed) this.#taps.undo(this.filed);
    this.show();
  }

  #turnToTaps() {
    this.#showsTyped = false;
    const form = document.querySelector("#typed[data-unmended]");
    form?.removeAttribute("data-unmended");
    if (form) this.#typing?.adopt();
  }

  /**
   * Being ready must not overtake a tap.
   * @param {HTMLFormElement} form
   * @param {SubmitEvent} event
   */
  async #sendInTurn(form, event) {
    event.preventDefault();
    // The button turns into its opposite, so a double tap would undo itself.
    if (event.timeStamp < this.#readiedAt + DOUBLE_TAP) return;
    this.#readiedAt = event.timeStamp;
    const ready = event.submitter?.getAttribute("value") ?? "";
    if (this.#taps.outbox.trouble)
      return alarm("Your orders are not saved yet, so that must wait.");
    if (ready === "yes" && this.#hasUnsentText) return this.#pointAtText();
    const fields = [...fieldsOf(form), ...Object.entries({ ready, key: newKey(), only: "orders" })];
    await this.#taps.outbox.emptied();
    const doubt =
      ready === "yes" && document.querySelector("[data-doubt]")?.getAttribute("data-doubt");
    if (doubt && !confirm(doubt)) return;
    try {
      this.#take(await fetchLive(form.action, fields));
      this.#saves += 1;
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
      alarm(error.message);
    }
  }

  /**
   * @param {HTMLFormElement} form
   * @param {SubmitEvent} event
   */
  #sendTyped(form, event) {
    if (this.#taps.outbox.items.length === 0 && navigator.onLine) return;
    event.preventDefault();
    alarm(
      navigator.onLine
        ? "Your taps are not saved yet. Send the text once they are."
        : "You are offline. Your text is kept here.",
    );
    form.querySelector("textarea")?.focus();
  }

  /** @returns {[string, string]} its class, and its words */
  #state() {
    const { items, trouble } = this.#taps.outbox;
    if (this.#taps.hasConflict) return ["stuck", "Not saved: changed elsewhere"];
    if (trouble instanceof Held) return ["stuck", "Not saved: sign in again"];
    if (trouble && items.length > 0) return ["offline", "Offline: will be saved"];
    if (items.length > 0) return ["saving", "Saving…"];
    if (this.#hasUnsentText) return ["unsent", "Typed text not sent"];
    const prompt = document.getElementById("taps")?.dataset.prompt ?? "";
    return this.filed?.message ? ["saved", "Saved"] : ["empty", prompt];
  }

  show() {
    const [filed, { board, chooser, mode }] = [this.filed, this.#table];
    const [state, words] = this.#state();
    document.body.dataset.saving = state;
    this.#askAboutConflict();
    if (!filed) return mode ? undefined : chooser.offer([]);
    const { plans, steps, canUndo } = this.#taps.outlook(filed);
    const saving = find(document, "#saving", HTMLElement);
    if (saving.textContent !== words) saving.textContent = words;
    find(document, "#undo", HTMLButtonElement).disabled = !canUndo;
    find(document, "#unsaved", HTMLElement).replaceChildren(
      ...steps.map((step) => make("li", "", `Not saved yet: ${step.words}`)),
    );
    if (mode) return;
    const changes = steps.flatMap((step) => step.change ?? []);
    const typed = this.#showsTyped && this.#typing?.isUnsent ? this.#typing.draft.plans : undefined;
    const others = this.#powers.besides(filed);
    const outlooks = others.map((other) => this.#taps.outlook(other.filed));
    const theirs = outlooks.flatMap((other) => other.steps.flatMap((step) => step.change ?? []));
    board.draw(together([typed ?? plans, ...outlooks.map((other) => other.plans)]), [
      ...theirs,
      ...changes,
    ]);
    chooser.offer(
      filed.seasons.map((season) => ({ ...season, ordered: orderedAfter(season, changes) })),
      others.flatMap((other) => other.spaces),
    );
  }

  #askAboutConflict() {
    if (!this.#taps.hasConflict || document.querySelector(".toast .settles")) return;
    const choice = (/** @type {string} */ label, /** @type {boolean} */ keepsOwn) =>
      button(label, async () => {
        document.querySelector(".toast")?.remove();
        await this.#taps.settle(keepsOwn);
        this.refresh();
      });
    const waiting = this.#taps.outbox.items.map((step) => step.words).join(", ");
    const choices = make(
      "span",
      "actions settles",
      choice("Add them", true),
      choice("Drop them", false),
    );
    alarm(
      `Your orders have been changed on another device. These are not saved: ${waiting}.`,
      choices,
    );
  }
}

/**
 * @param {import("./chooser.js").Season} season
 * @param {import("./chooser.js").Change[]} changes
 */
function orderedAfter({ phase, ordered }, changes) {
  const spaces = new Set(ordered);
  for (const change of changes.filter((change) => change.phase === phase))
    spaces[change.action === "add" ? "add" : "delete"](change.spaces[0] ?? "");
  return [...spaces];
}
