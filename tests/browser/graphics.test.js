// Tests every pipeline and every look on WebGL2 against the native program's pictures.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { countGold, fragmentFor, lifecube, startSite, until, withFields } from "./site.js";

const site = await startSite();
after(() => site.close());

/** A window in which, with the controls hidden, the bars leave `WORLD_SIZE` to the world. */
const SMALL = { viewport: { width: 800, height: 520 } };
const WORLD_SIZE = "800x440";

const CLOUD = fragmentFor("--preset", "pyroclastic", "--size", "24", "--soup", "12", "-n", "9");
const BRAIN = fragmentFor("--preset", "brians-brain", "--size", "24", "--soup", "full", "-n", "3");
const FULL_128 = fragmentFor("--rule", "4/4/5", "--size", "128", "--soup", "full", "--density", "0.3");
const FULL_512 = fragmentFor("--rule", "13-26/13-14,17-19/2", "--size", "512", "--soup", "full", "--density", "0.5");

/** The middle of a picture, which no card or message covers, in blocks of 4x4 pixels. */
function middleOf(png) {
  const { width, height, data } = PNG.sync.read(png);
  const blocks = new Float32Array(100 * 48 * 3);
  for (let y = 0; y < 192; y++) {
    for (let x = 0; x < 400; x++) {
      const pixel = 4 * ((height / 2 - 96 + y) * width + width / 2 - 200 + x);
      for (let channel = 0; channel < 3; channel++) blocks[3 * ((y >> 2) * 100 + (x >> 2)) + channel] += data[pixel + channel] / 16;
    }
  }
  return blocks;
}

/** The fraction of blocks that plainly differ. */
const difference = (a, b) => a.filter((value, index) => Math.abs(value - b[index]) > 10).length / a.length;

/** Checks that the screen and an export match the native program's picture of a world, and returns that picture. */
async function drawEverywhere(tab, fragment, name) {
  await tab.go(withFields(fragment, { name }));
  await tab.waitForStatus(new RegExp(`^${name},.*Paused`));
  await tab.frames(8);
  const { path } = await tab.download(() => tab.keys("s"));
  lifecube("render", path, "--resolution", WORLD_SIZE, "-o", `${path}.png`);
  const native = middleOf(await readFile(`${path}.png`));
  const exported = difference(middleOf(await readFile(path)), native);
  const shown = difference(middleOf(await tab.screenshot()), native);
  assert.ok(exported < 0.005, `${name}: ${exported} of the export differs`);
  assert.ok(shown < 0.04, `${name}: ${shown} of the screen differs`);
  return native;
}

/** Checks each look. A look must also change the picture, or a match would prove nothing. */
async function drawLooks(t, fragment, looks) {
  const tab = await site.tab(t, SMALL);
  await tab.open(fragment);
  await tab.keys("p");
  const drawn = [];
  for (const fields of [{}, ...looks]) {
    // The titles differ only where file names do not, so that messages do not pile up over the world.
    const picture = await drawEverywhere(tab, withFields(fragment, fields), `A${"_".repeat(drawn.length)}`);
    for (const earlier of drawn) assert.ok(difference(picture, earlier) > 0.003, `${JSON.stringify(fields)} is nothing new`);
    drawn.push(picture);
  }
}

/** Every word that the command line offers for a flag, except the default. */
function choices(flag) {
  const help = lifecube("render", "--help").split(flag)[1];
  const [, usual, all] = help.match(/default: (\w+)\][^]*?possible values: ([^\]]+)/);
  return all.split(/,\s+/).filter((word) => word !== usual);
}

const COLOURS = ["--palette", "--background", "--colour-by"].flatMap(choices);
const looks = (words) => words.map((look) => ({ look }));

test("every look of cubes", (t) =>
  drawLooks(t, CLOUD, [...looks([...COLOURS, "flat", "nobox", "nofade", "ground,paper", "glow:80", "metal", "sun:90:20", "lens:20", "isometric"]), { cut: "1,0,false" }, { cut: "2,0,true" }]));

test("every look of rays", (t) =>
  drawLooks(t, CLOUD, [...looks(["quality", "quality,ice,paper", "quality,position", "quality,distance,nofade", "quality,age,ground,glow:60,isometric"]), { look: "quality", cut: "1,0,false" }]));

test("every round shape", (t) =>
  drawLooks(t, CLOUD, [...looks(["smooth", "spheres", "smooth,quality,position", "spheres,quality,ice,metal"]), { look: "smooth,age", cut: "1,0,false" }]));

test("every look of a plane and its tower", (t) =>
  drawLooks(t, BRAIN, looks(["flat", "ice,paper", "position", "distance", "nofade", "neighbours,glow:80", "tower", "tower,quality"])));

test("a cyclic rule's wheel and chosen states, as cubes and by rays", (t) =>
  drawLooks(t, fragmentFor("--preset", "agate", "--size", "16", "-n", "30"), looks(["states:1.4-6", "quality,ice"])));

test("past 400,000 cubes rays take over, lit or flat", (t) =>
  drawLooks(t, withFields(FULL_128, { cam: "60,60,60,0,0,0,0.6,0.4,60" }), looks(["flat"])));

for (const shape of ["cubes", "smooth"]) test(`a traced picture of ${shape} refines on screen, and is saved as the native program traces it`, async (t) => {
  const tab = await site.tab(t, SMALL);
  const traced = withFields(CLOUD, { look: `${shape},trace,ground,metal,glow:30,blur:20` });
  await tab.open(traced);
  await tab.keys("p");
  await tab.waitForStatus(/Traced with [4-9] samples/);
  const shown = middleOf(await tab.screenshot());
  const { path } = await tab.download(() => tab.keys("s"));
  lifecube("render", path, "--resolution", WORLD_SIZE, "--trace", "8", "-o", `${path}.png`);
  const expected = middleOf(await readFile(`${path}.png`));
  assert.ok(difference(middleOf(await readFile(path)), expected) < 0.01);
  assert.ok(difference(shown, expected) < 0.04);
});

