// Saves taps in order, and can undo them. It knows what is on file only as the site last said.

import { seasonsIn } from "./chooser.js";
import { alarm } from "./dom.js";
import { fetchLive } from "./live.js";
import { plansIn } from "./map.js";
import { Refusal, Unreachable, fieldsOf, newKey } from "./net.js";
import { Held, Outbox } from "./outbox.js";
import { keep, recall } from "./storage.js";

/** @typedef {import("./net.js").Fields} Fields */

/**
 * One set of orders, as it is on file.
 * @typedef {object} Filed
 * @property {string} target which set it is
 * @property {string} action where its taps go
 * @property {Fields} fields what names it there
 * @property {string} seen its revision
 * @property {string} message all of it, as text
 * @property {import("./chooser.js").Season[]} seasons
 * @property {Element | undefined} plans
 */

/**
 * @typedef {object} Step
 * @property {string} target
 * @property {string} action
 * @property {Fields} fields
 * @property {string} words for the player
 * @property {import("./chooser.js").Change} [change]
 * @property {boolean} [isUndo]
 * @property {string} [seen] the revision that it was sent against, once it has been
 */

const MOST_UNDONE = 40;

/**
 * @param {Document} page
 * @returns {Filed | undefined}
 */
export function filedIn(page) {
  const [form, typed] = [page.getElementById("taps"), page.getElementById("typed")];
  if (!(form instanceof HTMLFormElement) || !typed) return undefined;
  const [all, action] = [fieldsOf(form), form.getAttribute("action") ?? ""];
  const value = (/** @type {string} */ name) => all.find((field) => field[0] === name)?.[1] ?? "";
  return {
    target: [action, ...["power", "tray", "phase", "revision"].map(value)].join(" "),
    action,
    fields: all.filter(([name]) => name !== "seen" && name !== "csrf"),
    seen: value("seen"),
    message: form.dataset.filed ?? "",
    seasons: seasonsIn(typed),
    plans: plansIn(page),
  };
}

export class Taps {
  outbox;
  /** The orders were changed elsewhere after these taps were made. */
  hasConflict = false;
  /** @type {Map<string, Element | undefined>} each earlier set's drawing, by its text */
  #drawings = new Map();
  /** @type {Map<string, Filed>} by target */
  #filed = new Map();
  /** @type {Map<string, { seen: string, sets: string[] }>} for a browser that stores nothing */
  #unstored = new Map();
  #saved;

  /**
   * @param {string} game
   * @param {(page: Document) => void} saved
   * @param {() => void} changed
   */
  constructor(game, saved, changed) {
    this.#saved = saved;
    /** @type {Outbox<Step>} */
    this.outbox = new Outbox(`taps ${game}`, (step) => this.#deliver(step), changed);
  }

  /** @param {Filed} filed as a page has it */
  learn(filed) {
    this.#filed.set(filed.target, filed);
    this.#drawings.set(filed.message, filed.plans);
  }

  /**
   * The sets that this browser's taps have replaced, the latest last. A change from elsewhere ends them.
   * @param {string} target
   * @param {string | undefined} seen
   * @returns {string[]}
   */
  #earlier(target, seen) {
    const kept = recall(`undo ${target}`) ?? this.#unstored.get(target);
    return kept && kept.seen === seen ? kept.sets : [];
  }

  /**
   * What the orders will be once all that waits is saved.
   * @param {Filed} filed
   */
  outlook(filed) {
    const own = this.outbox.items.filter((step) => step.target === filed.target);
    const earlier = [...this.#earlier(filed.target, own[0]?.seen ?? filed.seen)];
    /** @type {Step[]} */
    const steps = [];
    let plans = filed.plans;
    for (const step of own) {
      if (!step.isUndo) steps.push(step);
      else if (!steps.pop()) plans = this.#drawings.get(earlier.pop() ?? "") ?? plans;
    }
    return { plans, steps, canUndo: steps.length + earlier.length > 0 };
  }

  /**
   * @param {Filed} filed
   * @param {Fields} fields
   * @param {Pick<Step, "words" | "change" | "isUndo">} what
   */
  add({ target, action, fields: named, seen }, fields, what) {
    const isFirst = this.outbox.items.every((step) => step.target !== target);
    this.outbox.add({
      target,
      action,
      fields: [...named, ...fields],
      ...what,
      seen: isFirst ? seen : undefined,
    });
  }

  /** @param {Filed} filed */
  undo(filed) {
    const last = this.outbox.items.length - 1;
    const step = this.outbox.items[last];
    // The first may already have reached the site.
    if (last > 0 && step?.target === filed.target && !step.isUndo)
      this.outbox.drop((_, index) => index === last);
    else this.add(filed, [], { words: "Undo", isUndo: true });
  }

  /** @param {boolean} keepsOwn whether these taps are laid over the other change, or dropped */
  settle(keepsOwn) {
    const target = this.outbox.items[0]?.target;
    this.outbox.drop((step) => step.target === target && (!keepsOwn || step.isUndo === true));
    const first = this.outbox.items.find((step) => step.target === target);
    if (first) this.outbox.store(Object.assign(first, { seen: "", key: newKey() }));
    this.hasConflict = false;
    return this.outbox.resume();
  }

  /** @param {Step & { key: string }} step */
  async #deliver(step) {
    const before = this.#filed.get(step.target);
    const earlier = [...this.#earlier(step.target, step.seen)];
    const restored = step.isUndo ? earlier.pop() : undefined;
    if (step.isUndo && restored === undefined) return this.#passOn(step, step.seen);
    const csrf = document.querySelector("[name=csrf]")?.getAttribute("value") ?? "";
    const more = {
      csrf,
      key: step.key,
      seen: step.seen ?? "",
      only: "orders",
      ...(restored !== undefined && { restore: restored }),
    };
    const page = await fetchLive(step.action, [...step.fields, ...Object.entries(more)]).catch(
      (error) => this.#refused(step, error),
    );
    const after = page && filedIn(page);
    if (after?.target === step.target) {
      if (!step.isUndo && before && before.seen === step.seen && before.message !== after.message)
        earlier.push(before.message);
      const undo = { seen: after.seen, sets: earlier.slice(-MOST_UNDONE) };
      if (!keep(`undo ${step.target}`, undo)) this.#unstored.set(step.target, undo);
      this.learn(after);
    }
    this.#passOn(step, after?.seen ?? step.seen);
    if (page) this.#saved(page);
  }

  /**
   * The next step is sent against what this one has left.
   * @param {Step} step
   * @param {string | undefined} seen
   */
  #passOn(step, seen) {
    this.outbox.drop((other) => other === step);
    const next = this.outbox.items.find((other) => other.target === step.target);
    if (next) this.outbox.store(Object.assign(next, { seen }));
  }

  /**
   * @param {Step} step
   * @param {unknown} error
   * @returns {undefined}
   */
  #refused(step, error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.isRepeat) return;
    if (error.status === 429) throw new Unreachable(error.message);
    this.hasConflict = error.isStale;
    // Signing in again may mend it.
    if (error.isStale || error.status === 401) throw new Held(error.message);
    const isLost = (/** @type {Step} */ other) =>
      other === step || (error.status === 409 && other.target === step.target);
    const lost = this.outbox.items.filter(isLost).map((other) => other.words);
    this.outbox.drop(isLost);
    alarm(`Not saved: ${lost.join(", ")}. ${error.message}`);
  }
}
