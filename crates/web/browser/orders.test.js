// Orders by taps on a phone, on a line that is slow, is cut, or loses answers.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  choose,
  follow,
  holds,
  inspect,
  pane,
  press,
  says,
  shows,
  table,
  tap,
  type,
} from "./harness.js";
import { line } from "./server.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const viewBox = (page) => page.locator("#map .map > svg").getAttribute("viewBox");

test("orders on a phone", async (t) => {
  const site = await table(t, ["--settings", "weekly"]);
  const way = await line(t, site.links.url);
  const page = await site.sit("France", PHONE, way.to);
  page.on("dialog", (dialog) => dialog.accept());
  const onFile = () => `${site.run(["game", "orders", "Trial", "France"])}`;

  await t.test("all of it is on one screen, and targets are a finger wide", async () => {
    await shows(page, "Tap a unit");
    assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    assert.ok((await page.locator("#map .map").boundingBox()).height > 500);
    await tap(page, "PAR");
    const targets = await page.locator("#targets.lit circle").all();
    assert.ok(targets.length >= 4);
    for (const target of [
      ...targets,
      ...(await page.locator(".dock a, .status button, .chooser button").all()),
    ]) {
      const { width, height } = await target.boundingBox();
      assert.ok(
        Math.min(width, height) >= 43.9,
        `${await target.evaluate((element) => element.outerHTML)} is ${width} by ${height}`,
      );
    }
    await inspect(page, "table-choosing");
    await page.reload();
  });

  await t.test("a tap is drawn before the site has answered", async () => {
    way.delay = 1500;
    await tap(page, "PAR", "BUR");
    assert.equal(await page.locator("#plans .sketch[data-for=PAR]").count(), 1);
    assert.equal(await page.locator("#saving").textContent(), "Saving…");
    await tap(page, "MAR");
    await choose(page, "Support");
    await tap(page, "PAR", "BUR");
    await shows(page, "Saved");
    way.delay = 0;
    assert.match(onFile(), /A Par - Bur[^]*A Mar S A Par - Bur/);
    assert.equal(await page.locator(".sketch").count(), 0);
  });

  await t.test("undo is one tap, even after a reload", async () => {
    await tap(page, "PAR", "PIC");
    await holds(page, "A Par - Pic\nA Mar S A Par - Bur");
    await page.reload();
    await button(page, "Undo").tap();
    await holds(page, "A Par - Bur\nA Mar S A Par - Bur");
    await button(page, "Undo").tap();
    await holds(page, "A Par - Bur");
  });

  await t.test("taps that are made offline outlast the page, and are saved in order", async () => {
    way.cut();
    await tap(page, "BRE", "GAS", "BRE", "PIC");
    await shows(page, "Offline: will be saved");
    await inspect(page, "table-offline");
    await page.goto("about:blank");
    assert.doesNotMatch(onFile(), /F Bre - /);
    way.mend();
    await page.goto("/games/Trial");
    await holds(page, "A Par - Bur\nF Bre - Pic");
    await shows(page, "Saved");
  });

  await t.test("a tap whose answer is lost is saved once", async () => {
    way.losesAnswers = true;
    await tap(page, "MAR", "MAR");
    await shows(page, "Offline: will be saved");
    way.mend();
    await shows(page, "Saved");
    const history = `${site.run(["game", "orders", "Trial", "France", "--history"])}`;
    assert.equal(history.match(/A Mar H/g).length, 1);
  });

  await t.test(
    "a change from another device shows at once, and is not written over unasked",
    async () => {
      site.order("France: A Mar - Spa");
      await holds(page, "A Par - Bur\nF Bre - Pic\nA Mar - Spa");
      way.cut();
      await tap(page, "PAR", "GAS");
      await shows(page, "Offline: will be saved");
      site.order("France: F Bre - MAO");
      way.mend();
      await shows(page, "Not saved: changed elsewhere");
      await inspect(page, "table-conflict");
      assert.match(onFile(), /A Par - Bur/);
      await button(page, "Add them").tap();
      await shows(page, "Saved");
      assert.match(onFile(), /A Par - Gas[^]*F Bre - MAO/);
    },
  );

  await t.test("typed text waits to be sent, through a change of pane and a reload", async () => {
    await pane(page, "orders");
    await type(page, "paris to burgundy\nF Bre - MAO\nA Mar - Spa");
    await shows(page, "Typed text not sent");
    await pane(page, "talk");
    await page.reload();
    await pane(page, "orders");
    await says(page, "As read, but not yet sent");
    assert.match(onFile(), /A Par - Gas/);
    await press(page, "Send orders");
    await shows(page, "Saved");
    assert.match(onFile(), /A Par - Bur/);
  });

  await t.test("a tap does not take away text that is yet to be mended", async () => {
    const text = "A Par - Bur\nF Bre - Atlantis";
    await type(page, text);
    await press(page, "Send orders");
    await pane(page, "map");
    await tap(page, "MAR", "GAS");
    await shows(page, "Typed text not sent");
    await page.reload();
    await holds(page, text);
    await pane(page, "orders");
    await button(page, "Discard the text").tap();
    await holds(page, "F Bre - MAO\nA Par - Bur\nA Mar - Gas");
  });

  await t.test("a tap takes readiness back", async () => {
    await pane(page, "map");
    await button(page, "Ready").dblclick({ delay: 100 });
    await page.locator(".is-ready").waitFor();
    await tap(page, "MAR", "PIE");
    await page.locator(".is-ready").waitFor({ state: "detached" });
  });

  await t.test("a tap that comes after the season is said to be lost", async () => {
    await shows(page, "Saved");
    way.cut();
    await tap(page, "MAR", "SPA");
    await shows(page, "Offline: will be saved");
    site.order("Germany: A Mun - Bur");
    site.judge();
    way.mend();
    await says(page, /Not saved: A Mar - Spa.*Spring 1901/);
    await page.locator(".due b", { hasText: "Fall 1901" }).waitFor();
    await page.locator(".toast button").tap();
  });

  await t.test(
    "results come by themselves; history keeps the zoom, moves, and says why",
    async () => {
      await says(page, "The results are in");
      await tap(page, "PAR");
      await page.locator(".why-card", { hasText: /Munich/ }).waitFor();
      await inspect(page, "table-why");
      await button(page, "Now").tap();
      site.judge();
      await page.locator(".mode-bar a", { hasText: "Fall 1901" }).waitFor();
      const zoom = await viewBox(page);
      await button(page, "The season before").tap();
      await page.locator(".mode-bar a", { hasText: "Spring 1901" }).waitFor();
      assert.equal(await viewBox(page), zoom);
      assert.ok(
        await page.evaluate(() => document.getElementById("unit-MAR").getAnimations().length),
      );
      await button(page, "Now").tap();
      await page.getByRole("link", { name: "Last moves" }).tap();
      await page.locator(".mode-bar a", { hasText: "Fall 1901" }).waitFor();
      await page.goBack();
      await page.getByRole("link", { name: "Last moves" }).waitFor();
    },
  );

  await t.test("what has been tried in the sandbox becomes the player's orders", async () => {
    await follow(page, "Try orders");
    await page.locator("textarea[data-choices]").fill("France: A Par - Pic\nGermany: A Mun - Bur");
    await inspect(page, "table-sandbox");
    await press(page, "Judge");
    await page.goBack();
    await holds(page, "France: A Par - Pic\nGermany: A Mun - Bur");
    await press(page, "Make these France’s orders");
    await holds(page, "A Par - Pic");
  });

  await t.test("a spectator can step through the seasons too", async () => {
    const spectator = await site.visitor("/games/Trial", PHONE);
    await spectator.getByRole("link", { name: "Last moves" }).tap();
    await spectator.locator(".mode-bar a", { hasText: "Fall 1901" }).waitFor();
  });

  await t.test("a second visit takes under 60 kB", async () => {
    await page.goto("about:blank");
    way.received = 0;
    await page.goto("/games/Trial");
    await shows(page, "Saved");
    await page.evaluate(() => document.fonts.ready);
    t.diagnostic(`${way.received} bytes`);
    assert.ok(way.received > 0 && way.received < 60_000);
  });
});
