import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { countGold, fragmentFor, lifecube, startSite, until, withFields } from "./site.js";

const site = await startSite();
const folder = await mkdtemp(join(tmpdir(), "lifecube-"));
after(() => Promise.all([site.close(), rm(folder, { recursive: true })]));

/** A small 2D pattern opens at about 21 pixels a cell, in a window of 1280x720. */
const cellAt = (x, y) => [798 + 21 * x, 360 + 21 * y];

test("it plays, takes keys with no click, edits the rule and downloads a screenshot", async (t) => {
  const tab = await site.tab(t);
  await tab.open();
  await tab.waitForStatus(/Generation [1-9].*Playing/);
  await tab.keys("Space", "0", "m", "m");
  await tab.waitForStatus(/Generation 2:.*Paused/);
  assert.ok((await tab.goldPixels()) > 3000);

  const picture = await tab.download(() => tab.keys("s"));
  assert.equal(picture.name, "lifecube-445-2.png");
  assert.ok(countGold(await readFile(picture.path)) > 3000);

  await tab.click(200, 95);
  await tab.keys("Control+a");
  await tab.frames();
  await tab.page.keyboard.type("4-7/6-8/9/c");
  await tab.frames();
  await tab.keys("Enter");
  await tab.waitForStatus(/under 4-7\/6-8\/9\/C\. Generation 2: [1-9]/);
});

test("a copied link reopens with the same cells, from the same place", async (t) => {
  const first = await site.tab(t);
  await first.open();
  await first.keys("Space", "ArrowRight", "o", "m", "m", "m", "f");
  const [before] = await first.waitForStatus(/Lotus.*Generation 3:.*Paused\./);
  const link = await first.copiedLink();
  assert.ok(link.startsWith(`${site.address}#v=1&`) && link.length < site.address.length + 240, link);

  const second = await site.tab(t);
  await second.open(new URL(link).hash);
  assert.equal((await second.waitForStatus(/.*Paused\./))[0], before);
  assert.equal(await second.copiedLink(), link);
});

test("the browser and the native build reach the same cells from one link", async (t) => {
  const tab = await site.tab(t);
  await tab.open();
  await tab.keys("Space");
  for (const world of [
    ["--preset", "pyroclastic", "--size", "70x66x40", "--seed", "9", "-n", "40"],
    ["--rule", "3/3/4/H", "--edges", "infinite", "-n", "41"],
    ["--preset", "jellyfish", "--size", "40", "-n", "12"],
    ["--rule", "B2-a3/S12:K70*+1,45", "-n", "43"],
    ["--preset", "tlife", "-n", "44"],
    ["--preset", "acorn", "-n", "3000"],
  ]) {
    const fragment = fragmentFor(...world);
    await tab.page.evaluate((fragment) => (location.hash = fragment), fragment);
    await tab.waitForStatus(new RegExp(`Generation ${world.at(-1)}:.*Paused`));
    const saved = await tab.download(async () => {
      await tab.keys("Control+s");
      await tab.frames(8);
      await tab.keys("Enter");
    });
    const cells = async (source) => {
      lifecube("run", source, "-o", `${saved.path}.csv`);
      return readFile(`${saved.path}.csv`, "utf8");
    };
    assert.equal(await cells(saved.path), await cells(site.address + fragment));
  }
});

test("bad links leave a working app, and a far one can be stopped", async (t) => {
  const tab = await site.tab(t);
  await tab.open(fragmentFor("--preset", "coral").slice(0, -12));
  await tab.waitForStatus(/^445.*Playing/);
  await tab.page.evaluate((fragment) => (location.hash = fragment), fragmentFor("--rule", "4/4/5", "--size", "600"));
  await tab.frames(10);
  await tab.waitForStatus(/^445/);

  await tab.keys("Space");
  // The world is chaotic, so that no jump can reach the generation.
  const chaos = fragmentFor("--preset", "seeds", "--size", "200", "--edges", "wrap", "--soup", "full");
  await tab.go(withFields(chaos, { gen: 3e10 }));
  await tab.waitForStatus(/^Seeds.*Generation [1-9].*Working/);
  await tab.keys("Escape");
  assert.ok(Number((await tab.waitForStatus(/Generation (\d+).*Paused/))[1]) < 3e10);
});

