// Tests the first second of loading, a second visit, a new release, and the page embedded in another.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { after, test } from "node:test";
import { fragmentFor, startSite, until } from "./site.js";

const site = await startSite();
after(() => site.close());

const BLINKER = fragmentFor("--preset", "blinker");
const EMBED = [254, 222];
const SMALL = { viewport: { width: 800, height: 520 } };

function serve(t, rewrite) {
  const usual = site.host.rewrite;
  site.host.rewrite = rewrite;
  t.after(() => Object.assign(site.host, { rewrite: usual, isDown: false }));
}

const keptFiles = (tab) =>
  tab.page.evaluate(async () => {
    const [name] = await caches.keys();
    return name ? (await (await caches.open(name)).keys()).map((request) => request.url) : [];
  });

const keptPage = (tab) => tab.page.evaluate(async (address) => (await caches.match(address))?.text(), site.address);

async function firstVisit(t) {
  const tab = await site.tab(t, { ...SMALL, serviceWorkers: "allow" });
  await tab.open(BLINKER);
  await until("the release to be kept", () => keptPage(tab));
  return tab;
}

test("a still shows while the program is on its way, and a pasted link has a picture", async (t) => {
  const tab = await site.tab(t, SMALL);
  await tab.page.route("**/*.wasm", () => {});
  await tab.page.goto(site.address, { waitUntil: "commit" });
  await until("gold cubes", async () => (await tab.goldPixels()) > 2000);
  assert.ok(await tab.page.locator("#progress").isVisible());
  const preview = await tab.page.locator("meta[property='og:image']").getAttribute("content");
  assert.equal((await fetch(new URL(preview.split("/").pop(), site.address))).status, 200);
});

test("a second visit downloads nothing, works offline, and can be installed", async (t) => {
  serve(t, site.host.rewrite);
  const tab = await firstVisit(t);
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // A test's browser profile is always a private one.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  assert.deepEqual((await devtools.send("Page.getAppManifest")).errors, []);

  await tab.page.goto("about:blank");
  site.host.sent.length = 0;
  await tab.open(BLINKER);
  await tab.frames(20);
  assert.deepEqual(site.host.sent, []);

  await devtools.send("Network.clearBrowserCache");
  await tab.page.goto("about:blank");
  site.host.isDown = true;
  await tab.open(`index.html${fragmentFor("--preset", "glider")}`);
  await tab.keys("m");
  await tab.waitForStatus(/^Glider.*Generation 1:/);
  assert.equal((await tab.download(() => tab.keys("s"))).name, "lifecube-glider-1.png");
});

test("a new release waits until it is whole, leaves open work alone, and then replaces the old", async (t) => {
  const first = await firstVisit(t);
  await first.paste("#N Work\nx = 7, y = 1\n7o!");
  await first.waitForStatus(/^Work.*Paused/);
  await first.keys("d");
  await first.frames(8);
  await first.drag([700, 380], [700, 380]);
  const [work] = await first.waitForStatus(/^Work.* 8 alive.*Paused/);
  const oldWorker = (await keptFiles(first)).find((file) => file.includes("/worker-")).slice(site.address.length);
  const newWorker = "worker-0123456789abcdef.js";
  let isWhole = false;
  let asked = 0;
  serve(t, async (name, read) => {
    if (name === oldWorker) return null;
    if (name === newWorker) return ++asked && isWhole ? read(oldWorker) : null;
    return name === "index.html" ? String(await read(name)).replace(oldWorker, newWorker) : read(name);
  });

  const second = await first.sibling();
  await second.open(BLINKER);
  await until("the missing file to be asked for", () => asked > 0);
  assert.ok((await keptPage(second)).includes(oldWorker));
  isWhole = true;
  await second.page.reload();
  await until("the new release", async () => (await keptPage(second)).includes(newWorker));
  await second.page.close();

  // A screenshot needs the old release's worker, which the host no longer has.
  await first.page.bringToFront();
  assert.equal((await first.waitForStatus(/.*Paused/))[0], work);
  await first.download(() => first.keys("s"));
  await first.page.reload();
  await first.waitForMessage(/Work was kept/);
  assert.ok((await first.page.content()).includes(newWorker));
  await until("the old release to go", async () => !(await keptFiles(first)).includes(site.address + oldWorker));
});

