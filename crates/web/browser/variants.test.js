// The variants whose orders are not the standard game's, ordered by clicks.

import { test } from "node:test";
import { choose, clickSpace, holds, inspect, press, says, start } from "./harness.js";

/** Starts a server with one game, and enters it as the player of `power`. */
async function playing(t, power, variant) {
  let run;
  const { links, visitor } = await start(t, [], (runner) => {
    run = runner;
    run(["game", "new", "Trial", "--variant", variant, "--player", `${power}=Ada`]);
  });
  const owner = await visitor(links.owner);
  await owner.getByLabel("Your name").fill("Owl");
  await owner.getByLabel("Password").fill("a long password");
  await press(owner, "Enter");
  await owner.goto("/games/Trial/staff");
  await press(owner, "Make a link for the successor");
  await owner.goto(await owner.getByRole("textbox").inputValue());
  await press(owner, "Enter");
  await owner.goto("/games/Trial/desk/players");
  await press(owner, "New link");
  const page = await visitor(await owner.getByRole("textbox").inputValue());
  await press(page, "Enter");
  await page.goto("/games/Trial/orders");
  return { page, run, judge: () => run(["game", "judge", "Trial", "--force"]) };
}

test("a fleet is placed, takes an army aboard, and lands it", async (t) => {
  const { page, judge } = await playing(t, "France", "germany-vs-the-world");
  const send = async () => {
    await press(page, "Send orders");
    judge();
    await page.goto("/games/Trial/orders");
  };
  await clickSpace(page, "PIC");
  await choose(page, "Build an army");
  await holds(page, "Build A Pic");
  await send();

  for (const space of ["BRE", "ENG"]) await clickSpace(page, space);
  await holds(page, "F Bre - Eng");
  await send();

  await clickSpace(page, "PIC");
  await choose(page, "Board");
  for (const space of ["ENG", "ENG", "MAO"]) await clickSpace(page, space);
  await holds(page, "A Pic emb F Eng\nF Eng - MAO");
  await send();

  await choose(page, "A/F Mid-Atlantic Ocean");
  await choose(page, "Land");
  await clickSpace(page, "POR");
  await holds(page, "A MAO deb Por");
  await says(page, "October 1914");
  await inspect(page, "army-fleet");
});

test("a year of Para-Time, a level at a time", async (t) => {
  const { page, judge } = await playing(t, "Navy", "para-time");
  const level = (numeral) => press(page, numeral);
  const send = async () => {
    await press(page, "Send orders");
    judge();
    await page.goto("/games/Trial/orders");
  };
  await clickSpace(page, "MUN_I");
  await choose(page, "Build an army");
  await holds(page, "I: Build A Mun");
  await level("II");
  await says(page, "As read, but not yet sent");
  await clickSpace(page, "NAP_II");
  await choose(page, "Build a fleet");
  await holds(page, "I: Build A Mun\nII: Build F Nap");
  await says(page, "That would leave 870");
  await send();

  await choose(page, "Build a transmitter");
  await clickSpace(page, "MUN_I");
  await holds(page, "I: Build T Mun");
  await level("II");
  for (const space of ["NAP_II", "ION_II"]) await clickSpace(page, space);
  await holds(page, "I: Build T Mun\nII: F Nap - Ion");
  await send();

  await choose(page, "T Munich I");
  await clickSpace(page, "RUH_I");
  await holds(page, "I: T Mun - Ruh");
  await inspect(page, "para-time-orders");
  await send();
  await says(page, "Winter 1901");
  await page.goto("/games/Trial");
  await inspect(page, "para-time-board");
  await page.goto("/games/Trial/reports/latest");
  await says(page, "Income of 22 centres at 20");
  await inspect(page, "para-time-report");
});
