// Trunk calls these hooks while it downloads and starts the app.

export default function loading() {
  return {
    onStart() {
      if (!document.createElement("canvas").getContext("webgl2")) {
        page.fail("Lifecube needs WebGL2, which this browser lacks or has switched off.");
      }
    },

    /** @param {{ current: number, total: number }} bytes */
    onProgress({ current, total }) {
      page.showProgress(current / total);
    },

    /** @param {unknown} error */
    onFailure(error) {
      // Starting the event loop never returns, and may say so by throwing.
      if (String(error).includes("control flow")) return;
      if (error instanceof WebAssembly.CompileError && /simd|0xfd/i.test(error.message)) {
        page.fail("Lifecube needs WebAssembly SIMD, which this browser is too old for.");
      }
      page.failToDownload();
    },
  };
}
