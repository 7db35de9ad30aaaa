// Tests that the adder adds in the page.

import { after, test } from "node:test";
import { fragmentFor, startSite } from "./site.js";

const site = await startSite();
after(() => site.close());

/** The highest bit of `a` in the status card. */
const A3 = [436, 110];

test("a click on an input changes the adder's sum", async (t) => {
  const tab = await site.tab(t);
  await tab.open(fragmentFor("--preset", "4-bit-adder", "-n", "2500"));
  await tab.waitForStatus(/a3 = 0.* s0 = 0. s1 = 0. s2 = 0. s3 = 1. s4 = 0. Settled/);
  await tab.frames(10);
  await tab.click(...A3);
  await tab.waitForStatus(/a3 = 1/);
  await tab.keys("Space");
  await tab.waitForStatus(/s0 = 0. s1 = 0. s2 = 0. s3 = 0. s4 = 1/);
});
