// The main path in Firefox and in WebKit, at a phone's width, by WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Builder, By } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { line, seat, serve } from "./server.js";

/** Whatever else a browser would fetch goes to a closed port of this machine. */
const NOWHERE = "127.0.0.1:9";
const proxy = {
  proxyType: "manual",
  httpProxy: NOWHERE,
  sslProxy: NOWHERE,
  noProxy: ["127.0.0.1"],
};
/** A window with its usual toolbar cannot be as narrow as a phone. */
const ENGINES = {
  firefox: {
    driver: "geckodriver",
    wishes: { browserName: "firefox", proxy },
    async narrow(browser) {
      await browser.executeScript(() => void open("about:blank", "", "popup,width=390,height=750"));
      await browser.switchTo().window((await browser.getAllWindowHandles()).at(-1));
    },
  },
  webkit: {
    driver: "WebKitWebDriver",
    wishes: { browserName: "MiniBrowser", proxy },
    style: "* { min-width: 0; padding: 0; margin: 0; }",
    narrow: (browser) => browser.manage().window().setRect({ width: 390, height: 800 }),
  },
};

/** Gives nothing, if `work` takes too long. */
const inTime = (work) => Promise.race([work, setTimeout(30_000, undefined, { ref: false })]);

async function launch(t, { driver, wishes, style = "", narrow }) {
  const settings = mkdtempSync(join(tmpdir(), "chancery-"));
  mkdirSync(join(settings, "gtk-3.0"));
  writeFileSync(join(settings, "gtk-3.0/gtk.css"), style);
  const screen = spawn("Xvfb", ["-displayfd", "1", "-noreset", "-screen", "0", "1280x1024x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(screen.stdout, "data");
  const env = { ...process.env, DISPLAY: `:${Number(display)}`, XDG_CONFIG_HOME: settings };
  let [server, browser] = [];
  t.after(async () => {
    await inTime(browser?.quit());
    for (const child of [server, screen]) child.kill();
    rmSync(settings, { recursive: true });
  });
  // Now and then WebKit's driver loses its browser as that starts, and never answers.
  for (let tries = 0; !browser; tries++) {
    assert.ok(tries < 4, `${driver} starts no browser`);
    server?.kill();
    const port = await findFreePort("127.0.0.1");
    server = spawn(driver, [`--port=${port}`], { env, stdio: "ignore" });
    await once(server, "spawn");
    await waitForServer(`http://127.0.0.1:${port}`, 30_000);
    browser = await inTime(
      new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(wishes).build(),
    );
  }
  await narrow(browser);
  await browser.wait(
    () => browser.executeScript(() => innerWidth === 390),
    30_000,
    "the window is not 390 pixels wide",
  );
  return browser;
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`a season in ${name}`, { timeout: 300_000 }, async (t) => {
    const site = await serve(t);
    const [links, way, browser] = [
      await seat(site, ["--settings", "weekly"]),
      await line(t, site.links.url),
      await launch(t, engine),
    ];
    const textOf = (part) =>
      browser.executeScript(
        (part) => [...document.querySelectorAll(part)].map((it) => it.textContent).join(),
        part,
      );
    const has = (part, words) =>
      browser.wait(
        async () => (await textOf(part)).includes(words),
        30_000,
        `${part} lacks “${words}”`,
      );
    // A click goes to a point, so the page must have stopped moving.
    const settle = () =>
      browser.executeAsyncScript((done) =>
        document.fonts.ready.then(() => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
    const click = (part) => settle().then(() => browser.findElement(By.css(part)).click());
    async function tap(...spaces) {
      for (const space of spaces) {
        await settle();
        const { x, y, width } = await browser.executeScript(
          (space) =>
            document
              .querySelector(`#targets [data-space=${space}]`)
              .getBoundingClientRect()
              .toJSON(),
          space,
        );
        await browser
          .actions()
          .move({ x: Math.round(x + width / 2), y: Math.round(y + width / 2) })
          .click()
          .perform();
      }
    }
    async function look(page) {
      const gallery = process.env.CHANCERY_GALLERY;
      assert.ok(
        await browser.executeScript(() => document.documentElement.scrollWidth <= innerWidth),
      );
      if (!gallery) return;
      mkdirSync(gallery, { recursive: true });
      writeFileSync(join(gallery, `${name}-${page}.png`), await browser.takeScreenshot(), "base64");
    }

    await browser.get(way.to(links.France));
    await click("main button");
    await has("body", "My games");
    await browser.get(`${way.url}/games/Trial`);
    await has("#saving", "Tap a unit");
    const hasShapes = () => document.getElementById("space-BUR").getBoundingClientRect().width > 44;
    await browser.wait(() => browser.executeScript(hasShapes), 30_000, "the map has no shapes");

    way.delay = 3000;
    await tap("PAR", "BUR");
    assert.equal(await textOf("#saving"), "Saving…");
    await has("#on-file", "A Par - Bur");
    way.delay = 0;
    way.cut();
    await tap("BRE", "PIC");
    await has("#saving", "Offline: will be saved");
    await look("offline");
    way.mend();
    await has("#on-file", "F Bre - Pic");
    await click("#undo");
    await has("#on-file", "No order for F Bre");

    site.run(["game", "letter", "Trial", "Germany", "--to", "France"], "Burgundy stays empty?");
    await has("title", "(1) ");
    await click(".dock [data-pane=talk]");
    await click("#conversations .unread");
    await has(".letters", "Burgundy stays empty?");
    await browser.findElement(By.css(".composer [name=text]")).sendKeys("Of course.");
    await click(".composer > button:last-child");
    await has(".letters", "Of course.");
    await look("talk");

    await click(".dock [data-pane=map]");
    site.run(["game", "judge", "Trial", "--force"]);
    await has(".why-card", "The results are in");
    await has(".due b", "Fall 1901");
    await look("results");
    assert.match(`${site.run(["game", "report", "Trial"])}`, /A Par - Bur/);
  });
}
