// The browser decodes GIF and JPEG pictures, so the app need download only a reader for PNG.

const MAX_PIXELS = 8192 * 8192;
const MARKS = ["GIF87a", "GIF89a", "\xff\xd8\xff"];

window.pictures = {
  async asPngIfPicture(file) {
    const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 6).arrayBuffer()));
    if (!MARKS.some((mark) => start.startsWith(mark))) return file;
    // As on the desktop, a pixel's shade is the number in the file.
    const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
      throw new Error("the picture is damaged or too large");
    });
    const { width, height } = bitmap;
    if (width * height > MAX_PIXELS) throw new Error(`a picture of ${width}x${height} is too large: the limit is ${MAX_PIXELS} pixels`);
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d", { willReadFrequently: true })?.drawImage(bitmap, 0, 0);
    return canvas.convertToBlob({ type: "image/png" });
  },
};
