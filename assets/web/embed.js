// Runs the page in another site's iframe, with `?embed` in its address. `src/app/platform/web/embed.rs` is the other side.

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
  // The placeholder picture shows the start-up world, and not the embedded one.
  element("still").remove();
}

/** Lets the wheel and fingers scroll the outer page until the world is clicked, and again once it loses the focus. */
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
  // Keys, pastes and drops are blocked, so that only the bar's buttons change the world.
  for (const type of ["keydown", "keyup", "paste", "drop", "dragover"]) {
    addEventListener(type, (event) => event.stopImmediatePropagation(), true);
  }
}
