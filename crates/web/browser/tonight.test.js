// Friends with no gamesmaster, and friends round one table.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  choose,
  clickSpace,
  follow,
  holds,
  inspect,
  press,
  says,
  shows,
  start,
  table,
  tap,
  type,
} from "./harness.js";

async function member(site, name, device) {
  const page = await site.visitor("/", device);
  await follow(page, "Open a game");
  await page.getByLabel("Your name").fill(name);
  await press(page, "Make my account");
  await follow(page, "Go on");
  return page;
}

const season = (page, title) =>
  page.locator("#game-head").getByText(title).waitFor({ timeout: 200_000 });

/** Orders by the buttons under the map, and waits until that is saved. */
async function order(page, ...labels) {
  if (await page.locator("[data-mode=past]").count())
    await page.getByRole("button", { name: "Now", exact: true }).click();
  for (const label of labels) await choose(page, label);
  await shows(page, "Saved");
}

async function ready(page) {
  await page.locator("#readiness").getByRole("button", { name: "Ready" }).click();
}

test(
  "seven strangers go from one link to a judged live year, by the real clock",
  { timeout: 400_000 },
  async (t) => {
    const site = await start(t);
    const founder = await member(site, "Host", PHONE);
    await founder.getByRole("radio", { name: "Live" }).check();
    await says(founder, "the first moves would be due");
    await inspect(founder, "play");
    await founder.getByText("More choices").tap();
    await founder.getByLabel("Another time for moves").fill("2 minutes");
    await press(founder, "Open it with these");
    await inspect(founder, "forming");
    const link = await founder.locator(".share textarea").inputValue();
    const screen = await site.visitor(`${founder.url()}/screen`, {
      viewport: { width: 1366, height: 768 },
    });

    const guests = [];
    for (const name of ["Avocet", "Bittern", "Crake", "Dunlin", "Eider", "Fulmar"]) {
      const page = await site.visitor(link, PHONE);
      if (guests.length === 0) await inspect(page, "invitation");
      await page.getByLabel("Your name").fill(name);
      await press(page, "Sign up to play");
      const personal = await page.locator(".share textarea").inputValue();
      await page.reload();
      assert.equal(await page.locator(".share textarea").inputValue(), personal);
      if (guests.length === 0) await inspect(page, "welcome");
      await follow(page, "Go on");
      guests.push(page);
    }

    // Each takes a centre in Spring and stays there, so that all have a build.
    const MOVES = {
      Austria: ["A Budapest", "Serbia"],
      England: ["F London", "North Sea", "Norway"],
      France: ["A Marseilles", "Spain"],
      Germany: ["F Kiel", "Denmark"],
      Italy: ["F Naples", "Ionian Sea", "Tunis"],
      Russia: ["F Sevastopol", "Rumania"],
      Turkey: ["A Constantinople", "Bulgaria"],
    };
    const players = [];
    for (const page of [founder, ...guests]) {
      await season(page, "Spring 1901");
      page.on("dialog", (dialog) => dialog.accept());
      players.push([page, MOVES[await page.locator("#orders h2").first().textContent()]]);
    }
    assert.equal(new Set(players.map(([, moves]) => moves)).size, 7);

    // Nobody is ready, so only the clock can judge Spring.
    await Promise.all(players.map(([page, [unit, goal]]) => order(page, unit, "Move", goal)));
    await screen.locator("#standings").getByText("received").nth(6).waitFor();
    await season(screen, "Fall 1901");
    await screen.locator("#caption").getByText("A Bud - Ser").waitFor();

    await Promise.all(
      players.map(async ([page, [unit, goal, further]]) => {
        await season(page, "Fall 1901");
        await page.locator("[data-mode=past]").waitFor();
        await order(page, `${unit[0]} ${goal}`, ...(further ? ["Move", further] : ["Hold"]));
        await ready(page);
      }),
    );
    await Promise.all(
      players.map(async ([page, [unit]]) => {
        await season(page, "Winter 1901");
        await page.locator("[data-mode=past]").waitFor();
        await page.getByRole("button", { name: "Now", exact: true }).click();
        const home = unit.slice(2, 5);
        await page.locator(".chooser .options button").first().click();
        while (await page.locator(".chooser.busy").count())
          await page.locator(".chooser .options button:not(.way-out)").first().click();
        await shows(page, "Saved");
        assert.match(
          await page.locator("#on-file").textContent(),
          new RegExp(`Build . ${home}`, "i"),
        );
        await ready(page);
      }),
    );
    await season(screen, "Spring 1902");
    const game = await (
      await founder.request.get(`/api/v1${new URL(screen.url()).pathname.slice(0, -7)}`)
    ).json();
    assert.deepEqual(
      game.powers.map((power) => power.units),
      [4, 4, 4, 4, 4, 5, 4],
    );
  },
);

