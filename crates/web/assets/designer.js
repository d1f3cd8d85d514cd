// The designer's page: taps and drags become its forms, and the page follows without losing its zoom.

import { alarm, button, find, on } from "./dom.js";
import { Board } from "./map.js";
import { Refusal, Unreachable, ask, fieldsOf } from "./net.js";
import { Pins } from "./pins.js";

/** @typedef {import("./net.js").Fields} Fields */

export class Designer {
  #root;
  #board;
  #pins;
  /** @type {import("./pins.js").Overlay} */
  #overlay;
  /** Each step waits for the one before, since it names the state that it follows. */
  #steps = Promise.resolve();
  #waiting = 0;
  /** @type {Set<HTMLFormElement>} those that have been typed in, and not sent */
  #edited = new Set();

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} frame
   */
  constructor(root, frame) {
    this.#root = root;
    this.#board = new Board(frame);
    this.#pins = new Pins(this.#board);
    this.#overlay = this.#showOverlay();
    this.#pins.onDrop = (space, { x, y }) => this.#change({ do: "move", space, x, y });
    this.#board.onSpace = (space) => this.#tap(space);
    frame.addEventListener("click", (event) => this.#click(event));
    on(root, "input", "[name=tool]", HTMLElement, () => this.#prompt());
    on(root, "input", "[data-form]", HTMLFormElement, (form) => this.#edited.add(form));
    on(root, "input", "[data-choice] select", HTMLSelectElement, (list) =>
      this.#choose(list.value),
    );
    on(root, "submit", "form[method=post]", HTMLFormElement, (form, event) =>
      this.#submit(form, event),
    );
    on(root, "click", "a[href]", HTMLAnchorElement, async (link, event) => {
      if (this.#unapplied.length === 0) return;
      event.preventDefault();
      await this.#queue();
      if (this.#unapplied.length === 0) location.assign(link.href);
    });
    addEventListener(
      "beforeunload",
      (event) => this.#unapplied.length > 0 && event.preventDefault(),
    );
    this.#prompt();
  }

  get #side() {
    return find(this.#root, "#design-side", HTMLElement);
  }

  get #tool() {
    return this.#root.querySelector("[name=tool]:checked")?.getAttribute("value") ?? "";
  }

  /** @returns {import("./pins.js").Overlay} */
  #showOverlay() {
    const overlay = JSON.parse(this.#side.dataset.overlay ?? "");
    this.#pins.show(overlay);
    return overlay;
  }

  #prompt() {
    const { pins, chosen, has_geography } = this.#overlay;
    const name = pins.find((pin) => pin.code === chosen)?.name;
    /** @type {Record<string, string>} */
    const prompts = {
      choose:
        name && has_geography ? `Drag the large pin to move ${name}.` : "Tap a space to change it.",
      add: has_geography
        ? "Tap where a new space is to be, and name it."
        : "Name a new space, and then give it borders.",
      border: name
        ? `Tap a space to join it to ${name}, or to part them.`
        : "Tap a space, and then its neighbours.",
    };
    this.#root.dataset.tool = this.#tool;
    this.#root.classList.toggle("busy", this.#waiting > 0);
    // Its forms show a state that is about to change.
    this.#side.inert = this.#waiting > 0;
    find(this.#root, ".prompt", HTMLElement).textContent =
      this.#waiting > 0 ? "Drawing the map…" : (prompts[this.#tool] ?? "");
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!(event.target instanceof SVGElement)) return;
    const pin = event.target.dataset.pin;
    if (this.#tool !== "add") return pin && this.#waiting === 0 ? this.#tap(pin) : undefined;
    if (pin || this.#board.viewport.wasDragged || !this.#overlay.has_geography) return;
    const [at, form] = [
      this.#board.viewport.unitsAt(event),
      find(this.#side, "[data-for=add]", HTMLFormElement),
    ];
    find(form, "[name=x]", HTMLInputElement).value = `${at.x}`;
    find(form, "[name=y]", HTMLInputElement).value = `${at.y}`;
    this.#pins.propose(at);
    find(form, "[name=name]", HTMLInputElement).focus();
  }

  /** @param {string} space */
  #tap(space) {
    const chosen = this.#overlay.chosen;
    if (this.#tool === "border" && chosen && chosen !== space)
      this.#change({ do: "border", space: chosen, other: space });
    else if (this.#tool === "border" && chosen) this.#choose("");
    else if (["choose", "border"].includes(this.#tool) && chosen !== space) this.#choose(space);
  }

  /** @param {string} space */
  #choose(space) {
    this.#queue(() => ask(`${this.#root.dataset.path}?space=${encodeURIComponent(space)}`));
  }

  /** @param {Record<string, string | number>} values */
  #change(values) {
    this.#queue(() =>
      this.#send(Object.entries(values).map(([name, value]) => [name, `${value}`])),
    );
  }

  /**
   * @param {HTMLFormElement} form
   * @param {SubmitEvent} event
   */
  async #submit(form, event) {
    const sender = event.submitter instanceof HTMLButtonElement ? event.submitter : undefined;
    if (form.matches("[data-undo]") || sender?.matches("[formaction]")) this.#edited.clear();
    if (form.matches("[data-leaves]") && this.#unapplied.length === 0) return;
    event.preventDefault();
    if (form.matches("[data-leaves]")) {
      await this.#queue();
      if (this.#unapplied.length === 0)
        find(this.#side, "[data-leaves]", HTMLFormElement).requestSubmit();
    } else if (form.dataset.applies && !sender?.value.startsWith("remove")) {
      this.#edited.add(form);
      this.#queue();
    } else {
      this.#edited.delete(form);
      /** @type {Fields} */
      const pressed = sender?.name ? [[sender.name, sender.value]] : [];
      this.#queue(() => this.#send([...pressed, ...fieldsOf(form)]));
    }
  }

  /** The file comes first, since it replaces all that the others change. */
  get #unapplied() {
    const forms = [...this.#edited].filter((form) => form.dataset.applies);
    return forms.sort(
      (one, other) => Number(other.dataset.form === "file") - Number(one.dataset.form === "file"),
    );
  }

  /** @param {Fields} fields */
  #send(fields) {
    const state = fieldsOf(find(this.#side, "[data-undo]", HTMLFormElement)).filter(
      ([name]) => name !== "do",
    );
    /** @type {Fields} */
    const keeps = this.#root.querySelector("[name=keeps-borders]:checked")
      ? [["keeps-borders", "yes"]]
      : [];
    return ask(this.#root.dataset.path ?? "", [
      ...fields.filter(([name]) => name !== "changes"),
      ...keeps,
      ...state,
    ]);
  }

  /**
   * Applies whatever has been edited, so that nothing typed is lost, and then takes `step`.
   * @param {() => Promise<string>} [step] it fetches the page as it then is
   */
  #queue(step) {
    this.#waiting += 1;
    this.#prompt();
    this.#steps = this.#steps.then(async () => {
      try {
        for (const form of this.#unapplied) {
          const page = await this.#send([["do", form.dataset.applies ?? ""], ...fieldsOf(form)]);
          this.#edited.delete(form);
          this.#show(page);
        }
        if (step) this.#show(await step());
        document.querySelector(".toast")?.remove();
      } catch (error) {
        if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
        const isStale = error instanceof Refusal && error.status === 409;
        alarm(
          error.message,
          ...(isStale ? [" ", button("Open it again", () => location.reload())] : []),
        );
      } finally {
        this.#waiting -= 1;
        this.#prompt();
      }
    });
    return this.#steps;
  }

  /** @param {string} text */
  #show(text) {
    const page = new DOMParser().parseFromString(text, "text/html");
    const [svg, side] = [page.querySelector(".map > svg"), page.getElementById("design-side")];
    if (!side) throw new Unreachable();
    if (!(svg instanceof SVGSVGElement)) return location.reload();
    for (const fold of this.#side.querySelectorAll("[data-fold][open]"))
      side.querySelector(`[data-fold=${fold.getAttribute("data-fold")}]`)?.setAttribute("open", "");
    for (const form of this.#edited)
      side.querySelector(`[data-form="${form.dataset.form}"]`)?.replaceWith(form);
    side.inert = true;
    this.#side.replaceWith(side);
    document.getElementById("design-head")?.replaceWith(page.getElementById("design-head") ?? "");
    this.#board.show(document.adoptNode(svg));
    this.#overlay = this.#showOverlay();
    history.replaceState(
      null,
      "",
      this.#overlay.chosen ? `?space=${this.#overlay.chosen}` : location.pathname,
    );
  }
}
