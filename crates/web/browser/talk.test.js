// Letters and news between open pages: a phone's, a desktop's, and one with no script.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, follow, holds, inspect, pane, press, says, table, tap } from "./harness.js";
import { line } from "./server.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const letter = (page) => page.locator(".composer [name=text]");
const open = (page, title) =>
  page.locator("#conversations a", { has: page.getByText(title, { exact: true }) }).click();
const reads = (page, words) => page.locator(".letters .said", { hasText: words }).waitFor();
const counts = (page, unread) =>
  page.waitForFunction(
    (unread) => Number(document.title.match(/^\((\d+)\)/)?.[1] ?? 0) === unread,
    unread,
  );

async function write(page, text) {
  await letter(page).fill(text);
  await button(page, "Send").click();
}

test("talk", async (t) => {
  const site = await table(t, ["--settings", "weekly"]);
  const way = await line(t, site.links.url);
  const france = await site.sit("France", PHONE, way.to);
  const germany = await site.sit("Germany", {});
  const italy = await site.sit("Italy", { ...PHONE, javaScriptEnabled: false });
  const send = (from, to, text) => site.run(["game", "letter", "Trial", from, "--to", to], text);

  await t.test("a letter is counted on every open page, until it is read", async () => {
    const mine = await france.context().newPage();
    await mine.goto("/mine");
    await open(germany, "France");
    await letter(germany).fill("Burgundy stays empty?");
    await germany.keyboard.press("Enter");
    await counts(france, 1);
    await counts(mine, 1);
    assert.match(await france.locator(".dock [data-pane=talk]").textContent(), /1/);
    await pane(france, "talk");
    await inspect(france, "talk-list");
    await open(france, "Germany");
    await reads(france, "Burgundy stays empty?");
    await counts(france, 0);
    await counts(mine, 0);
    await mine.close();
  });

  await t.test("a draft outlasts other panes, other conversations and a reload", async () => {
    await letter(france).fill("It does, if");
    await pane(france, "map");
    await pane(france, "talk");
    await france.locator("#strip").getByRole("link", { name: "England" }).tap();
    await france.locator(".thread[data-title=England]").waitFor();
    assert.equal(await letter(france).inputValue(), "");
    await france.reload();
    await france.locator("#strip").getByRole("link", { name: "Germany" }).tap();
    await reads(france, "Burgundy stays empty?");
    assert.equal(await letter(france).inputValue(), "It does, if");
  });

  await t.test(
    "a letter that is written offline, and whose answer is then lost, comes once",
    async () => {
      way.cut();
      await write(france, "It does, if <b>you</b> say so.");
      await says(france, "Offline: will be sent");
      way.mend();
      way.losesAnswers = true;
      await reads(germany, "It does, if <b>you</b> say so.");
      way.mend();
      await reads(france, "say so.");
      for (const page of [france, germany])
        assert.equal(await page.locator(".bubble", { hasText: "say so." }).count(), 1);
    },
  );

  await t.test(
    "a letter that is refused goes back into its box, and holds up no other",
    async () => {
      const long = "Hear me. ".repeat(1200);
      await write(france, long);
      await says(france, "Not sent. A letter may hold at most");
      assert.equal(await letter(france).inputValue(), long);
      await write(france, "In short, yes.");
      await reads(germany, "In short, yes.");
    },
  );

  await t.test("a plan is tapped, shown on the map, and taken", async () => {
    await button(france, "Plan").tap();
    await says(france, "A plan for Germany");
    await tap(france, "PAR", "PIC");
    await france.locator(".chooser").getByRole("button", { name: "A Munich" }).tap();
    await tap(france, "RUH");
    await inspect(france, "talk-planning");
    await button(france, "Done").tap();
    await write(france, "Like this.");
    await reads(germany, "Like this.");
    await inspect(germany, "talk-plan");
    await germany.getByAltText("The plan on the map").click();
    await germany.locator("#plans [data-for=PAR]").waitFor();
    await germany.locator(".mode-bar").getByRole("button", { name: "Take my orders" }).click();
    await holds(germany, "A Mun - Ruh");
    await holds(france, "");
  });

  await t.test("a group is started, and answered with no script", async () => {
    await pane(france, "talk");
    await france.getByText("Start a group").tap();
    for (const power of ["Germany", "Italy"])
      await france.getByRole("checkbox", { name: power }).check();
    await button(france, "Write to them").tap();
    await france.locator(".thread[data-title='Germany and Italy']").waitFor();
    await write(france, "All three?");
    await reads(france, "All three?");
    await follow(italy, "Talk");
    await open(italy, "France and Germany");
    await letter(italy).fill("All three.");
    await press(italy, "Send");
    await reads(france, "All three.");
    await counts(germany, 2);
  });

  await t.test(
    "the newest letter is next to the box, and older ones are fetched or found",
    async () => {
      for (let number = 1; number <= 25; number++)
        send("Italy", "France,Germany", `Number ${number}.`);
      await reads(france, "Number 25.");
      await france.reload();
      const [last, box] = await Promise.all(
        [".letters > li:last-child", ".composer"].map((part) => france.locator(part).boundingBox()),
      );
      assert.ok(Math.abs(box.y - last.y - last.height) < 20);
      await france.getByRole("link", { name: "Older letters" }).tap();
      await reads(france, "All three?");
      await pane(france, "talk");
      await france.getByRole("searchbox").fill("burgundy");
      await button(france, "Search").tap();
      await france.locator("#found a", { hasText: "Germany to France" }).tap();
      await reads(france, "Burgundy stays empty?");
    },
  );

  await t.test("open pages catch up after a restart", async () => {
    await site.restart(() => {
      send("Germany", "France", "While it was down.");
      site.run(["game", "propose", "Trial", "Germany", "--draw"]);
      site.run(["game", "extend", "Trial", "20 days"]);
    });
    await reads(france, "While it was down.");
    await says(france, "A vote is open");
    await france.locator(".countdown", { hasText: /2\d d / }).waitFor();
  });

  await t.test("who is ready shows without a reload", async () => {
    site.order("Turkey: A Con - Bul");
    site.run(["game", "ready", "Trial", "Turkey"]);
    await germany.locator(".standings tr", { hasText: "Turkey" }).getByText(/ready/i).waitFor();
  });

  await t.test("a draft of press outlasts a reload, until it is sent", async () => {
    const box = germany.getByLabel("Text", { exact: true });
    await germany.goto("/games/Trial/press");
    await box.fill("Berlin is calm.");
    await germany.reload();
    await press(germany, "Send it in");
    await says(germany, "Berlin is calm.");
    assert.equal(await box.inputValue(), "");
  });

  await t.test("letters can still be read when the game is over", async () => {
    site.run(["game", "cancel", "Trial", "Rain."]);
    await germany.locator(".due b", { hasText: "Finished" }).waitFor();
    await germany.goto("/games/Trial/letters");
    await open(germany, "France");
    await reads(germany, "While it was down.");
  });
});

