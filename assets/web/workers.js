// Starts the workers, and talks to them. Each runs the page's own compiled program, by way of `worker.js`.

/** @type {Program} */
let program;

/** @type {Worker} */
let session;

/** @param {Task} task @param {Transferable[]} moved */
function start(task, moved) {
  const { src } = /** @type {HTMLScriptElement} */ (document.getElementById("worker-script"));
  const worker = new Worker(src, { type: "module" });
  worker.postMessage({ ...program, task }, moved);
  return worker;
}

window.workers = {
  prepare(script, module) {
    program = { script, module };
  },

  startSession(fragment, receive) {
    session = start({ fragment }, []);
    session.addEventListener("message", ({ data }) => receive(data));
    // A script that failed to download gives a plain Event, and a crash gives an ErrorEvent.
    session.addEventListener("error", (event) => (event instanceof ErrorEvent ? page.crash() : page.failToDownload()));
  },

  read(message, offset, target) {
    const part = message.subarray(offset, offset + target.length);
    target.set(part);
    return part.length;
  },

  send(request) {
    const bytes = request.slice();
    session.postMessage(bytes, [bytes.buffer]);
  },

  // A picture gets a worker of its own, so that the world plays on and the memory is freed afterwards.
  encodePng(picture) {
    const worker = start({ picture }, [picture.pixels.buffer]);
    /** @type {Promise<Uint8Array>} */
    const png = new Promise((resolve, reject) => {
      worker.addEventListener("message", ({ data }) => resolve(data));
      worker.addEventListener("error", (event) => reject(new Error(event.message ?? "part of Lifecube could not be downloaded")));
    });
    return png.finally(() => worker.terminate());
  },
};
