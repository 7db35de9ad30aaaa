// Tests the page at a phone's size, with touch input.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fragmentFor, lifecube, startSite, until } from "./site.js";

const site = await startSite();
after(() => site.close());

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const [CONTROLS, NEXT_PRESET, MENU, HELP] = [[32, 27], [254, 27], [310, 27], [358, 27]];
const [COPY_LINK, CLOSE_HELP, STEP] = [[310, 76], [345, 112], [208, 815]];
const [RULE_BOX, STATES_BOX] = [[200, 508], [106, 682]];

const camera = (link) => new URLSearchParams(new URL(link).hash).get("cam").split(",").map(Number);

test("on a phone the canvas is sharp, one finger orbits and two zoom", async (t) => {
  const tab = await site.tab(t, { ...PHONE, deviceScaleFactor: 2 });
  await tab.open(fragmentFor("--preset", "glider-4555"));
  assert.equal(await tab.page.locator("#world").getAttribute("width"), "780");
  const home = camera(await tab.copiedLink());
  await tab.swipe((step) => [[100 + 20 * step, 400]]);
  await tab.swipe((step) => [[170 - 15 * step, 400], [220 + 15 * step, 400]]);
  const moved = camera(await tab.copiedLink());
  assert.ok(moved[6] < home[6] - 0.2 && moved[8] < 0.7 * home[8], `${home} to ${moved}`);
});

test("on a phone, taps alone choose a rule and copy its link", async (t) => {
  const tab = await site.tab(t, PHONE);
  await tab.open();
  for (const place of [NEXT_PRESET, MENU, COPY_LINK]) await tab.tap(...place);
  const link = await until("a link", () => tab.page.evaluate(() => navigator.clipboard.readText().then((text) => text.includes("name=Lotus") && text)));
  assert.equal(JSON.parse(lifecube("run", link, "--json")).rule, "7,13-14/5-26/16/M");
});

test("on a phone a finger draws, and a second finger cancels the stroke", async (t) => {
  const tab = await site.tab(t, PHONE);
  await tab.open(fragmentFor("--preset", "blinker"));
  await tab.keys("c", "d");
  await tab.waitForStatus(/ 0 alive.*Paused/);
  await tab.swipe((step) => [[120 + 20 * step, 500], [220 + 20 * step, 500]]);
  await tab.swipe((step) => [[100 + 40 * step, 400]]);
  const [, alive] = await tab.waitForStatus(/: ([1-9]\d*) alive.*Paused/);
  assert.ok(alive >= 6, alive);
  await tab.keys("Control+z");
  await tab.waitForStatus(/ 0 alive.*Paused/);
});

test("taps count after a rest, however long they last and though the thumb rolls", async (t) => {
  const tab = await site.tab(t, PHONE);
  await tab.open(fragmentFor("--preset", "blinker"));
  for (const [done, manner] of [{}, { milliseconds: 0 }, { milliseconds: 1500 }, { wobble: 9 }].entries()) {
    await sleep(2000);
    await tab.tap(...STEP, manner);
    await tab.waitForStatus(new RegExp(`Generation ${done + 1}:`));
  }

  // With no cells, only Help's picture is gold.
  await tab.keys("c");
  await tab.tap(...HELP);
  assert.ok((await tab.goldPixels()) > 500);
  await sleep(2000);
  await tab.tap(...CLOSE_HELP);
  assert.ok((await tab.goldPixels()) < 500);
});

test("a tapped field opens a real one, so that the phone's keyboard can fill it", async (t) => {
  const tab = await site.tab(t, PHONE);
  await tab.open(fragmentFor("--preset", "blinker"));
  await tab.tap(...CONTROLS);
  const type = async (name, place, before, text, ending, manner) => {
    const field = tab.page.getByLabel(name, { exact: true });
    await tab.tap(...place, manner);
    await field.waitFor();
    assert.equal(await field.inputValue(), before);
    assert.equal(await tab.page.evaluate(() => document.activeElement.id), "sheet-text");
    // The text is inserted with no key presses, as a phone's keyboard does it.
    await tab.page.keyboard.insertText(text);
    await tab.page.getByRole("button", { name: ending }).tap();
    await field.waitFor({ state: "hidden" });
    await tab.frames(8);
  };
  await type("Rule", RULE_BOX, "B3/S23", "B2/S", "Cancel");
  await type("Rule", RULE_BOX, "B3/S23", "b36/s23", "OK", { milliseconds: 0 });
  await tab.waitForStatus(/under B36\/S23\./);
  await type("States", STATES_BOX, "2", "5", "OK");
  await tab.waitForStatus(/under 23\/36\/5\./);
  await tab.keys("m");
  await tab.waitForStatus(/Generation 1:/);
});

