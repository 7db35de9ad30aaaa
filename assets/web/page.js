// The functions that the app calls on the page. `src/app/platform/web/page.rs` is the other side.

// `crates/formats/src/text.rs` has the same limits, and warns when a file that it writes is past them.
const MAX_FILE_BYTES = 100_000_000;
const MAX_SAVED_WORLD_BYTES = 500_000_000;
const SAVED_WORLD_MARK = "// A Lifecube world.";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = element("world");
// The file input is part of the page, since iOS Safari often sends no change event to a detached one.
const chooser = /** @type {HTMLInputElement} */ (element("chooser"));

// winit sizes the canvas by this property where it exists. Under device emulation the property ignores
// the screen's density, whereas winit's fallback, devicePixelRatio, is right everywhere.
Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");

let hasFailed = false;
let isRunning = false;
let isTyping = false;

/** @type {Receiver} */
let deliver = () => {};

/** @param {Delivery} kind @param {string} text */
const deliverText = (kind, text) => deliver(kind, "", new TextEncoder().encode(text));

/** @param {File} file */
async function bytesOf(file) {
  const isSavedWorld = (await file.slice(0, SAVED_WORLD_MARK.length).text()) === SAVED_WORLD_MARK;
  const limit = isSavedWorld ? MAX_SAVED_WORLD_BYTES : MAX_FILE_BYTES;
  if (file.size > limit) throw new Error(`the browser's limit is ${limit / 1e6} MB`);
  const readable = await pictures.asPngIfPicture(file);
  return new Uint8Array(await readable.arrayBuffer());
}

/** Opens files together, since a pattern may come with its rule table. @param {FileList | null | undefined} list */
async function open(list) {
  const files = Array.from(list ?? []);
  const contents = [];
  for (const file of files) {
    try {
      contents.push(await bytesOf(file));
    } catch (error) {
      return tellOfFailure(`Cannot open ${file.name}`, error);
    }
  }
  contents.forEach((bytes, index) => deliver(index + 1 < files.length ? "fileOfMore" : "file", files[index].name, bytes));
}

/** @param {string} failure @param {unknown} error */
function tellOfFailure(failure, error) {
  deliverText("error", `${failure}: ${error instanceof Error ? error.message : error}.`);
}

/**
 * Reports to the service worker, which caches the site. Plain HTTP and some iframes have no service worker or cache.
 * @param {PageReport} report
 */
async function tellServiceWorker(report) {
  await navigator.serviceWorker.register("service-worker.js");
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage(report);
}

window.page = {
  showProgress(share) {
    if (hasFailed) return;
    /** @type {HTMLProgressElement} */ (element("progress")).value = Math.min(share || 0, 1);
    element("message").textContent = share < 1 ? "Loading…" : "Starting…";
  },

  fail(message) {
    if (hasFailed) return;
    hasFailed = true;
    element("message").textContent = message;
    element("progress").hidden = true;
    element("reload").hidden = false;
    element("rescue").hidden = !isRunning || embed.isOn();
    element("embed-bar").hidden = true;
    element("cover").hidden = false;
    if (!isRunning && navigator.serviceWorker?.controller) tellServiceWorker({ hasFailed: true }).catch(() => {});
  },

  crash() {
    page.fail("Lifecube has stopped on a fault. Reload to go on.");
    isRunning = false;
    element("rescue").hidden = !stored.lastAutosave();
  },

  failToDownload: () => page.fail("Lifecube could not be downloaded. Check the connection and try again."),
  hasFailed: () => hasFailed,
  reducesMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
  address: () => location.href.split("#")[0],
  fragment: () => location.hash.slice(1),

  connect(receiver) {
    deliver = receiver;
    isRunning = true;
  },

  reveal() {
    element("cover").hidden = !hasFailed;
    if (!embed.isOn()) canvas.focus();
    tellServiceWorker({ html: document.documentElement.outerHTML }).catch(() => {});
  },

  describe(description, typing, isPlaying) {
    embed.showPlaying(isPlaying);
    isTyping = typing;
    if (canvas.ariaLabel !== description) canvas.ariaLabel = description;
  },

  announce(messages) {
    if (element("announcements").textContent !== messages) element("announcements").textContent = messages;
  },

  chooseFile() {
    // The value is cleared, or choosing the same file again would fire no change event.
    chooser.value = "";
    chooser.click();
  },

  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes.slice()]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  downloadPicture(name, width, height, pixels, link, report) {
    const save = (/** @type {Uint8Array} */ png) => {
      page.download(name, png);
      deliverText("note", report);
    };
    workers.encodePng({ width, height, pixels: pixels.slice(), link }).then(save, (error) => tellOfFailure(`Cannot save ${name}`, error));
  },

  toggleFullScreen() {
    const change = async () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
    change().catch(() => deliverText("error", "This browser does not let a page fill the screen."));
  },

  copy(text) {
    const report = (/** @type {boolean} */ isCopied) => deliverText(isCopied ? "copied" : "notCopied", "");
    const refused = () => textSheet.offerCopy(text, report);
    if (navigator.clipboard) navigator.clipboard.writeText(text).then(() => report(true), refused);
    else refused();
  },

  async findStored() {
    deliverText("stored", (await stored.unclaimedNames()).join("\n"));
  },
};

/** Downloads the user's work: the current world if the app still runs, or the last autosave after a crash. */
function rescue() {
  const autosave = stored.lastAutosave();
  if (isRunning) deliverText("rescue", "");
  else if (autosave) page.download("lifecube-kept.ron", new TextEncoder().encode(autosave));
}

// A script that fails to download fires an error on its element alone, so the listener must capture.
addEventListener("error", (event) => event.target instanceof HTMLScriptElement && page.failToDownload(), true);
element("reload").addEventListener("click", () => location.reload());
element("rescue").addEventListener("click", rescue);
chooser.addEventListener("change", () => open(chooser.files));
canvas.addEventListener("webglcontextlost", () => page.fail("The browser took away Lifecube's graphics. Reload to go on."));
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
// A middle click would start the browser's own scrolling, or paste.
canvas.addEventListener("auxclick", (event) => event.preventDefault());

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files);
});
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (isTyping) return;
  if (text) deliverText("paste", text);
  else open(event.clipboardData?.files);
});

/**
 * A key's letter as the app reads it: in either case, and by its place on a layout such as Russian or Greek.
 * @param {KeyboardEvent} event
 */
const letterOf = ({ key, code }) => (/^\p{ASCII}/u.test(key) ? key : code.replace("Key", "")).toLowerCase();

// The app takes Tab and Ctrl+A, O, S and Y, and every other shortcut stays the browser's.
addEventListener("keydown", (event) => {
  const isChord = event.ctrlKey || event.metaKey;
  // The browser makes text larger and fills the screen by itself, and the app must not do so too.
  if (event.key === "F11" || (isChord && ["+", "=", "-"].includes(event.key))) event.stopPropagation();
  const isOurChord = !event.shiftKey && !event.altKey && ["a", "o", "s", "y"].includes(letterOf(event));
  const isOurs = isChord ? isOurChord : event.key === "Tab";
  if (isOurs && !embed.isOn() && element("cover").hidden && !element("sheet").hasAttribute("open")) event.preventDefault();
}, true);
