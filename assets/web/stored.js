// What the browser keeps between visits. `src/storage/browser.rs` is the other side.

const PREFIX = "lifecube-";

/**
 * The keys that this tab has claimed, each with the text that it last wrote there.
 * @type {Map<string, string | undefined>}
 */
const claimed = new Map();

/**
 * Storage may be full or forbidden, and then throws.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  // An embedded world looks the same to everyone, and leaves nothing behind.
  if (embed.isOn()) return undefined;
  try {
    return use();
  } catch {
    return undefined;
  }
}

window.stored = {
  read: (name) => attempt(() => localStorage.getItem(PREFIX + name)) ?? undefined,
  remove: (name) => attempt(() => localStorage.removeItem(PREFIX + name)),
  lastAutosave: () => [...claimed.values()].at(-1),

  write(name, text) {
    const key = PREFIX + name;
    if (claimed.has(key)) claimed.set(key, text);
    return attempt(() => {
      localStorage.setItem(key, text);
      return true;
    }) ?? false;
  },

  claim(name) {
    claimed.set(PREFIX + name, undefined);
    // The browser releases the lock when the tab closes or crashes.
    navigator.locks?.request(PREFIX + name, () => new Promise(() => {})).catch(() => {});
  },

  async unclaimedNames() {
    const locks = await navigator.locks?.query().catch(() => undefined);
    const held = locks?.held?.map((lock) => lock.name) ?? [];
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const isFree = (/** @type {string} */ key) => !held.includes(key) && !claimed.has(key);
    return keys.filter((key) => key.startsWith(PREFIX) && isFree(key)).map((key) => key.slice(PREFIX.length));
  },
};

// Plain HTTP has no locks, so there another tab can be offered this one's work, and decline it.
addEventListener("storage", ({ key, newValue }) => {
  const text = key && claimed.get(key);
  if (key && text && newValue === null) attempt(() => localStorage.setItem(key, text));
});