test("where the browser refuses to copy, one more tap does it", async (t) => {
  const tab = await site.tab(t, PHONE);
  await tab.open(fragmentFor("--preset", "blinker"));
  await tab.page.evaluate(async () => {
    await navigator.clipboard.writeText("");
    navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"));
  });
  for (const place of [MENU, COPY_LINK]) await tab.tap(...place);
  await tab.page.getByRole("button", { name: "Copy" }).tap();
  const link = await until("a link", () => tab.page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(JSON.parse(lifecube("run", link, "--json")).alive, 3);
});

test("a swipe that starts on a slider scrolls the controls, unless it goes sideways", async (t) => {
  const tab = await site.tab(t, PHONE);
  await tab.open(fragmentFor("--preset", "coral", "--soup", "4"));
  const [ruleHeader, worldHeader, densityY] = [[50, 416], [50, 474], 658];
  for (const place of [CONTROLS, ruleHeader, worldHeader]) await tab.tap(...place);
  const soup = async () => new URLSearchParams(new URL(await tab.copiedLink()).hash).get("soup");
  const labels = () => tab.screenshot({ clip: { x: 0, y: 400, width: 70, height: 330 } });
  const [first, unscrolled] = [await soup(), await labels()];

  await tab.swipe((step) => [[200 + 20 * step, densityY + step]]);
  const dragged = await soup();
  assert.notEqual(dragged, first);
  assert.ok(unscrolled.equals(await labels()));

  await tab.swipe((step) => [[120 + step, densityY - 25 * step]]);
  assert.equal(await soup(), dragged);
  assert.ok(!unscrolled.equals(await labels()));
});

test("turning the phone keeps what is being typed", async (t) => {
  const tab = await site.tab(t, PHONE);
  await tab.open(fragmentFor("--preset", "blinker"));
  for (const place of [CONTROLS, RULE_BOX]) await tab.tap(...place);
  await tab.page.getByLabel("Rule", { exact: true }).fill("B36/S23");
  await tab.page.setViewportSize({ width: 844, height: 390 });
  await tab.frames(10);
  await tab.page.getByRole("button", { name: "OK" }).tap();
  await tab.waitForStatus(/under B36\/S23\./);
});

test("on a phone a pattern is pasted, then saved for Golly under a new name", async (t) => {
  const tab = await site.tab(t, PHONE);
  await tab.open(fragmentFor("--preset", "blinker"));
  const [openText, textArea, openAsWorld] = [[310, 226], [200, 430], [80, 512]];
  const [save, nameBox, rleChoice, saveButton] = [[310, 318], [200, 290], [100, 375], [42, 606]];
  const fill = async (text) => {
    await tab.page.getByRole("textbox").fill(text);
    await tab.page.getByRole("button", { name: "OK" }).tap();
    await tab.frames(8);
  };
  for (const place of [MENU, openText, textArea]) await tab.tap(...place);
  await fill("#N Penta\nx = 10, y = 3\n2bo4bo$2ob4ob2o$2bo4bo!");
  await tab.tap(...openAsWorld);
  await tab.waitForStatus(/^Penta.* 12 alive/);

  for (const place of [MENU, save, nameBox]) await tab.tap(...place);
  await fill("mine");
  await tab.tap(...rleChoice);
  const saved = await tab.download(() => tab.tap(...saveButton));
  assert.equal(saved.name, "mine.rle");
  assert.equal(JSON.parse(lifecube("identify", saved.path, "--json")).period, 15);
});

test("the tools bring a small pattern close enough for a finger", async (t) => {
  const tab = await site.tab(t, PHONE);
  await tab.open(fragmentFor("--preset", "blinker"));
  const [tools, inspect, middle] = [[157, 710], [210, 81], [195, 478]];
  for (const place of [tools, inspect]) await tab.tap(...place);
  await tab.frames(20);
  await tab.tap(middle[0] + 40, middle[1]);
  await tab.waitForStatus(/Cell \(1, 0\) is alive.*Under-population/);
  await tab.tap(...STEP);
  await tab.waitForStatus(/Generation 1:.*Cell \(1, 0\) is empty/);
});
