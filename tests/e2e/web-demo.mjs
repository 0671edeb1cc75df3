// Serves web/dist on loopback, and opens it in headless Chromium.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { chromium } from "playwright-core";

const FILES = { "/": ["index.html", "text/html"], "/demo.js": ["demo.js", "text/javascript"], "/demo_bg.wasm": ["demo_bg.wasm", "application/wasm"] };

const server = createServer(async (request, response) => {
  const [file, type] = FILES[request.url.split("?")[0]] ?? [];
  if (!file) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": type }).end(await readFile(new URL(`../../web/dist/${file}`, import.meta.url)));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
export const page = await browser.newPage({ hasTouch: true, viewport: { width: 1000, height: 640 } });
export const devtools = await page.context().newCDPSession(page);

export const facts = new Map();
const errors = [];
export const events = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => {
  const [name, value] = message.text().split(" = ");
  // eframe tries to cancel every touch event, and Chromium complains for a touchcancel.
  if (message.text().startsWith("Ignored attempt to cancel")) return;
  if (message.type() === "error") errors.push(message.text());
  else if (value === undefined) events.push(name);
  else facts.set(name, value);
});

export const pause = (ms) => page.waitForTimeout(ms);

export async function until(name, holds) {
  for (let tries = 0; tries < 300 && !(facts.has(name) && holds(facts.get(name))); tries++) await pause(100);
  assert.deepEqual(errors, []);
  assert(facts.has(name) && holds(facts.get(name)), `${name} is ${facts.get(name)}, after:\n${events.slice(-30).join("\n")}`);
  return facts.get(name);
}

export async function place(name) {
  const [x, y] = (await until(`at ${name}`, () => true)).split(" ").map(Number);
  return { x, y };
}

export async function touch(type, touchPoints, ms = 60) {
  await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await pause(ms);
}

export async function tap(pos) {
  await touch("touchStart", [pos]);
  await touch("touchEnd", [], 400);
}

// Lands the fingers one by one, rests, and slides them all.
export async function slide(paths, restMs) {
  const at = (t) => paths.map(([from, to], id) => ({ id, x: from.x + ((to.x ?? from.x) - from.x) * t, y: from.y + (to.y - from.y) * t }));
  for (let count = 1; count <= paths.length; count++) await touch("touchStart", at(0).slice(0, count), 0);
  await pause(restMs);
  for (const t of [0.3, 0.6, 0.8, 1]) await touch("touchMove", at(t));
  await pause(400);
}

// Opens the demo with this query, runs `steps`, and shuts everything down.
export async function withDemo(query, steps) {
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/${query}`);
    await steps();
  } finally {
    await browser.close();
    server.close();
  }
}
