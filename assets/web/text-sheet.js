// A real text field over the canvas, for what a browser allows only there: a phone's keyboard, and
// copying that it has refused. `src/app/platform/web/screen_keyboard.rs` is the other side.

const canvas = /** @type {HTMLElement} */ (document.getElementById("world"));
const sheet = /** @type {HTMLDialogElement} */ (document.getElementById("sheet"));
const [label, field, accept] = /** @type {[HTMLElement, HTMLTextAreaElement, HTMLElement]} */ (
  ["sheet-label", "sheet-text", "sheet-accept"].map((id) => document.getElementById(id))
);

/** Whether the last input was a finger or a pen lifting. */
let wasTapped = false;

/** @type {(text: string | undefined) => void} */
let deliver = () => {};

/** @type {(isAccepted: boolean) => void} */
let finish = () => {};

/** @param {{ prompt: string, verb: string, text: string, readOnly: boolean }} request */
function show({ prompt, verb, text, readOnly }) {
  label.textContent = prompt;
  accept.textContent = verb;
  Object.assign(field, { value: text, readOnly });
  sheet.showModal();
  field.select();
}

/** @param {boolean} isAccepted */
function close(isAccepted) {
  // Copying needs the field on screen, and the tap that asked for it.
  finish(isAccepted);
  sheet.close();
  canvas.focus();
  wasTapped = false;
}

window.textSheet = {
  connect(receiver) {
    deliver = receiver;
  },

  offerKeyboard(name, text) {
    if (!wasTapped || sheet.open) return;
    finish = (isAccepted) => deliver(isAccepted ? field.value : undefined);
    show({ prompt: name || "Type or paste", verb: "OK", text, readOnly: false });
  },

  offerCopy(text, report) {
    if (sheet.open) return report(false);
    finish = (isAccepted) => {
      field.select();
      // execCommand is used because the Clipboard API has refused, or is missing under plain HTTP.
      report(isAccepted && document.execCommand("copy"));
    };
    show({ prompt: "The browser asks you to confirm this copy.", verb: "Copy", text, readOnly: true });
  },
};

addEventListener("pointerup", (event) => (wasTapped = event.pointerType !== "mouse"), true);
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (wasTapped = false), true);
// A browser follows a tap with a click, which would land on the sheet that the tap has opened.
canvas.addEventListener("touchend", (event) => {
  if (event.cancelable) event.preventDefault();
  if (!sheet.open && !embed.isOn()) canvas.focus();
});

accept.addEventListener("click", () => close(true));
document.getElementById("sheet-cancel")?.addEventListener("click", () => close(false));
sheet.addEventListener("cancel", (event) => {
  event.preventDefault();
  close(false);
});
field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  close(true);
});
// Clipboard events stop at the sheet, because the app listens for them on the whole page.
for (const type of ["copy", "cut", "paste"]) sheet.addEventListener(type, (event) => event.stopPropagation());