test("one person taps every power's orders on one map, and the big screen plays them out", async (t) => {
  const site = await start(t);
  const host = await member(site, "Host");
  host.on("dialog", (dialog) => dialog.accept());
  await host.getByText("More choices").click();
  await host.getByLabel("We are round one table").check();
  await press(host, "Open it with these");
  const game = host.url().replace("/desk", "");
  await press(host, "Make a QR code for each seat");
  await host.locator("summary").getByText("France").click();
  await inspect(host, "seat-codes");
  const phone = await site.visitor(
    await host.locator("details[open] textarea").inputValue(),
    PHONE,
  );
  await press(phone, "Enter");
  await tap(phone, "PAR", "BUR");
  await shows(phone, "Saved");

  const screen = await host.context().newPage();
  await screen.setViewportSize({ width: 1366, height: 768 });
  await screen.goto(`${game}/screen`);
  await screen.evaluate(() => {
    const start = OscillatorNode.prototype.start;
    window.tones = 0;
    OscillatorNode.prototype.start = function (at) {
      window.tones += 1;
      start.call(this, at);
    };
  });
  const fits = () => {
    const [page, map] = [
      document.documentElement,
      document.querySelector("#spaces").getBoundingClientRect(),
    ];
    const side = document.querySelector(".aside-screen");
    return (
      page.scrollHeight <= innerHeight &&
      side.scrollHeight <= innerHeight &&
      map.height > 700 &&
      map.right < innerWidth
    );
  };
  assert.ok(await screen.evaluate(fits));
  await inspect(screen, "screen");
  await screen.getByRole("button", { name: "with the bell" }).click();
  await screen.evaluate(() =>
    document
      .querySelector("time")
      .setAttribute("datetime", new Date(Date.now() + 1500).toISOString()),
  );
  await screen.waitForFunction(() => window.tones === 3 * (1 + 1 + 3));

  await host.bringToFront();
  await host.goto(`${game}/desk`);
  await follow(host, "Tap everybody’s orders");
  await host.locator("#targets [data-space=CON]").waitFor();
  for (const space of ["VIE", "GAL", "MUN", "BUR", "CON", "BUL"]) await clickSpace(host, space);
  await shows(host, "Saved");
  await host.locator("#plans [data-for=PAR]").first().waitFor({ state: "attached" });
  await inspect(host, "all-powers");
  await press(host, "Judge");
  await screen.bringToFront();
  await screen.locator("#caption").getByText("A Vie - Gal").waitFor();
  assert.ok(await screen.locator("[data-of=CON] > *").first().isHidden());
  for (const words of ["A Vie - Gal", "A Par - Bur bounces", "A Mun - Bur bounces", "A Con - Bul"])
    await screen.locator("#caption").getByText(words).waitFor();
});

test("a player with several powers orders them all on one map, even offline", async (t) => {
  const { sit, run } = await table(
    t,
    ["--variant", "three-player"],
    ["England+Germany+Austria", "Russia+Italy", "France+Turkey"],
  );
  const page = await sit("Russia+Italy", {});
  await page.locator("#targets [data-space=WAR]").waitFor();
  await page.locator("#targets [data-space=VEN]").waitFor();
  await page.context().setOffline(true);
  for (const space of ["VEN", "TYR", "WAR", "GAL", "NAP", "ION"]) await clickSpace(page, space);
  await shows(page, "Offline: will be saved");
  await page.context().setOffline(false);
  await shows(page, "Saved");
  await holds(page, "A Ven - Tyo\nF Nap - Ion");
  const drawn = await page
    .locator("#plans [data-for]")
    .evaluateAll((all) => all.map((plan) => plan.dataset.for));
  assert.deepEqual([...new Set(drawn)].sort(), ["NAP", "VEN", "WAR"]);
  assert.match(run(["game", "orders", "Trial", "Russia"]).toString(), /A War - Gal/);

  await type(page, "A Rom H");
  await page
    .getByRole("link", { name: /Russia/ })
    .first()
    .click();
  await holds(page, "A War - Gal");
  await shows(page, "Typed text not sent");
});

test("a sandbox's taps survive a reload, and its seasons can be walked", async (t) => {
  const page = await (await start(t)).visitor("/sandbox");
  for (const space of ["PAR", "BUR"]) await clickSpace(page, space);
  await holds(page, "France: A Par - Bur");
  await page.reload();
  await holds(page, "France: A Par - Bur");
  for (const name of ["Judge", "On to the next season", "The season before"])
    await press(page, name);
  for (const space of ["PAR", "PIC"]) await clickSpace(page, space);
  for (const name of ["Judge", "On to the next season"]) await press(page, name);
  await inspect(page, "sandbox-branches");
  await press(page, "Branch 1");
  await page.locator("#unit-BUR").waitFor();
});
