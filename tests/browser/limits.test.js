// Tests each limit in the Browser column of docs/limits.md: what is within it works, and what is past it is refused.

import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateRawSync, gzipSync } from "node:zlib";
import { fragmentFor, lifecube, startSite, until, withFields } from "./site.js";

const site = await startSite();
const folder = await mkdtemp(join(tmpdir(), "lifecube-"));
after(() => Promise.all([site.close(), rm(folder, { recursive: true })]));

const BLINKER = fragmentFor("--preset", "blinker");
const MB = 1_000_000;

async function start(t, fragment = BLINKER) {
  const tab = await site.tab(t, { viewport: { width: 800, height: 520 } });
  await tab.open(fragment);
  await tab.waitForStatus(/Paused/);
  return tab;
}

async function choose(tab, name, contents) {
  await writeFile(join(folder, name), contents);
  await tab.page.setInputFiles("#chooser", join(folder, name));
}

async function opens(tab, name, contents, alive) {
  await choose(tab, name, contents);
  await tab.waitForStatus(new RegExp(`^${name},.* ${alive} alive.*Paused`));
}

/** Checks that a file is refused with `message`, and that the world stays as it was. */
async function refuses(tab, name, contents, message) {
  const [before] = await tab.waitForStatus(/.*Paused/);
  await choose(tab, name, contents);
  await tab.waitForMessage(message);
  assert.equal((await tab.waitForStatus(/.*Paused/))[0], before);
}

/** A gzip file of `start`, then `piece` many times over, then `end`. Its members are packed once. */
const packed = (start, piece, count, end = "") => Buffer.concat([gzipSync(start), ...Array(count).fill(gzipSync(piece)), gzipSync(end)]);

/** The memory of the session's worker. Starting the worker's program again returns the existing instance. */
async function wasmBytes(tab) {
  const [name] = (await tab.page.content()).match(/lifecube-\w+\.js/);
  const measure = async (script) => (await (await import(script)).default()).memory.buffer.byteLength;
  return tab.page.workers()[0].evaluate(measure, site.address + name);
}

const soup = (rule, size, ...flags) => fragmentFor("--rule", rule, "--size", size, ...flags);

test("memory for cells, and the cells of a 3D world", async (t) => {
  const tab = await start(t);
  for (const [rule, inside, past, message] of [
    ["B3/S23", "23000", "24000", /limit is 200 MB/],
    ["4/4/5", "512", "513", /a cube of side 512/],
  ]) {
    await tab.go(withFields(soup(rule, inside), { name: inside }));
    await tab.waitForStatus(new RegExp(`^${inside},.*Paused`));
    await tab.go(soup(rule, past));
    await tab.waitForMessage(message);
  }
  // The patches grow to need more than the 4,096 chunks that the limit allows. The patches differ so that HashLife cannot share them.
  const patch = (_, index) => {
    const bytes = createHash("sha512").update(String(index)).digest();
    return Array.from({ length: 24 }, (_, at) => `${128 * index + 8 + (bytes[at] % 24)},${8 + (bytes[at + 24] % 24)},4`);
  };
  await writeFile(join(folder, "seeds.csv"), [...new Set(Array.from({ length: 400 }, patch).flat())].join("\n"));
  await tab.go(withFields(fragmentFor(join(folder, "seeds.csv"), "--rule", "0-6/1/2/N", "--edges", "infinite"), { gen: 60 }));
  await tab.waitForMessage(/Stopped at generation .* outgrown the limit/);
  await tab.keys("i");
  await tab.waitForStatus(/Paused\. Unknown/);
});

test("undo keeps 200 steps", async (t) => {
  const tab = await start(t, withFields(BLINKER, { name: "First" }));
  await tab.keys(...Array(200).fill("o"), ...Array(200).fill("Control+z"));
  await tab.waitForStatus(/^First.*Paused/);
  await tab.keys(...Array(201).fill("o"), ...Array(205).fill("Control+z"), "m");
  await tab.waitForStatus(/^Soup.*Generation 1:.*Paused/);
});

test("keyframes, undo and redo stay within their memory", async (t) => {
  const tab = await site.tab(t, { viewport: { width: 500, height: 320 } });
  // Each copy of this world takes over 20 MB, so 40 of them would be over 800.
  await tab.open(soup("B3/S23", "8000", "--soup", "full"));
  const [first] = await tab.waitForStatus(/.*Paused/);
  const before = await wasmBytes(tab);
  await tab.keys(...Array(40).fill("o"), ...Array(40).fill("Control+z"), "m");
  await tab.waitForStatus(/Generation 1:.*Paused/);
  await tab.keys("n");
  assert.equal((await tab.waitForStatus(/.*Generation 0:.*Paused/))[0], first);
  await tab.go(withFields(soup("B3/S23", "8000", "--soup", "full"), { gen: 400 }));
  await tab.waitForStatus(/Generation 400:.*Paused/);
  const grown = (await wasmBytes(tab)) - before;
  assert.ok(grown > 50 * MB && grown < 400 * MB, `${grown}`);
});