test("the site can be installed, and its worker shows a push", { timeout: 120_000 }, async (t) => {
  const site = await table(t, [], ["France"]);
  const page = await site.sit("France", { ...PHONE, permissions: ["notifications"] });
  const browser = await page.context().newCDPSession(page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const icon of JSON.parse(data).icons)
    assert.equal((await page.request.get(icon.src)).status(), 200);

  // A browser subscribes at its maker's push service, which no test may reach.
  await page.addInitScript(() => {
    const keys = {
      p256dh:
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
      auth: "BTBZMqHH6r4Tts7J_aSIgg",
    };
    PushManager.prototype.subscribe = async () => ({
      toJSON: () => ({ endpoint: "https://push.invalid/1", keys }),
    });
  });
  const registered = new Promise((resolve) =>
    browser.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations }) => registrations[0] && resolve(registrations[0]),
    ),
  );
  await browser.send("ServiceWorker.enable");
  await page.goto("/account");
  await button(page, "Notify me on this device").tap();
  await says(page, "They are on.");

  const push = {
    title: "Trial: Italy",
    body: "Peace?",
    tag: "Trial",
    path: "/games/Trial/letters",
  };
  const [{ registrationId }, [worker]] = [await registered, page.context().serviceWorkers()];
  // Asking for the notifications can remove one that is still on its way to the screen.
  await worker.evaluate(() => {
    const show = self.registration.showNotification.bind(self.registration);
    self.shown = new Promise((resolve) => {
      self.registration.showNotification = (title, options) =>
        show(title, options).then(() =>
          resolve({ title, body: options.body, tag: options.tag, path: options.data }),
        );
    });
  });
  await browser.send("ServiceWorker.deliverPushMessage", {
    origin: site.links.url,
    registrationId,
    data: JSON.stringify(push),
  });
  assert.deepEqual(await worker.evaluate(() => self.shown), push);
});
