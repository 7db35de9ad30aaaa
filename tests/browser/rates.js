// Prints how many generations a second the page steps, beside the native program on one thread.
//
// `node rates.js [NAMES]` runs it on dist/, or on the folder that SITE names. LIFECUBE names the native program.

import { setTimeout as sleep } from "node:timers/promises";
import { fragmentFor, lifecube, startSite, withFields } from "./site.js";

const PLAYING_SECONDS = 5;

const soup = (rule, size) => ["--rule", rule, "--size", size, "--soup", "full"];

/** Worlds that never settle, each with a number of generations that takes the page a few seconds. */
const WORLDS = {
  "B34/S34 2048²": [soup("B34/S34", "2048"), 10_000],
  "4-7/6-8/10 128³": [soup("4-7/6-8/10", "128"), 4000],
  "4-7/6-8/10 256³": [soup("4-7/6-8/10", "256"), 500],
  "4-7/6-8/10 512³": [soup("4-7/6-8/10", "512"), 60],
};

/** Runs in the page, and counts the messages from the session's worker and their bytes. */
function countMessages() {
  window.received = { messages: 0, bytes: 0 };
  const listen = Worker.prototype.addEventListener;
  Worker.prototype.addEventListener = function (type, listener) {
    if (type === "message") {
      listen.call(this, type, ({ data }) => {
        window.received.messages += 1;
        window.received.bytes += data.length;
      });
    }
    listen.call(this, type, listener);
  };
}

async function progress(tab) {
  const [, generation] = await tab.waitForStatus(/Generation (\d+):/);
  return { generation: Number(generation), time: Date.now(), ...(await tab.page.evaluate(() => window.received)) };
}

const rate = (from, to) => ((to.generation - from.generation) * 1000) / (to.time - from.time);

const site = await startSite();
const only = new RegExp(process.argv[2] ?? "");
for (const [name, [world, generations]] of Object.entries(WORLDS).filter(([name]) => only.test(name))) {
  const native = JSON.parse(lifecube("run", ...world, "-n", String(generations), "--threads", "1", "--json"));
  // The camera looks away from the cells, so that a machine with no GPU does not time their drawing.
  const link = withFields(fragmentFor(...world), { cam: "5000,0,0,0,0,0,3.14,0,10", look: "flat" });
  let close;
  const tab = await site.tab({ after: (step) => (close = step) }, { viewport: { width: 500, height: 320 } });
  await tab.page.addInitScript(countMessages);
  await tab.open(link);
  await tab.waitForStatus(/Paused/);

  // A link opens by sowing its soup again, so the time to open one at generation 0 is taken off.
  const timeToOpen = async (gen) => {
    const began = Date.now();
    await tab.go(withFields(link, { gen, name: `At${gen}` }));
    await tab.waitForStatus(new RegExp(`^At${gen},.*Generation ${gen}:.*Paused`));
    return (Date.now() - began) / 1000;
  };
  const sowing = await timeToOpen(0);
  const jumping = generations / ((await timeToOpen(generations)) - sowing);

  // Eight steps up from the default is the top speed.
  await tab.keys(...Array(8).fill("+"), "Space");
  await tab.waitForStatus(/Playing/);
  const from = await progress(tab);
  await sleep(PLAYING_SECONDS * 1000);
  const to = await progress(tab);
  const megabytes = (to.bytes - from.bytes) / (to.messages - from.messages) / 1e6;
  console.log(
    `${name}: ${(generations / native.step_seconds).toFixed(0)} generations a second natively. In the page, ` +
      `${jumping.toFixed(0)} in a jump and ${rate(from, to).toFixed(0)} while playing, at ${megabytes.toFixed(2)} MB a message.`,
  );
  await close();
}
await site.close();