test("patterns open by paste, drop and the file chooser", async (t) => {
  const tab = await site.tab(t);
  await tab.open();
  await tab.keys("Space");
  await tab.paste("#N Pasted\nx = 3, y = 1\n3o!");
  await tab.waitForStatus(/^Pasted.* 3 alive/);
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["OO\nOO"], "dropped.cells"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await tab.waitForStatus(/^dropped.* 4 alive/);
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.keys("Control+o")]);
  await chooser.setFiles({ name: "chosen.csv", mimeType: "text/csv", buffer: Buffer.from("0,0,0\n0,0,1") });
  await tab.waitForStatus(/^chosen.* 2 alive/);
  await until("gold cubes", async () => (await tab.goldPixels()) > 50);

  const isCancelled = (type) => tab.page.evaluate((type) => !document.getElementById("world").dispatchEvent(new MouseEvent(type, { cancelable: true })), type);
  assert.ok(await isCancelled("contextmenu"));
});

test("a pattern that lacks its rule table opens when that is dropped, and a link carries the table", async (t) => {
  const tab = await site.tab(t);
  await tab.open();
  const drop = (name, text) => tab.drop({ [name]: text });
  await drop("still.rle", "x = 3, y = 1, rule = Still\nABA!");
  await tab.waitForMessage(/"Still\.rule"/);
  await drop("Still.rule", "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\n");
  await tab.waitForStatus(/^still.*under Still.* 3 /);
  assert.equal(JSON.parse(lifecube("run", await tab.copiedLink(), "--json")).rule, "Still");
});

