// Drives a real Chromium against a real server, both on loopback.

import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { seat, serve } from "./server.js";

export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
/** If it is set, every page that is inspected leaves its picture in this folder. */
const gallery = process.env.CHANCERY_GALLERY;

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const found =
    process.env.CHROMIUM ??
    folders.flatMap((it) => names.map((name) => join(it, name))).find(existsSync);
  assert.ok(found, "Chromium is not on the PATH; name it in CHROMIUM");
  return found;
}

/** `prepare` may run commands on the data folder first. */
export async function start(test, options, prepare) {
  const site = await serve(test, options, prepare);
  const { links } = site;
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-quic"],
  });
  const faults = [];
  test.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });

  let visitors = 0;
  /** A page in a browser of its own, which has followed `link`. */
  async function visitor(link, settings = {}) {
    visitors += 1;
    const context = await browser.newContext({
      baseURL: links.url,
      viewport: { width: 1280, height: 900 },
      // As a proxy would, so that each has an allowance of its own.
      extraHTTPHeaders: { "x-forwarded-for": `192.0.2.${visitors}` },
      ...settings,
    });
    const page = await context.newPage();
    page.setDefaultTimeout(15_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (it) => /Content Security Policy/.test(it.text()) && faults.push(it.text()));
    await page.goto(link ?? "/");
    return page;
  }
  return { ...site, visitor };
}

/** Starts the game Trial. `sit` gives the table as one of its `seats` has it. */
export async function table(test, settings, seats) {
  const site = await start(test);
  const links = await seat(site, settings, seats);
  async function sit(powers, device = PHONE, via = (link) => link) {
    const page = await site.visitor(via(links[powers]), {
      ...device,
      baseURL: via(site.links.url),
    });
    await press(page, "Enter");
    await page.goto("/games/Trial");
    return page;
  }
  const order = (text) => site.run(["game", "submit", "Trial", "all"], text);
  const judge = () => site.run(["game", "judge", "Trial", "--force"]);
  return { ...site, sit, order, judge };
}

/** Brings a pane to the front, on a phone. */
export const pane = (page, name) => page.locator(`.dock [data-pane=${name}]`).tap();

/** Presses a button that leads to another page. */
export async function press(page, name) {
  await Promise.all([
    page.waitForEvent("load"),
    page.getByRole("button", { name, exact: true }).click(),
  ]);
}

export async function follow(page, name) {
  await Promise.all([
    page.waitForEvent("load"),
    page.getByRole("link", { name, exact: true }).first().click(),
  ]);
}

export async function says(page, words) {
  await page.getByText(words).first().waitFor();
}

/** Clicks, with the real pointer, a point at which the space is on top. */
export async function clickSpace(page, code, { tap = false } = {}) {
  const point = await page.evaluate((code) => {
    const space = document.getElementById(`space-${code}`);
    space.closest("svg").scrollIntoView({ block: "nearest" });
    const box = space.getBoundingClientRect();
    const isOn = (x, y) =>
      document.elementFromPoint(x, y)?.closest("g[id]")?.id.endsWith(`-${code}`);
    const points = [];
    for (let x = box.left; x < box.right; x += box.width / 24) {
      for (let y = box.top; y < box.bottom; y += box.height / 24)
        if (isOn(x, y)) points.push({ x, y });
    }
    const inner = points.filter(({ x, y }) =>
      [-3, 3].every((it) => isOn(x + it, y) && isOn(x, y + it)),
    );
    return inner[inner.length >> 1];
  }, code);
  assert.ok(point, `${code} is not in sight`);
  await (tap ? page.touchscreen.tap(point.x, point.y) : page.mouse.click(point.x, point.y));
}

/** Checks the page as a phone and a desktop show it. */
export async function inspect(page, name) {
  const usual = page.viewportSize();
  for (const width of [390, 1280]) {
    await page.setViewportSize({ width, height: 900 });
    await page.evaluate(() => document.fonts.ready);
    if (gallery) {
      mkdirSync(gallery, { recursive: true });
      await page.evaluate(() =>
        Promise.all(
          [...document.images].map((it) => Object.assign(it, { loading: "eager" }).decode()),
        ),
      );
      await page.screenshot({ path: join(gallery, `${name}-${width}.png`), fullPage: true });
    }
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    assert.ok(overflow <= 0, `${name} is ${overflow} pixels too wide at ${width}`);
    await page.evaluate(axe.source);
    // The shapes of a map are thousands, and have nothing for it to check.
    const found = await page.evaluate(() =>
      window.axe.run({ exclude: [".map svg > g", ".map svg > defs"] }),
    );
    const faults = found.violations.map(
      (it) => `${it.id} (${it.impact}): ${it.nodes[0].html.slice(0, 120)}`,
    );
    assert.deepEqual(faults, [], `axe-core, on ${name} at ${width}`);
  }
  await page.setViewportSize(usual);
}

export const choose = (page, name) =>
  page.locator(".chooser").getByRole("button", { name, exact: true }).click();
export const box = (page) => page.locator("textarea[data-choices]");

/** The box has this text, once the site has answered. */
export async function holds(page, text) {
  const typed = (wanted) =>
    document.querySelector("textarea[data-choices]").value.trim() === wanted;
  await page.waitForFunction(typed, text).catch(() => {});
  assert.equal((await box(page).inputValue()).trim(), text);
}

/** Opens the fold in which orders are typed, and puts `text` there. */
export async function type(page, text) {
  if (!(await box(page).isVisible())) await page.getByText("Type your orders").click();
  await box(page).fill(text);
}

/** The line under the map says just this. */
export const shows = (page, words) =>
  page.locator("#saving").getByText(words, { exact: true }).waitFor();

export async function tap(page, ...spaces) {
  for (const space of spaces) await clickSpace(page, space, { tap: true });
}
