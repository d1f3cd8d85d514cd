// The variants whose orders are not the standard game's, ordered by clicks.

import { test } from "node:test";
import { choose, clickSpace, follow, holds, inspect, says, shows, table, tap } from "./harness.js";

/** Starts a server with one game, and enters it as the player of `power`. */
async function playing(t, power, variant) {
  const { sit, judge } = await table(t, ["--variant", variant], [power]);
  const page = await sit(power, {});
  async function send() {
    await shows(page, "Saved");
    judge();
    await page.goto("/games/Trial/orders");
  }
  return { page, send };
}

test("a fleet is placed, takes an army aboard, and lands it", async (t) => {
  const { page, send } = await playing(t, "France", "germany-vs-the-world");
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
  const { page, send } = await playing(t, "Navy", "para-time");
  const level = (numeral) => follow(page, numeral);
  await clickSpace(page, "MUN_I");
  await choose(page, "Build an army");
  await holds(page, "I: Build A Mun");
  await level("II");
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
  await holds(page, "II: F Nap - Ion\nI: Build T Mun");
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

test("a player's secret power is not forgotten", async (t) => {
  const seats = [
    "France+Spain",
    "Italy+Russia",
    "Austria+Turkey",
    "England+Balkans",
    "Germany+Scandinavia",
  ];
  const page = await (
    await table(t, ["--variant", "woolworth-ii", "--settings", "weekly"], seats)
  ).sit(seats[0]);
  await tap(page, "PAR", "PAR");
  await shows(page, "Saved");
  await inspect(page, "woolworth-table");
  await page.getByRole("link", { name: "Order Spain" }).click();
  await says(page, "Spain: No order for");
});
