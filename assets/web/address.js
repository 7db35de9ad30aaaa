// The address bar and the browser's history. `src/app/launch/address.rs` is the other side.
//
// Each entry of the history remembers its world and the autosave of the work on it, so Back and Forward return to both.

/** @typedef {{ load: number, opening: number, autosave?: string }} Entry */

/** Tells this load of the page from others, whose opened worlds are gone. */
const load = Math.random();

/** Whether the next world to settle is the one that the present entry asked for. */
let isArriving = true;

/** @type {Parameters<typeof address.connect>[0] | undefined} */
let visit;

/** Whether the entry changed before the app could hear of it, or its work is to come back with a new load. */
let isVisitOwed = false;

/** @returns {Entry | null} */
const presentEntry = () => history.state;

function arrive() {
  const entry = presentEntry();
  isArriving = true;
  isVisitOwed = !visit;
  visit?.(entry?.load === load ? entry.opening : undefined, entry?.autosave, page.fragment());
}

window.address = {
  connect(receiver) {
    visit = receiver;
    if (isVisitOwed) arrive();
  },

  follow(opening, autosave) {
    // A frame's entries would be added to the history of the page around it.
    if (embed.isOn()) return;
    const old = presentEntry();
    const isSameWorld = old?.load === load && old.opening === opening;
    const isEntrysWorld = isSameWorld || isArriving;
    const entry = { load, opening, autosave: autosave ?? (isEntrysWorld ? old?.autosave : undefined) };
    isArriving = false;
    if (isSameWorld && entry.autosave === old.autosave) return;
    try {
      // An entry with neither a link nor work is not worth going back to, so flipping through presets adds none.
      if (isEntrysWorld || !(location.hash || old?.autosave)) history.replaceState(entry, "");
      else history.pushState(entry, "", page.address());
    } catch {
      // Safari refuses a hundred changes in quick succession, and a later frame tries again.
    }
  },
};

addEventListener("popstate", arrive);

// A reload only offers the work, since that world may be what made the page fail.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
isVisitOwed = navigation?.type === "back_forward" && Boolean(presentEntry()?.autosave);
