// The game on a projector: it keeps up by itself, rings the deadline, and plays the results out.

import { secondsTo } from "./countdown.js";
import { button, find, make } from "./dom.js";
import { follow } from "./feed.js";
import { fetchLive, turn } from "./live.js";
import { Board } from "./map.js";
import { Refusal, Unreachable, askPage, patiently } from "./net.js";

/** How long each move is shown, and then the whole season, in milliseconds. */
const [MOVE, SEASON] = [1300, 3000];
/** How often the bell is struck, by the seconds that are left. */
const STROKES = new Map([
  [60, 1],
  [0, 3],
]);

const head = () => find(document, "#game-head", HTMLElement);

export class Screen {
  #board = new Board(find(document, ".map", HTMLElement));
  #present = this.#board.svg;
  #caption = find(document, "#caption", HTMLElement);
  #turn = turn();
  #reports = head().dataset.reports;
  /** It counts the showings of results, so that a later one ends an earlier. */
  #showing = 0;
  /** @type {AudioContext | undefined} a browser makes no sound before a click */
  #sound;
  #left = Infinity;

  constructor() {
    const begin = button("Full screen, with the bell", () => {
      this.#sound ??= new AudioContext();
      this.#ring(1);
      document.documentElement.requestFullscreen?.().catch(() => {});
      navigator.wakeLock?.request().catch(() => {});
    });
    const replay = button("Last moves", () => {
      const { lastMoves } = head().dataset;
      if (lastMoves) this.#play(`report=${lastMoves}&season=first`);
    });
    find(document, "#controls", HTMLElement).append(begin, replay);
    this.#caption.addEventListener("click", () => this.#stop());
    follow(head(), this.#refresh);
    setInterval(() => this.#watchClock(), 250);
  }

  #refresh = patiently(async () => {
    const page = await fetchLive(location.href);
    if (turn() === this.#turn) return;
    const [before, { reports }] = [this.#reports, head().dataset];
    [this.#turn, this.#reports] = [turn(), reports];
    this.#present = document.importNode(find(page, ".map > svg", SVGSVGElement), true);
    this.#stop();
    if (reports !== before) this.#play(`report=${reports}&season=first`);
  });

  #stop() {
    this.#showing += 1;
    this.#caption.replaceChildren();
    this.#board.show(this.#present);
  }

  /** @param {string} first the query of a report's first season */
  async #play(first) {
    const showing = ++this.#showing;
    const goesOn = async (/** @type {number} */ wait) => {
      await new Promise((resolve) => setTimeout(resolve, wait));
      return showing === this.#showing;
    };
    const report = first.slice(0, first.indexOf("&") + 1);
    try {
      for (let query = first; query.startsWith(report);) {
        const page = await askPage(`${head().dataset.game}/past?${query}&as=spectator`);
        if (!(await goesOn(0))) return;
        const season = document.importNode(find(page, "#past", HTMLElement), true);
        this.#board.show(find(season, ".map > svg", SVGSVGElement));
        this.#board.svg.classList.add("untold");
        for (const verdict of season.querySelectorAll(".verdict")) {
          if (this.#move(verdict, season.dataset.title ?? "") && !(await goesOn(MOVE))) return;
        }
        this.#board.svg.classList.remove("untold");
        this.#board.offer([], []);
        if (!(await goesOn(SEASON))) return;
        query = season.dataset.next ?? "";
      }
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
    }
    if (showing === this.#showing) this.#stop();
  }

  /**
   * @param {Element} verdict
   * @param {string} title of its season
   * @returns {boolean} whether it is worth a look, which a unit that merely stayed is not
   */
  #move(verdict, title) {
    const space = verdict.getAttribute("data-space") ?? "";
    const [flag, words] = [
      verdict.parentElement?.querySelector("h3 .flag"),
      verdict.querySelector("summary > span"),
    ];
    for (const arrow of this.#board.svg.querySelectorAll("[data-of]"))
      if (arrow.getAttribute("data-of") === space) arrow.classList.add("told");
    const hasMoved = this.#board.play(space);
    if (!flag || !words || (!hasMoved && verdict.hasAttribute("data-holds"))) return false;
    this.#board.offer([], [space]);
    this.#caption.replaceChildren(
      make("small", "", title),
      flag.cloneNode(true),
      words.cloneNode(true),
    );
    return true;
  }

  #watchClock() {
    const time = document.querySelector("time.countdown");
    const left = time ? secondsTo(time) : Infinity;
    for (const [mark, strokes] of STROKES)
      if (this.#left > mark && left <= mark && this.#left < Infinity) this.#ring(strokes);
    this.#left = left;
  }

  /** @param {number} strokes */
  #ring(strokes) {
    const sound = this.#sound;
    for (let stroke = 0; sound && stroke < strokes; stroke += 1) {
      const at = sound.currentTime + 0.7 * stroke;
      const fading = new GainNode(sound, { gain: 0 });
      fading.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 2);
      fading.connect(sound.destination);
      // A bell's overtones are not whole multiples.
      for (const frequency of [660, 1320, 1584]) {
        const tone = new OscillatorNode(sound, { frequency });
        tone.connect(fading);
        tone.start(at);
        tone.stop(at + 2);
      }
    }
  }
}
