// The page in another site's frame, with `?embed` in its address. `src/app/platform/web/embed.rs` is the other side.

const url = new URL(location.href);
const isOn = url.searchParams.has("embed");

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = element("world");

let isInSight = true;

/** @type {(order: "play" | "step" | "wake") => void} */
let deliver = () => {};

window.embed = {
  isOn: () => isOn,
  isInSight: () => isInSight,

  connect(receiver) {
    deliver = receiver;
  },

  showPlaying(isPlaying) {
    const label = isPlaying ? "Pause" : "Play";
    if (element("embed-play").textContent !== label) element("embed-play").textContent = label;
  },
};

function showBar() {
  url.searchParams.delete("embed");
  element("embed-open").setAttribute("href", url.href);
  element("embed-play").addEventListener("click", () => deliver("play"));
  element("embed-step").addEventListener("click", () => deliver("step"));
  element("embed-bar").hidden = false;
  // It is of another world than this one.
  element("still").remove();
}

/** The wheel and fingers are the outer page's until the world is clicked, and again once it has been left. */
function shareScrolling() {
  const letGo = () => canvas.classList.add("passive");
  letGo();
  addEventListener("blur", letGo);
  canvas.addEventListener("pointerup", () => canvas.classList.remove("passive"));
  addEventListener("wheel", (event) => canvas.classList.contains("passive") && event.stopImmediatePropagation(), true);
  new IntersectionObserver((entries) => {
    isInSight = entries.at(-1)?.isIntersecting ?? true;
    if (isInSight) deliver("wake");
    else letGo();
  }).observe(canvas);
}

if (isOn) {
  showBar();
  shareScrolling();
  // Only the bar's buttons change the world.
  for (const type of ["keydown", "keyup", "paste", "drop", "dragover"]) {
    addEventListener(type, (event) => event.stopImmediatePropagation(), true);
  }
}