test("the size of a file, packed and unpacked", async (t) => {
  const tab = await start(t);
  const padded = (bytes) => Buffer.concat([Buffer.from("x = 2, y = 2\n2o$2o!\n"), Buffer.alloc(bytes - 20, "padding ")]);
  await opens(tab, "large.rle", padded(100 * MB), 4);
  await refuses(tab, "larger.rle", padded(100 * MB + 1), /limit is 100 MB/);
  const world = await readFile(new URL("../fixtures/v2/twisted-table.ron", import.meta.url), "utf8");
  await opens(tab, "saved.ron", `${world.replace("Twisted paint", "saved.ron")}// ${"x".repeat(100 * MB)}\n`, 3);
  await opens(tab, "large.rle.gz", packed("x = 3, y = 1\n3o!\n", "padding ".repeat(MB / 8), 499), 3);
  await refuses(tab, "larger.rle.gz", packed("x = 3, y = 1\n3o!\n", "padding ".repeat(MB / 8), 500), /limit of 500 MB/);
});

test("coordinates, rows and edits", async (t) => {
  const tab = await start(t);
  await opens(tab, "far.csv", "x,y\n1000000000000000000,-1000000000000000000", 1);
  await refuses(tab, "further.csv", "x,y\n1000000000000000001,0", /10\^18/);
  // The first pattern only just fits in memory as a world.
  await opens(tab, "rows.rle", `x = 23168, y = 23168\n${"23168o$".repeat(23168)}!`, 23168 ** 2);
  await opens(tab, "small.rle", "3o!", 3);
  await refuses(tab, "more.rle", `x = 24100, y = 24100\n${"24100o$".repeat(24100)}!`, /limit of 200 MB/);
  await refuses(tab, "vast.rle", "x = 1, y = 1\n275000000000o!", /pattern is too large/);
  const cells = `0,0,0,${deflateRawSync(`${"16384o$".repeat(4096)}!`).toString("base64url")}`;
  const edits = (count) => Array(count).fill(`9:${cells}:`).join("&later=");
  await tab.go(withFields(BLINKER, { name: "Edits", later: edits(9) }));
  await tab.waitForStatus(/^Edits.*Paused/);
  await tab.go(withFields(BLINKER, { later: edits(10) }));
  await tab.waitForMessage(/edits are too large/);
});

test("a typed rule and a link", async (t) => {
  const tab = await start(t);
  await tab.click(200, 95);
  await tab.keys("Control+a");
  await tab.frames();
  await tab.paste(`${" ".repeat(9987)}R2,C0,S6-9,B18`);
  await tab.frames();
  await tab.keys("Enter");
  await tab.waitForStatus(/under R2,C0,S6-9,B1\./);

  const padded = (length) => withFields(BLINKER, { name: "Long", x: "y".repeat(length - withFields(BLINKER, { name: "Long", x: "" }).length + 1) });
  await tab.go(padded(30_000));
  await tab.waitForStatus(/^Long/);
  await tab.go(padded(30_001));
  await tab.waitForMessage(/limit of 30000 characters/);
});

test("macrocell and RON", async (t) => {
  const tab = await start(t);
  // The tree holds one cell, always in the corner that is nearest to the middle.
  const tree = (levels) => {
    const inner = Array.from({ length: levels - 4 }, (_, index) => `${index + 4} ${index + 1} 0 0 0`);
    return ["[M2]", "*$", ...inner, `${levels} 0 0 0 ${levels - 3}`].join("\n");
  };
  await opens(tab, "deep.mc", tree(120), 1);
  await refuses(tab, "deeper.mc", tree(121), /limit of 120 levels/);
  await opens(tab, "nodes.mc.gz", packed("[M2]\n", "*$\n".repeat(1 << 20), 16), 1);
  await refuses(tab, "more.mc.gz", packed("[M2]\n", "*$\n".repeat(1 << 20), 16, "*$\n"), /limit of 16777216 nodes/);

  const preset = (name, more) =>
    `Preset(version: 1, name: "${name}", class: StillLife, dimensions: 2, rule: "B3/S23", edges: infinite, start: Cells([(0, 0, 0)])) ${more}`;
  await opens(tab, "large.ron", preset("large.ron", `//${" ".repeat(9.9 * MB)}`), 1);
  await refuses(tab, "larger.ron", preset("larger.ron", `//${" ".repeat(10 * MB)}`), /limit of 10 MB/);
  await refuses(tab, "nested.ron", `(version: 1, a: ${"(".repeat(MB)}`, /limit of 32 levels/);
});