test("a missing WebGL2, a failed download and a lost context each get a plain message", async (t) => {
  const says = (tab, text) => tab.page.locator("#message").filter({ hasText: text }).waitFor();
  const plain = await site.tab(t, { allowsErrors: true });
  await plain.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await plain.page.goto(site.address);
  await says(plain, "needs WebGL2");

  for (const file of ["**/*.wasm", "**/lifecube-*.js"]) {
    const offline = await site.tab(t, { allowsErrors: true });
    await offline.page.route(file, (route) => route.abort());
    await offline.page.goto(site.address);
    await says(offline, "could not be downloaded");
  }

  const lost = await site.tab(t, { allowsErrors: true });
  await lost.open();
  await lost.page.evaluate(() => document.getElementById("world").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await says(lost, "took away");
});

test("a glider drawn with the mouse flies, is identified, survives a reload and is undone", async (t) => {
  const tab = await site.tab(t, { viewport: { width: 1280, height: 720 } });
  await tab.open(fragmentFor("--preset", "glider"));
  await tab.keys("c", "d");
  await tab.waitForStatus(/ 0 alive.*Paused/);
  await tab.click(...cellAt(0, -1));
  await tab.click(...cellAt(1, 0));
  await tab.page.mouse.move(...cellAt(-1, 1));
  await tab.page.mouse.down();
  await tab.page.mouse.move(...cellAt(1, 1));
  await tab.page.mouse.up();
  await tab.waitForStatus(/ 5 alive.*Paused/);
  await tab.keys("m", "m", "m", "m", "i");
  await tab.waitForStatus(/Generation 4: 5 alive.*A spaceship with period 4: c\/4 diagonal/);
  await tab.keys("Control+z");
  await tab.waitForStatus(/Generation 0: 2 alive.*Paused/);

  await tab.page.goto("about:blank");
  await tab.open();
  await tab.frames(10);
  await tab.click(380, 166);
  await tab.waitForStatus(/Generation 0: 2 alive/);
});

test("the Export panel records a GIF", async (t) => {
  const tab = await site.tab(t, { viewport: { width: 1280, height: 720 } });
  await tab.open(fragmentFor("--preset", "glider-4555"));
  await tab.keys("x");
  await tab.frames(10);
  await tab.click(100, 105);
  const film = await tab.download(() => tab.click(56, 370));
  const probe = "-v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0".split(" ");
  assert.equal(execFileSync("ffprobe", [...probe, film.path], { encoding: "utf8" }).trim(), "400,300,60");
});

test("a pattern from a forum is pasted, identified and saved for Golly", async (t) => {
  const tab = await site.tab(t);
  await tab.open();
  await tab.keys("Space");
  await tab.paste("Code: Select all\n    x = 10, y = 3, rule = B3/S23\n    2bo4bo$2ob4ob2o$2bo4bo!");
  await tab.waitForStatus(/ 12 alive.*Paused/);
  await tab.keys("i");
  await tab.waitForStatus(/An oscillator with period 15/);
  const saved = await tab.download(async () => {
    await tab.keys("Control+s");
    await tab.frames(8);
    await tab.keys("p", "1", "5", "End", "Backspace", "Backspace", "l", "e", "Enter");
  });
  assert.equal(saved.name, "p15.rle");
  assert.match(execFileSync("bgolly", ["-m", "15", saved.path], { encoding: "utf8" }), /15: 12\s*$/);
});

test("a flat picture under a 3D rule is pasted as one layer", async (t) => {
  const tab = await site.tab(t);
  await tab.open();
  await tab.keys("Space");
  await tab.paste("Rule: B3/S2,3\n.#.\n..#\n###");
  await tab.waitForStatus(/ 5 alive.*Paused/);
  await tab.keys("m", "m", "m", "m", "m", "m");
  await tab.waitForStatus(/ 112 alive.*Paused/);
});

test("Inspect shows each of Conway's four rules on a drawn blinker", async (t) => {
  const tab = await site.tab(t, { viewport: { width: 1280, height: 720 } });
  await tab.open(fragmentFor("--preset", "blinker"));
  await tab.keys("c", "d");
  await tab.waitForStatus(/ 0 alive.*Paused/);
  const drawRow = async (y) => {
    await tab.page.mouse.move(...cellAt(-1, y));
    await tab.page.mouse.down();
    await tab.page.mouse.move(...cellAt(1, y));
    await tab.page.mouse.up();
  };
  const explains = async (x, y, words) => {
    await tab.page.mouse.move(...cellAt(x, y));
    await tab.waitForStatus(words);
  };
  await drawRow(0);
  await tab.waitForStatus(/ 3 alive.*Paused/);
  await tab.page.mouse.move(...cellAt(-1, 0));
  await tab.keys("w");
  await tab.waitForStatus(/Cell \(-1, 0\).*1 live neighbour,.* die\. Under-population/);
  await explains(0, 0, /2 live neighbours.* stay alive\. Survival/);
  await explains(0, 1, /is empty.*3 live neighbours.* be born\. Reproduction/);
  await tab.keys("m");
  await tab.waitForStatus(/Generation 1: 3 alive.*Paused.*is alive.* Under-population/);
  await tab.keys("n", "d");
  await tab.waitForStatus(/Generation 0: 3 alive.*Paused/);
  await drawRow(1);
  await tab.waitForStatus(/ 6 alive.*Paused/);
  await tab.keys("w");
  await explains(0, 0, /5 live neighbours.* die\. Over-population/);
});

test("it jumps trillions of generations, and a jump through chaos can be stopped", async (t) => {
  const tab = await site.tab(t, { viewport: { width: 800, height: 520 } });
  const goTo = async (generation) => {
    await tab.keys("j");
    await tab.frames(8);
    await tab.page.keyboard.type(generation);
    await tab.frames();
    await tab.keys("Enter");
  };
  await tab.open(fragmentFor("--preset", "cantor-dust"));
  await tab.waitForStatus(/Generation 1398101: 8589934592 alive/);
  assert.ok((await tab.goldPixels()) > 1000);
  await goTo("1e12");
  await tab.waitForStatus(/Generation 1000000000000: 549755813888 alive/);

  // The start-up preset wraps, and comes to repeat every 60 generations.
  await tab.go(fragmentFor("--preset", "445"));
  await tab.waitForStatus(/^445/);
  await goTo("1e12");
  const { alive } = JSON.parse(lifecube("run", "--preset", "445", "-n", "100000", "--json"));
  await tab.waitForStatus(new RegExp(`Generation 1000000000000: ${alive} alive`));

  await tab.go(fragmentFor("--rule", "B2/S", "--edges", "infinite"));
  await tab.waitForStatus(/Generation 0:/);
  await goTo("2^40");
  await tab.frames(20);
  await tab.keys("Escape");
  await tab.waitForStatus(/Generation [1-9]\d{0,4}:.*Paused/);
});

test("while a large file is read, the camera answers and Esc keeps the world", async (t) => {
  const tab = await site.tab(t, { viewport: { width: 800, height: 520 } });
  await tab.open(fragmentFor("--preset", "pulsar"));
  const gold = await tab.goldPixels();
  const buffer = Buffer.from(`x = 6000, y = 7500\n${`${"ob".repeat(3000)}$`.repeat(7500)}!`);
  await writeFile(join(folder, "large.rle"), buffer);
  // The worker's turns are held back, so that the file is still on its way however fast the machine is.
  const [worker] = tab.page.workers();
  await worker.evaluate(() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message) {
      globalThis.goOn = () => (MessagePort.prototype.postMessage = post).call(this, message);
    };
  });
  await tab.page.setInputFiles("#chooser", join(folder, "large.rle"));
  await tab.waitForStatus(/Opening a file/);
  await tab.page.mouse.move(600, 300);
  await tab.page.mouse.wheel(0, 400);
  await until("the world to shrink", async () => (await tab.goldPixels()) < 0.7 * gold);
  await tab.keys("Escape", "m");
  await tab.waitForStatus(/^Pulsar.*Working/);
  await worker.evaluate(() => globalThis.goOn());
  await tab.waitForStatus(/^Pulsar.*Generation 1:.*Paused/);
});

