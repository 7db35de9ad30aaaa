// The storage that lasts between visits. `src/storage/browser.rs` is the other side.

const PREFIX = "lifecube-";

/**
 * The key that this tab is writing its work to, the text that it last wrote there, and the function that unlocks the key.
 * @type {{ key: string, text?: string, release: () => void } | undefined}
 */
let claimed;

/**
 * Calls `use`, and returns undefined if it throws, as storage does when full or forbidden.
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

function allNames() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

window.stored = {
  read: (name) => attempt(() => localStorage.getItem(PREFIX + name)) ?? undefined,
  remove: (name) => attempt(() => localStorage.removeItem(PREFIX + name)),
  names: () => allNames().join("\n"),
  lastAutosave: () => claimed?.text,

  write(name, text) {
    const key = PREFIX + name;
    if (claimed?.key === key) claimed.text = text;
    return attempt(() => {
      localStorage.setItem(key, text);
      return true;
    }) ?? false;
  },

  claim(name) {
    claimed?.release();
    const key = PREFIX + name;
    const released = new Promise((release) => (claimed = { key, release: () => release(undefined) }));
    // The browser also releases the lock when the tab closes or crashes.
    navigator.locks?.request(key, () => released).catch(() => {});
  },

  async unclaimedNames() {
    const locks = await navigator.locks?.query().catch(() => undefined);
    const held = locks?.held?.map((lock) => lock.name) ?? [];
    return allNames().filter((name) => !held.includes(PREFIX + name));
  },
};