const numbers = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const chunk = (name, content, children = Buffer.alloc(0)) => Buffer.concat([Buffer.from(name), numbers(content.length, children.length), content, children]);

/** A .vox file with a cube of `side`, under groups that each hold the next this many times. */
function vox(side, repeats) {
  const voxels = Array.from({ length: side ** 3 }, (_, index) => (index % side) | (((index / side) | 0) % side << 8) | ((index / side / side) << 16) | (1 << 24));
  const groups = repeats.map((count, node) => chunk("nGRP", Buffer.concat([numbers(node, 0, count), Buffer.from(new Uint32Array(count).fill(node + 1).buffer)])));
  const model = [chunk("SIZE", numbers(side, side, side)), chunk("XYZI", Buffer.concat([numbers(voxels.length), Buffer.from(Uint32Array.from(voxels).buffer)]))];
  const scene = Buffer.concat([...model, ...groups, chunk("nSHP", numbers(repeats.length, 0, 1, 0, 0))]);
  return Buffer.concat([Buffer.from("VOX "), numbers(150), chunk("MAIN", Buffer.alloc(0), scene)]);
}

test("a .vox file that is read", async (t) => {
  const tab = await start(t);
  await opens(tab, "deep.vox", vox(1, Array(64).fill(1)), 1);
  await refuses(tab, "deeper.vox", vox(1, Array(65).fill(1)), /Cannot open deeper.*64 levels/);
  await opens(tab, "nodes.vox", vox(1, [999_999]), 1);
  await refuses(tab, "more.vox", vox(1, [1_000_000]), /Cannot open more.*1000000 nodes/);
  await opens(tab, "voxels.vox", vox(20, [12_500]), 8000);
  await refuses(tab, "most.vox", vox(20, [12_501]), /limit of 100000000 voxels/);
});

test("models and plaintext that are written", async (t) => {
  const tab = await start(t);
  const saves = async (name) => (await stat((await tab.download(() => tab.save(name))).path)).size;
  const failsToSave = async (name, message) => {
    await tab.save(name);
    await tab.waitForMessage(message);
  };
  for (const [extension, width, height, message] of [
    ["glb", 20_000, 1, /limit for glTF is 20000/],
    ["vox", 2000, 1, /limit for MagicaVoxel is 2000/],
    ["cells", 10_000, 10_000, /limit is 100000000 cells/],
  ]) {
    await opens(tab, `${extension}.csv`, `x,y\n1,1\n${width},${height}`, 2);
    assert.ok((await saves(`a.${extension}`)) > 100);
    await opens(tab, `${extension}-wider.csv`, `x,y\n0,1\n${width},${height}`, 2);
    await failsToSave(`a.${extension}`, message);
  }
  // A lone cube takes 432 bytes.
  const dots = (rows) => `x = 2000, y = ${2 * rows}\n${`${"ob".repeat(1000)}2$`.repeat(rows)}!`;
  await opens(tab, "dots.rle", dots(450), 450_000);
  assert.ok((await saves("a.glb")) > 190 * MB);
  await opens(tab, "more.rle", dots(470), 470_000);
  await failsToSave("a.glb", /limit is 200 MB/);
});

test("a picture 7,680 pixels wide", async (t) => {
  const tab = await start(t);
  const [size8k, savePng] = [[236, 149], [50, 245]];
  await tab.keys("x");
  await tab.frames(10);
  await tab.click(...size8k);
  const { path } = await tab.download(() => tab.click(...savePng));
  assert.equal((await readFile(path)).readUInt32BE(16), 7680);
  assert.equal(JSON.parse(lifecube("run", path, "--json")).alive, 3);
});

test("a selection and an inserted pattern", async (t) => {
  const tab = await start(t);
  const slab = (more) => `x = 2000, y = 1001\n${"2000o$".repeat(1000)}${more}!`;
  await tab.keys("p");
  for (const [name, more, alive] of [["most.rle", "", 2 * MB], ["more.rle", "o", 2 * MB + 1]]) {
    await opens(tab, name, slab(more), alive);
    await tab.keys("b");
    await tab.frames(10);
    await tab.page.mouse.move(400, 300);
    await tab.page.mouse.wheel(0, 600);
    await tab.frames(10);
    await tab.drag([20, 410], [790, 125]);
    await tab.frames(10);
    await tab.keys("Delete");
    if (more) await tab.waitForMessage(/selection has more than the limit of 2000000/);
    else await tab.waitForStatus(/ 0 alive/);
  }
  await tab.keys("c");
  await tab.paste(slab("o"));
  await tab.waitForMessage(/The pattern has more than the limit of 2000000/);
  await tab.paste(slab(""));
  await tab.frames(10);
  await tab.click(400, 300);
  await tab.waitForStatus(/ 2000000 alive/);
});