test("a release that cannot start is replaced, and so is a damaged file of a good one", async (t) => {
  const tab = await site.tab(t, { ...SMALL, serviceWorkers: "allow", allowsErrors: true });
  await tab.open(BLINKER);
  await until("the release to be kept", () => keptPage(tab));
  const good = await keptPage(tab);
  const broken = good.replaceAll(/<script.*?<\/script>/gs, (script) => `<!-- ${script} -->`);
  let page = broken;
  serve(t, (name, read) => (name === "index.html" ? page : read(name)));
  await tab.page.reload();
  await until("the broken release to be kept", async () => (await keptPage(tab)) === broken);
  page = good;
  await tab.page.reload();
  await until("the mended release to be kept", async () => (await keptPage(tab)) === good);

  const wasm = (await keptFiles(tab)).find((file) => file.endsWith(".wasm"));
  await tab.page.evaluate(async (wasm) => (await caches.open((await caches.keys())[0])).put(wasm, new Response("cut")), wasm);
  await tab.page.reload();
  await tab.page.getByRole("button", { name: "Reload" }).waitFor();
  await until("the program to be stored again", () => tab.page.evaluate(async (wasm) => (await (await caches.match(wasm)).blob()).size > 3, wasm));
  await tab.page.reload();
  await tab.waitForStatus(/^Blinker/);
});

test("an embed whose link is cut off says so, and shows no other world", async (t) => {
  for (const fragment of [BLINKER.slice(0, -12), "#v", ""]) {
    const tab = await site.tab(t, SMALL);
    await tab.page.goto(`${site.address}?embed${fragment}`);
    await tab.page.locator("#message").filter({ hasText: "Cannot open the link" }).waitFor();
    await tab.frames(8);
    assert.equal(await tab.goldPixels(), 0);
    assert.ok(await tab.page.locator("#embed-play").isHidden());
    await tab.page.close();
  }
});

test("an embedded world plays, steps, shares the scrolling, sleeps out of sight and keeps nothing", async (t) => {
  const tab = await site.tab(t, SMALL);
  await tab.open(fragmentFor("--rule", "B3/S23", "--size", "60", "--soup", "full"));
  await tab.keys("l");
  await tab.waitForMessage(/link is on the clipboard/);
  await tab.frames();
  await tab.click(...EMBED);
  await tab.waitForMessage(/code is on the clipboard/);
  const code = await tab.page.evaluate(() => navigator.clipboard.readText());
  const blog = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 3000px">${code}<p>A post.</p>`;
  serve(t, (name, read) => (name === "blog.html" ? blog : read(name)));
  await tab.page.goto(`${site.address}blog.html`);
  await tab.page.evaluate(() => localStorage.clear());

  const frame = tab.page.frameLocator("iframe");
  await frame.locator("#cover").waitFor({ state: "hidden" });
  const generation = async () => Number((await frame.locator("#world").getAttribute("aria-label")).match(/Generation (\d+)/)?.[1]);
  const scrolled = () => tab.page.evaluate(() => scrollY);
  assert.equal(await tab.page.evaluate(() => document.activeElement.tagName), "BODY");
  assert.ok((await frame.getByRole("link", { name: "Open in Lifecube" }).getAttribute("href")).startsWith(`${site.address}#v=1&`));
  await frame.getByRole("button", { name: "Step" }).click();
  await until("a step", async () => (await generation()) === 1);

  await tab.page.mouse.move(300, 200);
  await tab.page.mouse.wheel(0, 60);
  await until("the page to scroll", async () => (await scrolled()) === 60);
  await tab.click(300, 200);
  const gold = await tab.goldPixels();
  await tab.keys("c");
  await tab.page.mouse.wheel(0, 300);
  await until("the world to shrink", async () => (await tab.goldPixels()) < 0.7 * gold);
  assert.equal(await scrolled(), 60);
  assert.equal(await generation(), 1);

  await frame.getByRole("button", { name: "Play" }).click();
  await frame.getByRole("button", { name: "Pause" }).waitFor();
  await tab.page.evaluate(() => scrollTo(0, 2000));
  await tab.frames(30);
  const asleep = await generation();
  await sleep(1500);
  assert.equal(await generation(), asleep);
  await tab.page.evaluate(() => scrollTo(0, 0));
  await until("it to play on", async () => (await generation()) > asleep + 2);
  assert.equal(await tab.page.evaluate(() => localStorage.length), 0);
});
