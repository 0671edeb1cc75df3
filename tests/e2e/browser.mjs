// Touches the web demo, and checks the app's data.
import assert from "node:assert/strict";
import { devtools, events, facts, page, pause, place, slide, tap, touch, until, withDemo } from "./web-demo.mjs";

const ROW = 30;

let passed = 0;
async function check(name, gesture) {
  events.length = 0;
  await gesture();
  console.log(`ok: ${name}`);
  passed++;
}
const count = (kind) => events.filter((event) => event.includes(`: ${kind} `)).length;
const rowsAre = (start) => until("rows", (rows) => rows.startsWith(start));

async function swipe([start, second, ...rest]) {
  // These two are sent together, so that a slow machine cannot turn the swipe into a hold.
  await Promise.all([touch("touchStart", [start], 0), touch("touchMove", [second], 0)]);
  for (const pos of rest) await touch("touchMove", [pos]);
  await touch("touchEnd", [], 600);
}

await withDemo("?report", async () => {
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
    await swipe([12, 11, 10, 9, 8, 7].map(row));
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

  await page.setViewportSize({ width: 360, height: 480 });
  await pause(1000);
  await tap(await place("Board"));
  const [board, card] = [facts.get("board"), await place("first card")];

  await check("on a phone, a hold moves a card", async () => {
    await slide([[card, { y: card.y + 75 }]], 600);
    await touch("touchEnd", [], 600);
    await until("board", (now) => now.startsWith("[[2, 1, 3,"));
  });

  await check("on a phone, a tap on Undo puts it back", async () => {
    await tap(await place("undo"));
    await until("board", (now) => now === board);
  });

  await check("on a phone, a sideways swipe on a column that scrolls moves the board, and no card", async () => {
    await swipe([0, 30, 60, 90, 120].map((by) => ({ x: card.x + 50 - by, y: card.y })));
    await until("board scrolled", (offset) => Number(offset) >= 60);
    assert.deepEqual([facts.get("board"), count("DragStart"), count("Click")], [board, 0, 0]);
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
});
