// Prints the longest task on the page's main thread, and the time taken, in each kind of heavy work.
//
// `node freezes.js` runs it on dist/, or on the folder that SITE names. LIFECUBE names the native program.

import { randomBytes } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fragmentFor, startSite, withFields } from "./site.js";

const site = await startSite();
const folder = await mkdtemp(join(tmpdir(), "lifecube-"));
const SIDE = 6400;
const noise = randomBytes(SIDE * SIDE * 0.75).map((byte, index) => (index % 4800 === 4799 ? 36 : byte & 1 ? 111 : 98));
await writeFile(join(folder, "large.rle"), Buffer.concat([Buffer.from(`x = ${SIDE}, y = ${SIDE}\n`), noise, Buffer.from("!")]));

/** A link whose camera looks away from the cells, so that a machine with no GPU does not time their drawing. */
const unseen = (fragment, changes) => withFields(fragment, { cam: "5000,0,0,0,0,0,3.14,0,10", look: "flat", ...changes });

async function reach(tab, fragment, generation) {
  await tab.go(unseen(fragment, { gen: generation }));
  await tab.waitForStatus(new RegExp(`Generation ${generation}:.*Paused`));
}

async function exportBy(tab, ...clicks) {
  await tab.keys("x");
  await tab.frames(10);
  for (const place of clicks.slice(0, -1)) await tab.click(...place);
  await tab.download(() => tab.click(...clicks.at(-1)));
}

const CASES = {
  async "Sowing 512³"(tab) {
    await tab.go(unseen(fragmentFor("--rule", "4/4/5", "--size", "512", "--soup", "full", "--symmetry", "full"), { name: "Sown" }));
    await tab.waitForStatus(/^Sown.*Paused/);
  },
  async "Reading a 30 MB file"(tab) {
    await tab.page.setInputFiles("#chooser", join(folder, "large.rle"));
    await tab.waitForStatus(/^large.*Paused/);
  },
  "A jump of 30,000 generations through chaos": (tab) =>
    reach(tab, fragmentFor("--rule", "B34/S34", "--size", "1024", "--soup", "full"), 30_000),
  async "A search"(tab) {
    await tab.keys("u");
    await tab.waitForStatus(/^Surprise/);
  },
  "An 8K picture": (tab) => exportBy(tab, [236, 149], [50, 245]),
  "A GIF of 60 frames": (tab) => exportBy(tab, [100, 105], [56, 370]),
};

function watchTasks() {
  window.longest = 0;
  new PerformanceObserver((list) => {
    window.longest = Math.max(window.longest, ...list.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}

const only = new RegExp(process.argv[2] ?? "");
for (const [name, work] of Object.entries(CASES).filter(([name]) => only.test(name))) {
  let close;
  const tab = await site.tab({ after: (step) => (close = step) }, { viewport: { width: 800, height: 520 } });
  await tab.open(fragmentFor("--preset", name === "A search" || name.startsWith("Sowing") ? "glider-4555" : "blinker"));
  await tab.frames(30);
  await tab.page.evaluate(watchTasks);
  const began = Date.now();
  await work(tab);
  const seconds = (Date.now() - began) / 1000;
  await tab.frames();
  const longest = await tab.page.evaluate(() => window.longest);
  console.log(`${name}: the longest task took ${longest || "under 50"} ms, of ${seconds.toFixed(1)} s.`);
  await close();
}
await Promise.all([site.close(), rm(folder, { recursive: true })]);
