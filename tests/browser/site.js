// Serves dist/ from a subfolder, and drives it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { crc32 } from "node:zlib";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const DIST = process.env.SITE ? pathToFileURL(`${process.env.SITE}/`) : new URL("../../dist/", import.meta.url);
const FOLDER = "/some/folder/";
/** A hand holds a button for some frames, which an instant click would not test. */
const PRESS_MILLISECONDS = 120;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml", ".json": "application/json", ".png": "image/png", ".webp": "image/webp" };

export function lifecube(...args) {
  assert.ok(process.env.LIFECUBE, "LIFECUBE names the native program");
  return execFileSync(process.env.LIFECUBE, args, { encoding: "utf8", stdio: "pipe" });
}

export const fragmentFor = (...args) => new URL(JSON.parse(lifecube("run", ...args, "--link", "--json")).link).hash;

/** A link's fragment with some fields changed, or removed where the value is null, and its checksum corrected. */
export function withFields(fragment, changes) {
  const fields = fragment.slice(1).split("&").filter((field) => !["sum", ...Object.keys(changes)].includes(field.split("=")[0]));
  const added = Object.entries(changes).filter(([, value]) => value !== null).map((field) => field.join("="));
  const body = [...fields, ...added].join("&");
  return `#${body}&sum=${crc32(decodeURIComponent(body)).toString(16).padStart(8, "0")}`;
}

export async function until(what, check) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(150)) {
    const result = await check();
    if (result) return result;
  }
  assert.fail(`timed out waiting for ${what}`);
}

export function countGold(png) {
  const { data } = PNG.sync.read(png);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.subarray(at, at + 3);
    count += Number(red > 150 && red > green && green > 100 && blue < red / 2);
  }
  return count;
}