test("the tower", async (t) => {
  const tab = await start(t);
  const blocks = `x = 225, y = 225\n${`${"2ob".repeat(75)}$${"2ob".repeat(75)}2$`.repeat(75)}!`;
  for (const [name, pattern, cells, floors] of [["block.rle", "2o$2o!", 4, 96], ["blocks.rle", blocks, 22_500, 66]]) {
    await writeFile(join(folder, name), pattern);
    await tab.go(withFields(fragmentFor(join(folder, name)), { gen: 200, look: "tower" }));
    await tab.waitForStatus(new RegExp(`^${name}.*Generation 200:.*Paused`));
    const { path } = await tab.download(() => tab.save("a.vox"));
    const model = await readFile(path);
    let voxels = 0;
    for (let at = model.indexOf("XYZI"); at >= 0; at = model.indexOf("XYZI", at + 16 + 4 * model.readUInt32LE(at + 12))) voxels += model.readUInt32LE(at + 12);
    assert.equal(voxels, cells * floors);
  }
});

test("the autosave", async (t) => {
  const tab = await start(t);
  const stored = () => tab.page.evaluate(() => Object.values(localStorage).join());
  const noise = (side) => {
    const cells = [...randomBytes(side * side)].map((byte, index) => (index % 2 ? "" : byte & 1 ? "ob" : "bo") + (index % side === side - 1 ? "$" : ""));
    return `x = ${side}, y = ${side}\n${cells.join("")}!`;
  };
  const eraseOrDraw = async () => {
    for (const key of ["e", "d"]) {
      await tab.keys(key);
      await tab.frames(8);
      await tab.drag([600, 250], [620, 250]);
    }
  };
  const zoomedIn = async () => {
    await tab.page.mouse.move(600, 250);
    await tab.page.mouse.wheel(0, -1500);
    await tab.frames(30);
  };
  await opens(tab, "noise.rle", noise(2000), 2000 ** 2 / 2);
  await zoomedIn();
  await eraseOrDraw();
  await until("the cells", async () => (await stored()).includes('title: "noise.rle"'));
  await opens(tab, "more.rle", noise(2002), 2002 ** 2 / 2);
  await zoomedIn();
  await eraseOrDraw();
  await tab.waitForMessage(/not being saved automatically: it is too large/);
});

test("a full storage deletes nothing, and says so", async (t) => {
  const tab = await site.tab(t, { viewport: { width: 800, height: 520 } });
  await tab.page.addInitScript(() => {
    for (let age = 1; age <= 11; age++) localStorage.setItem(`lifecube-autosave-${age}`, `3o!\n// Kept at ${100 - age} with 3 cells.\n`);
    for (let length = 2 ** 23; length >= 16; length /= 2) {
      try {
        localStorage.setItem(`filler-${length}`, "x".repeat(length));
      } catch {
        // A shorter filler may still fit.
      }
    }
  });
  await tab.open(BLINKER);
  await tab.waitForMessage(/was kept/);
  await tab.keys("d");
  await tab.frames(8);
  await tab.drag([700, 250], [720, 250]);
  await tab.waitForMessage(/not being saved automatically.*File > Recent/);
  const keys = await tab.page.evaluate(() => Object.keys(localStorage));
  assert.equal(keys.filter((key) => key.includes("autosave")).length, 11);
});

test("a 3D picture holds the cells near the camera, however far the rest are", async (t) => {
  const tab = await start(t);
  await writeFile(join(folder, "apart.csv"), "x,y,z\n0,0,0\n30000,0,0\n1000000000,0,0");
  const fragment = fragmentFor(join(folder, "apart.csv"), "--edges", "infinite");
  await tab.keys("p");
  for (const [x, look] of [[0, "gold"], [30_000, "gold"], [1e9, "gold"], [1e9, "quality"], [0, "quality"], [30_000, "quality"]]) {
    await tab.go(withFields(fragment, { name: `${look}${x}`, look, cam: `${x},0,0,0.5,0.5,0.5,0.6,0.4,8` }));
    await tab.waitForStatus(new RegExp(`^${look}${x},.*Paused`));
    await tab.frames(8);
    assert.ok((await tab.goldPixels()) > 3000, `${look} at ${x}`);
  }
});
