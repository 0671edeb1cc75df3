// Serves web/dist on loopback, touches the demo, and checks the app's data.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { chromium } from "playwright-core";

const FILES = { "/": ["index.html", "text/html"], "/demo.js": ["demo.js", "text/javascript"], "/demo_bg.wasm": ["demo_bg.wasm", "application/wasm"] };
const ROW = 30;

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
const page = await browser.newPage({ hasTouch: true, viewport: { width: 1000, height: 640 } });
const devtools = await page.context().newCDPSession(page);

const facts = new Map();
const errors = [];
let events = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => {
  const [name, value] = message.text().split(" = ");
  // eframe tries to cancel every touch event, and Chromium complains for a touchcancel.
  if (message.text().startsWith("Ignored attempt to cancel")) return;
  if (message.type() === "error") errors.push(message.text());
  else if (value === undefined) events.push(name);
  else facts.set(name, value);
});

const pause = (ms) => page.waitForTimeout(ms);

async function until(name, holds) {
  for (let tries = 0; tries < 300 && !(facts.has(name) && holds(facts.get(name))); tries++) await pause(100);
  assert.deepEqual(errors, []);
  assert(facts.has(name) && holds(facts.get(name)), `${name} is ${facts.get(name)}, after:\n${events.slice(-30).join("\n")}`);
  return facts.get(name);
}

async function place(name) {
  const [x, y] = (await until(`at ${name}`, () => true)).split(" ").map(Number);
  return { x, y };
}

async function touch(type, touchPoints, ms = 60) {
  await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await pause(ms);
}

async function tap(pos) {
  await touch("touchStart", [pos]);
  await touch("touchEnd", [], 400);
}

// Lands the fingers one by one, rests, and slides them all.
async function slide(paths, restMs) {
  const at = (t) => paths.map(([from, to], id) => ({ id, x: from.x, y: from.y + (to.y - from.y) * t }));
  for (let count = 1; count <= paths.length; count++) await touch("touchStart", at(0).slice(0, count), 0);
  await pause(restMs);
  for (const t of [0.3, 0.6, 0.8, 1]) await touch("touchMove", at(t));
  await pause(400);
}

let passed = 0;
async function check(name, gesture) {
  events = [];
  await gesture();
  console.log(`ok: ${name}`);
  passed++;
}
const count = (kind) => events.filter((event) => event.includes(`: ${kind} `)).length;
const rowsAre = (start) => until("rows", (rows) => rows.startsWith(start));

try {
  await page.goto(`http://127.0.0.1:${server.address().port}/?report`);

  await check("a file is dropped at its position", async () => {
    const drop = (type, pos) => devtools.send("Input.dispatchDragEvent", { type, ...pos, data: { items: [], files: [new URL("package.json", import.meta.url).pathname], dragOperationsMask: 1 } });
    for (const [zone, drops] of [["done", 0], ["inbox", 1]]) {
      for (const type of ["dragEnter", "dragOver", "dragOver", "drop"]) {
        await drop(type, await place(zone));
        await pause(400);
      }
      if (drops) await until("files", (files) => files === "package.json");
      assert.equal(count("DragDrop"), drops);
    }
  });

  await tap(await place("Million"));
  const first = await place("row 1");
  const row = (number) => ({ x: first.x, y: first.y + (number - 1) * ROW });

  await check("a tap is one press and one click, by a finger", async () => {
    await tap(row(3));
    await until("selected", (selected) => selected === "[3]");
    assert.deepEqual([count("Down"), count("Click"), count("Up")], [1, 1, 1]);
    assert(events.every((event) => event.startsWith("finger")));
  });

  await check("a hold drags", async () => {
    await slide([[row(2), row(5.4)]], 600);
    await touch("touchEnd", [], 600);
    await rowsAre("[1, 3, 4, 5, 2, 6, 7,");
    assert.equal(facts.get("scrolled"), "0");
  });

  await check("two fingers drag two rows", async () => {
    await slide([[row(1), row(3.4)], [row(10), row(6.6)]], 600);
    await touch("touchEnd", [], 600);
    await rowsAre("[3, 4, 1, 5, 2, 6, 10, 7, 8, 9, 11,");
    assert.deepEqual([count("Down"), count("DragStart"), count("DragDrop")], [2, 2, 2]);
  });

  await check("a cancelled touch moves nothing", async () => {
    await slide([[row(2), row(6.4)]], 600);
    await touch("touchCancel", [], 1500);
    assert.deepEqual([count("DragEnd"), count("Cancel"), count("DragDrop")], [1, 1, 0]);
  });

  await check("a swipe scrolls, and does nothing else", async () => {
    // Sent together, so that a slow machine cannot turn the swipe into a hold.
    await Promise.all([touch("touchStart", [row(12)], 0), touch("touchMove", [row(11)], 0)]);
    for (const number of [10, 9, 8, 7]) await touch("touchMove", [row(number)]);
    await touch("touchEnd", [], 600);
    await until("scrolled", (offset) => Number(offset) >= 3 * ROW);
    await rowsAre("[3, 4, 1, 5, 2, 6, 10, 7, 8, 9, 11,");
    assert.deepEqual([count("Down"), count("Click"), count("DragStart")], [1, 0, 0]);
  });

  // Puts a finger on each place, and moves them half as far again apart.
  async function spread(first, second) {
    const at = (t) => [[first, second], [second, first]].map(([own, other], id) => ({ id, x: own.x + (own.x - other.x) * t, y: own.y + (own.y - other.y) * t }));
    for (const count of [1, 2]) await touch("touchStart", at(0).slice(0, count), 0);
    for (const t of [0.05, 0.1, 0.15, 0.2, 0.25]) await touch("touchMove", at(t), 150);
    await touch("touchEnd", [], 600);
    assert.deepEqual([count("DragStart"), count("Click")], [0, 0]);
  }

  await tap(await place("Graph"));
  await check("two fingers on two nodes zoom the scene, and move nothing", async () => {
    const [wave, mix, nodes, width] = [await place("Wave"), await place("Mix"), facts.get("nodes"), Number(facts.get("view width"))];
    await spread(wave, mix);
    await until("view width", (now) => Number(now) < 0.8 * width);
    assert.equal(facts.get("nodes"), nodes);
  });

  await tap(await place("Clips"));
  await check("a pinch zooms a canvas that senses it", async () => {
    const [clip, clips] = [await place("first clip"), facts.get("clips")];
    await spread(clip, { x: clip.x + 160, y: clip.y });
    await until("zoom", (zoom) => zoom === "45");
    assert.equal(facts.get("clips"), clips);
  });

  await check("on a phone, the tools explain an earlier failure beside the page", async () => {
    await page.setViewportSize({ width: 360, height: 720 });
    await pause(1000);
    await tap(await place("Basics"));
    const task = await place("Fix bug");
    await slide([[task, { y: task.y - 70 }]], 600);
    await touch("touchEnd", [], 600);
    await tap(await place("Tools"));
    await until("tools say", (texts) => texts.includes("No drop"));
    await until("page height", (height) => Number(height) > 250 && Number(height) < 450);
  });

  await check("a recording that is dropped on the inspector opens", async () => {
    const files = [new URL("../data/recording-v1.jsonl", import.meta.url).pathname];
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 180, y: 620, data: { items: [], files, dragOperationsMask: 1 } });
      await pause(400);
    }
    await until("tools say", (texts) => texts.includes("Back to live"));
  });

  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  console.log(`browser: ${passed} passed, 0 failed`);
} finally {
  await browser.close();
  server.close();
}