/** Serves the site as a static host does: a file has an ETag, and is not sent to a browser that already has it. */
export async function startSite() {
  const host = { sent: [], isDown: false, rewrite: (name, read) => read(name) };
  const read = (name) => readFile(new URL(name, DIST)).catch(() => null);
  const server = createServer(async (request, response) => {
    if (host.isDown) return request.socket.destroy();
    const [path] = request.url.split("?");
    const name = path.startsWith(FOLDER) ? path.slice(FOLDER.length) || "index.html" : "missing";
    const body = await host.rewrite(name, read);
    if (!body) return response.writeHead(404).end();
    const etag = `"${crc32(body)}"`;
    if (request.headers["if-none-match"] === etag) return response.writeHead(304, { etag }).end();
    host.sent.push(name);
    response.writeHead(200, { etag, "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    // With no GPU these flags select Mesa's llvmpipe, which draws twice as fast as Chromium's own SwiftShader.
    args: ["--use-angle=gl-egl", "--enable-gpu", "--ignore-gpu-blocklist"],
  });
  return {
    address,
    host,
    async close() {
      await browser.close();
      server.close();
    },
    /** A tab that fails its test on any console error, or any request that leaves the folder. */
    async tab(test, { allowsErrors = false, ...options } = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      // A service worker would hide the files from the tests that withhold them.
      const context = await browser.newContext({ viewport: { width: 1100, height: 660 }, permissions, serviceWorkers: "block", ...options });
      context.setDefaultTimeout(300_000);
      await context.addInitScript(recordAnnouncements);
      const problems = [];
      context.on("console", (message) => {
        // Bevy writes its errors as plain logs.
        if (message.type() === "error" || message.text().startsWith("%cERROR")) problems.push(message.text());
      });
      context.on("weberror", (error) => problems.push(String(error.error())));
      context.on("request", (request) => request.url().startsWith(address) || problems.push(request.url()));
      test.after(async () => {
        await context.close();
        if (!allowsErrors) assert.deepEqual(problems, []);
      });
      return new Tab(await context.newPage(), address);
    },
  };
}

/** Runs in the page, and records every message, since one may disappear before a slow test looks for it. */
function recordAnnouncements() {
  window.announced = [];
  addEventListener("DOMContentLoaded", () => {
    const region = document.getElementById("announcements");
    let shown = [];
    const record = () => {
      const lines = region.textContent.split("\n");
      window.announced.push(...lines.filter((line) => !shown.includes(line)));
      shown = lines;
    };
    if (region) new MutationObserver(record).observe(region, { childList: true });
  });
}

class Tab {
  constructor(page, address) {
    Object.assign(this, { page, address });
    // Playwright catches choosers only from a moment after the first listener, and a key press can beat that.
    page.on("filechooser", () => {});
  }

  async open(fragment = "") {
    await this.page.goto(this.address + fragment);
    await this.page.locator("#cover").waitFor({ state: "hidden" });
  }

  /** Another tab of the same browser profile. */
  async sibling() {
    return new Tab(await this.page.context().newPage(), this.address);
  }

  /** Follows a link without loading the page again. */
  async go(fragment) {
    await this.page.evaluate((fragment) => (location.hash = fragment), fragment);
  }

  /** Drops files together, given as texts by their names. */
  async drop(texts) {
    await this.page.evaluate((texts) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, texts);
  }

  /** Waits for a message that matches, and forgets it and all before it. */
  async waitForMessage(pattern) {
    const take = (source) => {
      const index = window.announced.findIndex((line) => line.match(source));
      return index < 0 ? undefined : window.announced.splice(0, index + 1).at(-1);
    };
    return until(pattern, () => this.page.evaluate(take, pattern.source)).catch(async (error) => {
      assert.fail(`${error.message} among ${JSON.stringify(await this.page.evaluate(() => window.announced))}`);
    });
  }

  /** The messages on screen now. */
  async messages() {
    await this.frames(8);
    return this.page.locator("#announcements").textContent();
  }

  /** Types a name into the Save dialog. */
  async save(name) {
    await this.keys("Control+s");
    await this.frames(8);
    await this.page.keyboard.type(name);
    await this.frames();
    await this.keys("Enter");
  }

  async drag([x, y], [toX, toY]) {
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(toX, toY);
    await this.page.mouse.up();
  }

  /** Waits until what the canvas tells screen readers matches. */
  async waitForStatus(pattern) {
    return until(pattern, async () => (await this.page.locator("#world").getAttribute("aria-label")).match(pattern));
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async frames(count = 4) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames();
    await this.page.mouse.click(x, y, { delay: PRESS_MILLISECONDS });
    await this.frames();
  }

  /** Taps with a finger that rolls `wobble` pixels before it lifts. */
  async tap(x, y, { milliseconds = PRESS_MILLISECONDS, wobble = 0 } = {}) {
    const input = await this.page.context().newCDPSession(this.page);
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await sleep(milliseconds);
    if (wobble) await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + wobble, y }] });
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.frames(8);
  }

  /** Swipes. `fingersAt` gives the place of each finger at steps 0 to 4. */
  async swipe(fingersAt) {
    const input = await this.page.context().newCDPSession(this.page);
    for (let step = 0; step <= 4; step++) {
      const touchPoints = fingersAt(step).map(([x, y], id) => ({ x, y, id }));
      await input.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      await this.frames(2);
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.frames(20);
  }

  /** Takes a screenshot after the first paint, since Chromium refuses to capture a page before that. */
  async screenshot(options) {
    await until("the first paint", () => this.page.evaluate(() => performance.getEntriesByName("first-contentful-paint").length));
    return this.page.screenshot(options);
  }

  async goldPixels() {
    return countGold(await this.screenshot());
  }

  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), path: await download.path() };
  }

  async copiedLink() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.keys("l");
    const link = await until("a link", () => this.page.evaluate(() => navigator.clipboard.readText()));
    await this.keys("Escape");
    await this.frames();
    return link;
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.keys("Control+v");
  }
}
