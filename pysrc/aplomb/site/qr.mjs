// Writes and reads QR codes. The page imports this only when it first shows a code or scans.
import decodeQR from "qr/decode.js";

export { default as encodeQR } from "qr";

const canvas = document.createElement("canvas");
const context = canvas.getContext("2d", { willReadFrequently: true });

// Gives the text of the code in the middle square of a video's frame, or "" if none can be read.
// It reads at the camera's own resolution: at the size on the screen, a full code is too fine.
export function readFrame(video) {
  const { videoWidth: width, videoHeight: height } = video;
  const side = Math.min(width, height);
  if (!side) return "";
  canvas.width = side;
  canvas.height = side;
  context.drawImage(video, (side - width) >> 1, (side - height) >> 1);
  try {
    return decodeQR(context.getImageData(0, 0, side, side));
  } catch {
    return ""; // the library throws for every frame that has no code in it
  }
}
