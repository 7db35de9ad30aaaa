// Serves dist/ from a subfolder, and drives it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const DIST = new URL("../../dist/", import.meta.url);
const FOLDER = "/some/folder/";
/** A hand holds a button for some frames, which an instant click would not test. */
const PRESS_MILLISECONDS = 120;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

export function lifecube(...args) {
  assert.ok(process.env.LIFECUBE, "LIFECUBE names the native program");
  return execFileSync(process.env.LIFECUBE, args, { encoding: "utf8", stdio: "pipe" });
}

export const fragmentFor = (...args) => new URL(JSON.parse(lifecube("run", ...args, "--link", "--json")).link).hash;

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

export async function startSite() {
  const server = createServer(async (request, response) => {
    const name = request.url.startsWith(FOLDER) ? request.url.slice(FOLDER.length) || "index.html" : "missing";
    const body = await readFile(new URL(name, DIST)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  return {
    address,
    async close() {
      await browser.close();
      server.close();
    },
    /** A tab that fails its test on any console error, or any request that leaves the folder. */
    async tab(test, { allowsErrors = false, ...options } = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await browser.newContext({ viewport: { width: 1100, height: 660 }, permissions, ...options });
      const page = await context.newPage();
      page.setDefaultTimeout(300_000);
      const problems = [];
      page.on("console", (message) => {
        // Bevy writes its errors as plain logs.
        if (message.type() === "error" || message.text().startsWith("%cERROR")) problems.push(message.text());
      });
      page.on("pageerror", (error) => problems.push(String(error)));
      page.on("request", (request) => request.url().startsWith(address) || problems.push(request.url()));
      test.after(async () => {
        await context.close();
        if (!allowsErrors) assert.deepEqual(problems, []);
      });
      return new Tab(page, address);
    },
  };
}

class Tab {
  constructor(page, address) {
    Object.assign(this, { page, address });
  }

  async open(fragment = "") {
    await this.page.goto(this.address + fragment);
    await this.page.locator("#cover").waitFor({ state: "hidden" });
  }

  /** Waits until what the canvas tells screen readers matches. */
  async says(pattern) {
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

  /** The finger rolls `wobble` pixels before it lifts. */
  async tap(x, y, { milliseconds = PRESS_MILLISECONDS, wobble = 0 } = {}) {
    const input = await this.page.context().newCDPSession(this.page);
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await sleep(milliseconds);
    if (wobble) await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + wobble, y }] });
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.frames(8);
  }

  /** `fingersAt` gives the place of each finger at steps 0 to 4. */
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

  async gold() {
    return countGold(await this.page.screenshot());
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
