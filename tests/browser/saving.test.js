// Tests that work is autosaved across tabs, and that what the page says of a copy, a picture or a film is true.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { fragmentFor, lifecube, startSite, until } from "./site.js";

const site = await startSite();
after(() => site.close());

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const FIRST_OFFER = [380, 166];
const [FILE_MENU, RECENT] = [[1030, 20], [1050, 118]];
const [FIRST_OF_TWO, SECOND_OF_TWO] = [[520, 362], [520, 410]];
const [FILM, RECORD] = [[100, 105], [56, 370]];
const BLINKER = fragmentFor("--preset", "blinker");

/** A small 2D pattern opens at about 21 pixels a cell. */
const cellAt = (x, y) => [798 + 21 * x, 360 + 21 * y];

/** Draws a row beside the blinker. */
async function draw(tab, cells) {
  await tab.keys("d");
  await tab.frames(8);
  await tab.drag(cellAt(0, 4), cellAt(cells - 1, 4));
  await tab.waitForStatus(new RegExp(` ${3 + cells} alive.*Paused`));
  await tab.frames(8);
}

async function openSibling(tab, fragment = BLINKER) {
  const sibling = await tab.sibling();
  await sibling.open(fragment);
  return sibling;
}

test("two tabs each keep their drawing, and are offered only once they have closed", async (t) => {
  const first = await site.tab(t, DESKTOP);
  await first.open(BLINKER);
  await draw(first, 2);
  const second = await openSibling(first);
  await draw(second, 4);
  assert.doesNotMatch(await second.messages(), /was kept/);
  for (const tab of [first, second]) await tab.page.close();

  const third = await openSibling(first, fragmentFor("--preset", "block"));
  assert.equal(await third.messages(), "Blinker was kept, with 7 cells.\nBlinker was kept, with 5 cells.");
  await third.click(...FIRST_OFFER);
  await third.waitForStatus(/^Blinker.* 7 alive/);
  for (const [entry, alive] of [[SECOND_OF_TWO, 5], [FIRST_OF_TWO, 7]]) {
    for (const place of [FILE_MENU, RECENT, entry]) await third.click(...place);
    await third.waitForStatus(new RegExp(`^Blinker.* ${alive} alive`));
  }
});

test("where the browser has no locks, two tabs that draw on one restored world each keep their own", async (t) => {
  const first = await site.tab(t, DESKTOP);
  await first.page.context().addInitScript(() => delete Navigator.prototype.locks);
  await first.open(BLINKER);
  await draw(first, 2);
  const second = await openSibling(first);
  await second.waitForMessage(/Blinker was kept/);
  await second.click(...FIRST_OFFER);
  await second.waitForStatus(/ 5 alive/);
  await draw(second, 4);
  await first.page.bringToFront();
  await first.drag(cellAt(0, 4), cellAt(2, 4));
  await first.waitForStatus(/ 6 alive.*Paused/);
  await first.frames(8);
  const offers = (await (await openSibling(second)).messages()).split("\n");
  assert.deepEqual(offers.sort(), [6, 7].map((cells) => `Blinker was kept, with ${cells} cells.`));
});

test("the address follows the world, and Back and Forward return to each world with its edits", async (t) => {
  const tab = await site.tab(t, DESKTOP);
  const fragment = () => tab.page.evaluate(() => location.hash);
  await tab.open();
  await tab.go(BLINKER);
  await tab.waitForStatus(/^Blinker.*Paused/);
  await draw(tab, 2);
  await tab.drop({ "dropped.rle": "2o$2o!" });
  await tab.waitForStatus(/^dropped/);
  await until("the address to lose the link", async () => (await fragment()) === "");

  const travel = async (entries, world) => {
    await tab.page.evaluate((entries) => history.go(entries), entries);
    await tab.waitForStatus(world);
    await tab.frames(8);
  };
  await travel(-1, /^Blinker.* 5 alive/);
  assert.equal(await fragment(), BLINKER);
  await travel(-1, /^445/);
  await travel(2, /^dropped/);

  // A new load of the page has only the autosave to go by.
  await tab.page.reload();
  await tab.waitForStatus(/^445/);
  await travel(-1, /^Blinker.* 5 alive/);
  await tab.page.goto("about:blank");
  await tab.page.goBack();
  await tab.waitForStatus(/^Blinker.* 5 alive/);
});

test("a pattern that is dropped together with its rule table opens under it", async (t) => {
  const tab = await site.tab(t);
  await tab.open(BLINKER);
  await tab.drop({ "still.rle": "x = 3, y = 1, rule = Still\nABA!", "Still.rule": "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\n" });
  await tab.waitForStatus(/^still.rle, under Still.* 3 alive/);
  assert.equal(await tab.messages(), "");
});

