// A member designs a variant on a phone, by tapping, and opens a game of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, clickSpace, follow, inspect, press, says, start } from "./harness.js";

async function designer(t, device, from) {
  const site = await start(t);
  const page = await site.visitor("/sign-in", device);
  page.setDefaultTimeout(40_000);
  const form = page.locator("form[action^='/sign-up']");
  await form.getByLabel("Your name").fill("Finch");
  await Promise.all([page.waitForEvent("load"), form.getByRole("button").click()]);
  await page.goto("/variants");
  await page.getByText("Design a variant").click();
  await page.getByLabel("Title").fill("Albion");
  await page.getByLabel("Start from").selectOption({ label: from });
  await press(page, "Start designing");
  return page;
}

const settled = (page) => page.locator(".designer:not(.busy)").waitFor();
const tool = (page, name) => page.getByRole("radio", { name }).check();
const file = (page) => page.locator("[name=text-file]").inputValue();

/** The point of the screen that is this far across and down the picture. */
async function spot(page, across, down) {
  return page.locator("#window rect").evaluate(
    (frame, [across, down]) => {
      const svg = frame.closest("svg");
      svg.scrollIntoView({ block: "center" });
      const { x, y } = new DOMPoint(
        11 + frame.width.baseVal.value * across,
        11 + frame.height.baseVal.value * down,
      ).matrixTransform(svg.getScreenCTM());
      return { x, y };
    },
    [across, down],
  );
}

async function add(page, name, across, down, power) {
  const [{ x, y }, form] = [await spot(page, across, down), page.locator("[data-for=add]")];
  await page.touchscreen.tap(x, y);
  await form.getByLabel("Name").fill(name);
  if (power) {
    await form.locator("[name=power]").selectOption({ label: power });
    await form.locator("[name=unit]").selectOption({ label: "Army" });
    await form.getByLabel("Supply centre").check();
  }
  await form.getByRole("button", { name: "Add it" }).click();
  await settled(page);
}

test("an empty part of the world becomes a game", async (t) => {
  const page = await designer(t, PHONE, "Empty: Britain and Ireland");
  await inspect(page, "design-empty");
  await add(page, "Wessex", 0.64, 0.7, "Red");
  await add(page, "Alba", 0.49, 0.27, "Blue");
  await add(page, "Erin", 0.3, 0.56);
  await add(page, "North Sea", 0.78, 0.35);
  await add(page, "Western Sea", 0.38, 0.76);
  await says(page, "5 spaces, 2 centres, 2 to win. The map agrees with the rules.");
  assert.match(await file(page), /name = "North Sea"\nkind = "sea"/);

  await tool(page, "Choose");
  await clickSpace(page, "ERI", { tap: true });
  await settled(page);
  await page.locator("[data-space]").getByLabel("Supply centre").check();
  // Going on to another step applies what was ticked.
  await tool(page, "Borders");
  await clickSpace(page, "ALB", { tap: true });
  await says(page, "3 centres, 2 to win. The map agrees with the rules. Dotted lines");
  await page.getByText("Who crosses each border").click();
  await page.getByText("Powers", { exact: true }).click();
  await inspect(page, "design");

  await follow(page, "Try it in the sandbox");
  await page.locator("#unit-WES").waitFor();
  await follow(page, "Back to the design");
  await press(page, "Save to the bank");
  await says(page, "This is version 1");
  await inspect(page, "variant");
  await follow(page, "Open a game");
  await press(page, "Open the game");
  assert.equal(await page.locator(".kicker").first().textContent(), "Albion");
  await page.goto("/variants");
  await inspect(page, "variants");
});

test("a space of the standard board is dragged, and that is undone", async (t) => {
  const page = await designer(t, {}, "Standard");
  const pin = await page
    .locator("[data-pin=PAR]")
    .evaluate((pin) => pin.getBoundingClientRect().toJSON());
  const [x, y] = [pin.x + pin.width / 2, pin.y + pin.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 6, y + 12, { steps: 4 });
  await page.mouse.up();
  await says(page, "Drag the large pin to move Paris.");
  assert.match(await file(page), /\[map.spaces.PAR\]/);
  await says(page, "The map agrees with the rules.");
  await inspect(page, "design-standard");
  await page.getByRole("button", { name: "Undo" }).click();
  await settled(page);
  assert.doesNotMatch(await file(page), /PAR/);

  // What was typed in one form survives a refusal of another, and is applied by the next step.
  await page.getByText("Title, credit and rules").click();
  await page.getByLabel("What sets it apart").fill("Nothing yet.");
  await page.locator("[data-space] [name=power]").selectOption({ label: "Nobody" });
  await page.locator("[data-space]").getByRole("button", { name: "Apply" }).click();
  await says(page, "Say which power the unit belongs to.");
  await settled(page);
  await page.locator("[data-space] [name=unit]").selectOption({ label: "None" });
  await press(page, "Save to the bank");
  await says(page, "Nothing yet.");
  assert.equal(await page.locator("#unit-PAR").count(), 0);
});
