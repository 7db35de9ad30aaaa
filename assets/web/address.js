// The address bar and the browser's history. `src/app/launch/browser/address.rs` is the other side.
//
// Each entry of the history remembers its world and the autosave of the work on it, so Back and Forward return to both.

/** @typedef {{ load: number, opening: number, autosave?: string }} Entry */

/** Identifies this load of the page. The worlds opened in other loads are gone. */
const load = Math.random();

/** Whether the next world to finish opening is the one that the current history entry asked for. */
let isArriving = true;

/** @type {Parameters<typeof address.connect>[0] | undefined} */
let visit;

/** Whether the app must open the current entry on connecting: the entry changed earlier, or has an autosave to restore. */
let hasPendingNavigation = false;

/** @returns {Entry | null} */
const presentEntry = () => history.state;

function arrive() {
  const entry = presentEntry();
  isArriving = true;
  hasPendingNavigation = !visit;
  visit?.(entry?.load === load ? entry.opening : undefined, entry?.autosave, page.fragment());
}

window.address = {
  connect(receiver) {
    visit = receiver;
    if (hasPendingNavigation) arrive();
  },

  follow(opening, autosave) {
    // An iframe's entries would be added to the history of the page around it.
    if (embed.isOn()) return;
    const old = presentEntry();
    const isSameWorld = old?.load === load && old.opening === opening;
    const isEntrysWorld = isSameWorld || isArriving;
    const entry = { load, opening, autosave: autosave ?? (isEntrysWorld ? old?.autosave : undefined) };
    isArriving = false;
    if (isSameWorld && entry.autosave === old.autosave) return;
    try {
      // A history entry with no link and no autosave is replaced, so that browsing presets does not fill the Back list.
      if (isEntrysWorld || !(location.hash || old?.autosave)) history.replaceState(entry, "");
      else history.pushState(entry, "", page.address());
    } catch {
      // Safari refuses a hundred changes in quick succession, and a later frame tries again.
    }
  },
};

addEventListener("popstate", arrive);

// A reload offers the autosave without opening it, since that world may be what made the page fail.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
hasPendingNavigation = navigation?.type === "back_forward" && Boolean(presentEntry()?.autosave);