test("the browser's own decoding of a GIF or a JPEG gives the desktop's cells", async (t) => {
  const tab = await site.tab(t, { viewport: { width: 800, height: 520 } });
  await tab.open(fragmentFor("--preset", "blinker"));
  for (const name of ["shapes.gif", "shapes.jpg"]) {
    const path = join(folder, name);
    execFileSync("convert", ["-size", "64x48", "xc:white", "+antialias", "-draw", "rectangle 5,5 20,30 circle 40,20 50,20", path]);
    await tab.page.setInputFiles("#chooser", path);
    await tab.waitForStatus(new RegExp(`^${name},.* ${JSON.parse(lifecube("run", path, "--json")).alive} alive`));
  }
  await tab.page.setInputFiles("#chooser", { name: "cut.gif", mimeType: "image/gif", buffer: Buffer.from("GIF89a") });
  await tab.waitForMessage(/Cannot open cut\.gif: the picture is damaged/);
});

test("a worker that fails or does not arrive gets a plain message", async (t) => {
  const missing = await site.tab(t, { allowsErrors: true });
  await missing.page.context().route("**/worker-*.js", (route) => route.abort());
  await missing.page.goto(site.address);
  await missing.page.getByText("could not be downloaded").waitFor();

  const failing = await site.tab(t, { allowsErrors: true });
  await failing.open(fragmentFor("--preset", "blinker"));
  await failing.page.evaluate(() => window.workers.send(new Uint8Array([255])));
  await failing.page.getByText("stopped on a fault").waitFor();
});