test("the gallery draws its thumbnails, and opens a preset by keyboard", async (t) => {
  const tab = await site.tab(t, SMALL);
  await tab.open(fragmentFor("--preset", "block"));
  await tab.keys("c", "k");
  await tab.frames(8);
  await tab.page.keyboard.type("coral");
  await until("a gold thumbnail", async () => (await tab.goldPixels()) > 2000);
  await tab.keys("Enter");
  await tab.waitForStatus(/^Coral/);
});

test("the catalogue opens a ship by its code", async (t) => {
  const tab = await site.tab(t, SMALL);
  await tab.open(fragmentFor("--preset", "block"));
  for (const key of ["k", "Tab", "Tab", "Tab"]) {
    await tab.keys(key);
    await tab.frames(8);
  }
  await tab.page.keyboard.type("xq4_66-996");
  await tab.frames(8);
  await tab.keys("Enter");
  await tab.waitForStatus(/^c\/4 diagonal ship, under 4-5\/5.*Playing/);
});

test("a full world of side 512 runs with shadows on", async (t) => {
  const tab = await site.tab(t, SMALL);
  await tab.open(withFields(FULL_512, { look: "quality" }));
  await tab.keys("Space");
  await tab.waitForStatus(/Generation [2-9]/);
  await tab.keys("Space");
  const [, generation, alive] = await tab.waitForStatus(/Generation (\d+): (\d+) alive.*Paused/);
  assert.equal(Number(alive), JSON.parse(lifecube("run", site.address + FULL_512, "-n", generation, "--json")).alive);
  assert.ok((await tab.goldPixels()) > 5000);
});

/** Runs in the page, and makes the driver refuse every shader that contains one of `marks`. */
function breakShaders(marks) {
  const { shaderSource } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    shaderSource.call(this, shader, marks.some((mark) => source.includes(mark)) ? `${source} broken` : source);
  };
}

const [RAYS, CUBES, SHADED_PLANE, BOX, BACKDROP, TRACER, HALO] = ["= march(", "= bits_at(", "outside_tile", "= half_width(", "behind_cubes", "= follow_path(", "= blurred("];

async function tabWithout(t, marks, fragment) {
  const tab = await site.tab(t, { ...SMALL, allowsErrors: true });
  await tab.page.addInitScript(breakShaders, marks);
  await tab.open(fragment);
  return tab;
}

for (const [marks, fragment, note] of [
  [[RAYS], withFields(CLOUD, { look: "quality" }), /no shadows/],
  [[CUBES, BOX, BACKDROP], CLOUD, /3D worlds are slower/],
  [[TRACER, HALO], withFields(CLOUD, { look: "trace,glow:50" }), /plain light/],
  [[SHADED_PLANE], BRAIN, /plain squares/],
]) {
  test(`a pipeline that fails leaves a simpler picture: ${note.source}`, async (t) => {
    const tab = await tabWithout(t, marks, fragment);
    await tab.waitForMessage(note);
    await tab.keys("p");
    await until("gold cells", async () => (await tab.goldPixels()) > 1500);
    const { path } = await tab.download(() => tab.keys("s"));
    assert.ok(countGold(await readFile(path)) > 1500);
  });
}

const aliveIn = (...source) => JSON.parse(lifecube("run", ...source, "--json")).alive;

test("a world that cannot be drawn at all says so, and is saved", async (t) => {
  const tab = await tabWithout(t, [RAYS, CUBES], CLOUD);
  await tab.waitForMessage(/cannot draw 3D worlds at all/);
  await tab.keys("s");
  await tab.waitForMessage(/Cannot make the picture/);
  const { path } = await tab.download(() => tab.save("mine"));
  assert.equal(aliveIn(path), aliveIn(site.address + CLOUD));
});

test("a world that killed the graphics is saved from the dead page, or from its offer unopened", async (t) => {
  const tab = await site.tab(t, { viewport: { width: 1280, height: 720 }, allowsErrors: true });
  await tab.open(CLOUD);
  await tab.keys("m");
  await tab.waitForStatus(/Generation 10:.*Paused/);
  // An unedited world is not autosaved, so one cell is added.
  await tab.keys("b");
  await tab.frames(8);
  await tab.paste("x,y,z\n0,0,0");
  await tab.frames(8);
  await tab.keys("Enter");
  await until("the autosave", () => tab.page.evaluate(() => localStorage.length));
  const [, alive] = await tab.waitForStatus(/Generation 10: (\d+) alive.*Paused/);
  await tab.page.evaluate(() => document.getElementById("world").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  const rescued = await tab.download(() => tab.page.getByRole("button", { name: "Save the world" }).click());
  assert.equal(aliveIn(rescued.path), Number(alive));
  assert.equal(Number(alive), aliveIn(site.address + CLOUD, "-n", "1") + 1);

  await tab.page.goto("about:blank");
  await tab.open();
  await tab.waitForMessage(/Pyroclastic was kept/);
  const kept = await tab.download(() => tab.click(561, 162));
  assert.equal(kept.name, "lifecube-pyroclastic-kept.ron");
  assert.equal(JSON.parse(lifecube("run", kept.path, "--json")).rule, JSON.parse(lifecube("run", rescued.path, "--json")).rule);
  await tab.waitForStatus(/^445/);
});
