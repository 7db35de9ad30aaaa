// A Web Worker's script. Its first message gives it the program and a task. `src/app/launch/browser/worker.rs` is the other side.

/** @type {Service} */
let service;

// Turns are scheduled by message, which unlike a timer has no delay and still lets requests in between turns.
const turns = new MessageChannel();
let isTurnDue = false;

function askForTurn() {
  if (!isTurnDue) turns.port1.postMessage(null);
  isTurnDue = true;
}

turns.port2.onmessage = () => {
  isTurnDue = false;
  if (service.turn()) askForTurn();
};

globalThis.isWorker = true;
globalThis.worker = {
  connect(open, push, turn, encode) {
    service = { open, push, turn, encode };
  },

  answer(view) {
    const bytes = view.slice();
    postMessage(bytes, { transfer: [bytes.buffer] });
  },

  log: (message) => console.error(message),
};

/** @param {Program & { task: Task }} order */
async function begin({ script, module, task }) {
  const { default: instantiate } = await import(script);
  await instantiate({ module_or_path: module });
  if ("picture" in task) {
    const { width, height, pixels, link } = task.picture;
    service.encode(width, height, pixels, link);
    return;
  }
  onmessage = ({ data }) => {
    service.push(data);
    askForTurn();
  };
  service.open(task.fragment);
  askForTurn();
}

// A rejection is reported as an error, because the page would not hear of a rejected promise.
onmessage = ({ data }) => begin(data).catch(reportError);
