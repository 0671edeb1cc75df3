// Prints how long the web demo's frames take in the browser. Run browser.sh first, which builds the demo.
import { page, pause, place, tap, withDemo } from "./web-demo.mjs";

// eframe runs and paints each frame in one animation callback.
await page.addInitScript(() => {
  const request = window.requestAnimationFrame;
  window.times = [];
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const start = performance.now();
      callback(now);
      window.times.push(performance.now() - start);
    });
});

// The callbacks in which eframe has nothing to do take no time, and are left out.
async function timed(name, gesture) {
  await page.evaluate(() => (window.times = []));
  await gesture();
  const times = (await page.evaluate(() => window.times)).filter((time) => time > 0.25).sort((a, b) => a - b);
  console.log(`${name}: median ${times[times.length >> 1].toFixed(1)} ms, slowest ${times.at(-1).toFixed(1)} ms, of ${times.length}`);
}

async function wobble({ x, y }) {
  for (let step = 0; step < 100; step++) await Promise.all([page.mouse.move(x + (step % 2), y), pause(30)]);
}

await withDemo("?report", async () => {
  await tap(await place("Tools"));
  for (const [title, source] of [["Million", "row 1"], ["Files", "first file"]]) {
    await tap(await place(title));
    const from = await place(source);
    await timed(`${title}, hovering`, () => wobble(from));
    await timed(`${title}, lift`, async () => {
      await page.mouse.down();
      await page.mouse.move(from.x + 20, from.y + 95, { steps: 5 });
      await pause(500);
    });
    await timed(`${title}, mid-drag`, () => wobble({ x: from.x + 20, y: from.y + 95 }));
    await timed(`${title}, drop`, () => Promise.all([page.mouse.up(), pause(800)]));
  }
});
