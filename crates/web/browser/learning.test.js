// Somebody alone, on a phone: a lesson, a puzzle, and a first game.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  box,
  follow,
  holds,
  inspect,
  pane,
  PHONE,
  press,
  says,
  shows,
  start,
  tap,
} from "./harness.js";

test("a lesson is solved by taps, and is ticked", async (t) => {
  const page = await (await start(t)).visitor("/", PHONE);
  await follow(page, "Learn to play");
  await follow(page, "Begin");
  await tap(page, "PAR", "BUR", "MAR", "SPA");
  await holds(page, "A Par - Bur\nA Mar - Spa");
  await inspect(page, "lesson");
  await press(page, "Judge");
  await says(page, "Not yet.");
  await follow(page, "Try again");
  await tap(page, "BRE", "MAO");
  await press(page, "Judge");
  await says(page, "Well done.");
  await inspect(page, "lesson-solved");
  await page.goto("/learn");
  assert.deepEqual(await page.locator(".solved").allTextContents(), ["Moves"]);
  await inspect(page, "learn");
  await follow(page, "Read the rules");
  await inspect(page, "learn-rules");

  await page.goto("/learn/puzzle-12");
  await inspect(page, "puzzle");
  await press(page, "Judge");
  await says(page, "This reply beats your orders.");
  await inspect(page, "puzzle-refuted");
  await follow(page, "Show the answer");
  await press(page, "Judge");
  await says(page, "No reply beats your orders.");
});

test("a guest plays a year against computers, and reviews it", async (t) => {
  const page = await (await start(t)).visitor("/practice", PHONE);
  await page.getByRole("radio", { name: /^Hundred/ }).check();
  assert.equal(await page.locator("[data-variant]:visible option").count(), 4);
  await page.getByRole("radio", { name: /^Standard/ }).check();
  await page.locator("[name=power-standard]").selectOption("FRANCE");
  await page.getByRole("radio", { name: /^Strong/ }).check();
  await inspect(page, "practice");
  await press(page, "Play");
  await says(page, "You are France.");
  await inspect(page, "practice-table");
  page.on("dialog", (dialog) => dialog.accept());
  await tap(page, "PAR", "GAS");
  await shows(page, "Saved");
  await page.getByRole("button", { name: "Ready" }).tap();
  await page.locator(".due", { hasText: "Fall 1901" }).waitFor();
  await page.getByRole("button", { name: "Now", exact: true }).tap();
  await tap(page, "BRE", "PIC");
  await shows(page, "Saved");
  await page.getByRole("button", { name: "Ready" }).tap();
  await page.locator(".due", { hasText: "Fall 1901" }).waitFor({ state: "detached" });
  await pane(page, "game");
  await inspect(page, "practice-game");
  await press(page, "End the game, and review it");
  await says(page, "What was better");
  await inspect(page, "review");
  await page.goto("/mine");
  await inspect(page, "practice-mine");
  await page.goto("/");
  await inspect(page, "front-alone");
  await press(page, "Play now");
  await says(page, "Spring 1901");
});

test("the sandbox suggests orders", async (t) => {
  const page = await (await start(t)).visitor("/sandbox", PHONE);
  await page.getByText("What would a computer do?").tap();
  await page.getByLabel("Orders for", { exact: false }).first().selectOption("RUSSIA");
  await press(page, "Suggest");
  assert.equal((await box(page).inputValue()).match(/Russia: /g).length, 4);
  await inspect(page, "sandbox-suggested");
});
