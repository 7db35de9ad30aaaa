// Tests that the page takes a mesh in, and gives models and animations out.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { fragmentFor, lifecube, startSite } from "./site.js";

const site = await startSite();
after(() => site.close());

const GROW_INSIDE = [487, 207];
const [MODEL, FRAMES] = [[148, 103], [101, 427]];
const [SAVE_3MF, SAVE_USD, SAVE_VDB] = [[50, 383], [50, 459], [50, 523]];
const OCTAHEDRON = "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\nf 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n";

test("a world grows inside a dropped mesh, and is downloaded as a print and as frames", async (t) => {
  const tab = await site.tab(t);
  await tab.open(fragmentFor("--preset", "coral"));
  await tab.drop({ "gem.obj": OCTAHEDRON });
  await tab.waitForStatus(/Start from gem.obj, or grow inside it/);
  await tab.frames(10);
  await tab.click(...GROW_INSIDE);
  await tab.waitForStatus(/^Inside gem.obj/);

  // An octahedron has a sixth of the volume of its box.
  const grown = JSON.parse(lifecube("run", await tab.copiedLink(), "-n", "400", "--json"));
  const share = (grown.alive + grown.fading) / (48 ** 3 / 6);
  assert.ok(share > 0.2 && share < 1, `the coral fills ${share} of the shape`);

  const openExport = async () => {
    await tab.keys("x");
    await tab.frames(10);
    await tab.click(...MODEL);
  };
  const download = async (button) => readFile((await tab.download(() => tab.click(...button))).path, "latin1");
  await openExport();
  assert.match(await download(SAVE_3MF), /^PK.*3dmodel\.model/s);

  await openExport();
  await tab.click(...FRAMES);
  await tab.page.keyboard.type("3");
  await tab.keys("Enter");
  assert.match(await download(SAVE_USD), /endTimeCode = 3\b/);
  await openExport();
  assert.deepEqual([...new Set((await download(SAVE_VDB)).match(/-\d{4}\.vdb/g))], ["-0001.vdb", "-0002.vdb", "-0003.vdb"]);
});
