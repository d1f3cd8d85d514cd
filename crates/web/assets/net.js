// Asks the site for things, and tells a refusal from a connection that has failed.

/** How long an answer may take, in milliseconds. */
const PATIENCE = 20_000;
const RETRY = 3000;

/** The site has said no, and nothing was changed. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{ error: string, newer?: string, repeated?: boolean }} body
   */
  constructor(status, { error, newer, repeated = false }) {
    super(error);
    this.status = status;
    /** What was sent would have undone a later change. */
    this.isStale = typeof newer === "string";
    /** It was done when it was first sent, and that answer was lost. */
    this.isRepeat = repeated;
  }
}

/** It may or may not have been done, and may be asked again. */
export class Unreachable extends Error {
  constructor(message = "The site cannot be reached.") {
    super(message);
  }
}

/** @typedef {[string, string][]} Fields */

/**
 * @param {string | URL} address
 * @param {Fields} [fields] with them, it is a POST
 * @returns {Promise<string>}
 */
export async function ask(address, fields) {
  let response, text, refusal;
  try {
    response = await fetch(address, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: { accept: "application/json" },
      signal: AbortSignal.timeout(PATIENCE),
    });
    text = await response.text();
    if (response.ok) return text;
    refusal = JSON.parse(text);
  } catch {
    throw new Unreachable();
  }
  // After a redirection the action is done, and only the page that follows it has failed.
  const mayWorkLater = response.status >= 500 || response.status === 408 || response.redirected;
  throw mayWorkLater ? new Unreachable(refusal.error) : new Refusal(response.status, refusal);
}

/**
 * @param {string | URL} address
 * @param {Fields} [fields]
 */
export async function askPage(address, fields) {
  const page = new DOMParser().parseFromString(await ask(address, fields), "text/html");
  // A hotel's network answers everything with a page of its own.
  if (!page.querySelector("[data-feed], #past")) throw new Unreachable();
  return page;
}

/**
 * All that a form would send but its key, which is good for one sending.
 * @param {HTMLFormElement} form
 * @returns {Fields}
 */
export function fieldsOf(form) {
  const all = [...new FormData(form)].filter(([name]) => name !== "key");
  return all.map(([name, value]) => [name, `${value}`]);
}

/** With it, a form that is sent twice is carried out once. */
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(6)).join("-");
}

/**
 * Makes a function that has `work` run soon, never twice at once, and again if the site was not reached.
 * @param {() => Promise<unknown>} work
 * @returns {() => Promise<void>}
 */
export function patiently(work) {
  let [isWanted, isRunning] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work().catch(async (error) => {
          if (error instanceof Refusal) return;
          if (!(error instanceof Unreachable)) throw error;
          isWanted = true;
          await new Promise((resolve) => setTimeout(resolve, RETRY));
        });
      }
    } finally {
      isRunning = false;
    }
  };
}
