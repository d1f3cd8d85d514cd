// Starts a real server on loopback, and seats players at its game without a browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, connect } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const program =
  process.env.CHANCERY ?? resolve(import.meta.dirname, "../../../target/debug/chancery");

export const POWERS = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"];

/** `prepare` may run commands on the data folder first. */
export async function serve(test, options = [], prepare = () => {}) {
  const folder = mkdtempSync(join(tmpdir(), "chancery-"));
  const run = (args, input) =>
    execFileSync(program, [...args, "--data", folder], { input, stdio: "pipe" });
  prepare(run, folder);
  let stop;
  async function listen(socket) {
    const args = ["serve", "--listen", socket, "--data", folder, "--format", "json", ...options];
    const server = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
    const stopped = once(server, "exit");
    stop = () => (server.kill(), stopped);
    const died = stopped.then(() => assert.fail("the server did not start"));
    died.catch(() => {});
    const [line] = await Promise.race([once(createInterface(server.stdout), "line"), died]);
    return JSON.parse(line);
  }
  test.after(async () => {
    await stop();
    rmSync(folder, { recursive: true });
  });
  const links = await listen("127.0.0.1:0");
  async function restart(meanwhile) {
    await stop();
    await meanwhile();
    await listen(new URL(links.url).host);
  }
  return { links, run, restart };
}

/** Sends forms as a browser with no script would. Each gives the text that its page offers to copy. */
function client(site) {
  let cookie = "";
  const headers = () => ({ cookie, "x-forwarded-for": "192.0.2.250" });
  return async (path, fields = {}) => {
    const form = await (await fetch(`${site}/sign-in`, { headers: headers() })).text();
    const body = new URLSearchParams({
      csrf: form.match(/name="csrf" value="(.*?)"/)[1],
      ...fields,
    });
    const answer = await fetch(new URL(path, site), {
      method: "POST",
      headers: headers(),
      body,
      redirect: "manual",
    });
    const page = await answer.text();
    assert.ok(answer.status < 400, page);
    cookie =
      answer.headers
        .getSetCookie()
        .find((line) => line.startsWith("chancery="))
        ?.split(";")[0] ?? cookie;
    return page.match(/ readonly>(.*?)</)?.[1];
  };
}

/**
 * Opens the game Trial with `settings` as `game new` takes them. `seats` gives each player's powers,
 * and the link to each seat comes back under the same key.
 */
export async function seat({ links, run }, settings = [], seats = POWERS) {
  const players = seats.flatMap((powers, index) => ["--player", `${powers}=Player ${index + 1}`]);
  run(["game", "new", "Trial", ...settings, ...players]);
  const send = client(links.url);
  await send(links.owner, { name: "Owl", password: "a long password" });
  await send(await send("/games/Trial/staff/hand-over"));
  const found = {};
  for (const [index, powers] of seats.entries())
    found[powers] = await send("/games/Trial/desk/link", { person: `Player ${index + 1}` });
  return found;
}

/** A way to the site that can be slowed or cut, as a phone's can, whatever the browser. */
export async function line(test, site) {
  const [sockets, state] = [
    new Set(),
    { isCut: false, losesAnswers: false, delay: 0, received: 0 },
  ];
  const relay = createServer((near) => {
    if (state.isCut) return near.destroy();
    const far = connect(new URL(site).port, "127.0.0.1");
    const later = (act) => setTimeout(act, state.delay / 2);
    near.on("data", (bytes) => later(() => far.write(bytes)));
    far.on("data", (bytes) =>
      state.losesAnswers
        ? near.destroy()
        : later(() => ((state.received += bytes.length), near.write(bytes))),
    );
    for (const [one, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(one.setNoDelay());
      one.on("error", () => {}).on("close", () => later(() => (sockets.delete(one), other.end())));
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const hangUp = () => sockets.forEach((socket) => socket.destroy());
  test.after(() => (hangUp(), relay.close()));
  const url = `http://127.0.0.1:${relay.address().port}`;
  return Object.assign(state, {
    url,
    to: (link) => link.replace(site, url),
    cut: () => ((state.isCut = true), hangUp()),
    mend: () => Object.assign(state, { isCut: false, losesAnswers: false }),
  });
}