test("the Link dialog says whether the link was copied", async (t) => {
  const tab = await site.tab(t);
  await tab.open(BLINKER);
  await tab.keys("l");
  await tab.waitForMessage(/is on the clipboard/);
  await tab.keys("Escape");
  await tab.page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"))).name);
  await tab.keys("l");
  await tab.page.getByRole("button", { name: "Cancel" }).click();
  await tab.waitForMessage(/could not be copied/);
  assert.doesNotMatch(await tab.messages(), /is on the clipboard/);
});

test("a screenshot says when its world is not in it", async (t) => {
  const tab = await site.tab(t);
  await tab.open(BLINKER);
  const rows = [...randomBytes(500 * 500)].map((byte, index) => (byte & 1 ? "o" : "b") + (index % 500 === 499 ? "$" : ""));
  await tab.paste(`#N Noise\nx = 500, y = 500\n${rows.join("")}!`);
  await tab.waitForStatus(/^Noise/);
  const { path } = await tab.download(() => tab.keys("s"));
  await tab.waitForMessage(/too large to be kept in a picture/);
  // The picture opens as its dark pixels, which are more cells than the world had room for.
  const { alive } = JSON.parse(lifecube("run", path, "--json"));
  assert.ok(alive > 500 * 500, `${alive} cells`);
});

async function startFilm(tab) {
  await tab.keys("x");
  await tab.frames(10);
  for (const place of [FILM, RECORD]) await tab.click(...place);
}

const frameCount = (path) =>
  Number(execFileSync("ffprobe", [..."-v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0".split(" "), path]));

test("a film ends where its world is changed, and Esc stops one", async (t) => {
  const tab = await site.tab(t, DESKTOP);
  await tab.open(fragmentFor("--preset", "glider-4555"));
  await startFilm(tab);
  await tab.waitForStatus(/Generation [2-9]/);
  const film = await tab.download(() => tab.keys("ArrowRight"));
  const [, frames] = (await tab.waitForMessage(/The film ends at frame/)).match(/(\d+)/);
  assert.equal(film.name, "lifecube-glider-4555-0.gif");
  assert.equal(frameCount(film.path), Number(frames));
  await tab.waitForStatus(/Generation 0:.*Paused/);

  await startFilm(tab);
  await tab.waitForStatus(/Generation [2-9]/);
  await tab.keys("Escape");
  await tab.waitForMessage(/The export was stopped/);
  assert.ok(Number((await tab.waitForStatus(/Generation (\d+):.*Paused/))[1]) < 59);
});

test("a film holds both ends of a wide pattern that was fitted", async (t) => {
  const tab = await site.tab(t, DESKTOP);
  await tab.open(BLINKER);
  await tab.paste("#N Wide\nx = 60, y = 2\n2o56b2o$2o56b2o!");
  await tab.waitForStatus(/^Wide/);
  await tab.frames();
  await tab.keys("z");
  await tab.frames(60);
  await startFilm(tab);
  await tab.waitForStatus(/Generation [1-9]/);
  const { path } = await tab.download(() => tab.keys("m"));
  const { width, height, data } = PNG.sync.read(execFileSync("convert", [`gif:${path}[0]`, "png:-"]));
  const isLit = (x) => [-2, 2].some((offset) => data[4 * ((height / 2 + offset) * width + x)] > 150);
  const lit = [...Array(width).keys()].filter(isLit);
  assert.ok(lit[0] > 0 && lit[0] < 40, `${lit}`);
  assert.ok(lit.at(-1) < width - 1 && lit.at(-1) > width - 40, `${lit}`);
});

test("the page keeps its chords from the browser under Caps Lock and on a Russian layout", async (t) => {
  const tab = await site.tab(t);
  await tab.open(BLINKER);
  const press = (init) => tab.page.evaluate((init) => !document.body.dispatchEvent(new KeyboardEvent("keydown", { ctrlKey: true, bubbles: true, cancelable: true, ...init })), init);
  for (const key of ["s", "S", "ы"]) assert.ok(await press({ key, code: "KeyS" }), key);
  assert.ok(!(await press({ key: "S", code: "KeyS", shiftKey: true })));
  assert.ok(!(await press({ key: "r", code: "KeyS" })));
});

test("the file chooser is part of the page, and opens one file twice", async (t) => {
  const tab = await site.tab(t);
  await tab.open(BLINKER);
  for (let time = 0; time < 2; time++) {
    const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.keys("Control+o")]);
    assert.ok(await chooser.element().evaluate((input) => input.isConnected && input.value === ""));
    await chooser.setFiles({ name: "block.rle", mimeType: "text/plain", buffer: Buffer.from("2o$2o!") });
    await tab.waitForStatus(/ 4 alive/);
    await tab.keys("c");
    await tab.waitForStatus(/ 0 alive/);
  }
});
