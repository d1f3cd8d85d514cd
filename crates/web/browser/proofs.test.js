// The prover in the sandbox, on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clickSpace, follow, holds, inspect, PHONE, press, says, start } from "./harness.js";

test("a tap picks the space, and the answer's orders can be tried", async (t) => {
  const page = await (await start(t)).visitor("/sandbox", PHONE);
  await page.getByText("Can it be forced?").tap();
  await page.getByRole("checkbox", { name: "France" }).check();
  await clickSpace(page, "BUR", { tap: true });
  assert.equal(await page.getByLabel("Which space").inputValue(), "BUR");
  await inspect(page, "sandbox-asking");
  await press(page, "Ask");
  await says(page, "France can take Burgundy in Spring 1901");
  assert.equal(await page.locator("#plans > *").count(), 2);
  await inspect(page, "sandbox-answer");

  await page.getByLabel("Can they be sure to").selectOption("line");
  assert.equal(await page.getByLabel("Which space").isVisible(), false);
  await press(page, "Ask");
  await says(page, "The line breaks");
  await inspect(page, "sandbox-line");

  await page.goBack();
  await follow(page, "Try the orders on the map");
  await holds(page, "France: A Mar - Bur\nFrance: A Par S A Mar - Bur");
});
