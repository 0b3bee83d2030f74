// After "no board": the player drags a box around it, and the picture is read again.

import { byId, place, pointIn } from "./dom.js";

const SMALLEST_SIDE = 16; // pixels; less is a slip of the finger
const KEY_STEP = 0.02; // of the picture's side
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1] };

const [dialog, sheet, picture] = ["crop-dialog", "crop-sheet", "crop-picture"].map(byId);
let size = [0, 0];
let corners = []; // where the drag began, and where it is
let tryAgain = null;

const inside = (point) =>
  point.map((at, axis) => Math.round(Math.min(size[axis], Math.max(0, at))));

function box() {
  const [[x, y], [toX, toY]] = corners;
  return [Math.min(x, toX), Math.min(y, toY), Math.abs(toX - x), Math.abs(toY - y)];
}

function mark(...points) {
  corners = points.map(inside);
  const [x, y, width, height] = box();
  const outside = `M0 0H${size[0]}V${size[1]}H0zM${x} ${y}h${width}v${height}h${-width}z`;
  byId("crop-shade").setAttribute("d", outside);
  place(byId("crop-box"), box());
  byId("crop-apply").disabled = Math.min(width, height) < SMALLEST_SIDE;
}

function show(blob, image, tried, apply) {
  [size, tryAgain] = [[image.naturalWidth, image.naturalHeight], apply];
  URL.revokeObjectURL(picture.getAttribute("href"));
  picture.setAttribute("href", URL.createObjectURL(blob));
  place(picture, [0, 0, ...size]);
  sheet.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  const [x, y, width, height] = tried ?? [0, 0, ...size];
  mark([x, y], [x + width, y + height]);
  dialog.showModal();
}

/** The remedy to offer, or null if this browser cannot show the file. `tried` is the last box. */
export async function cropOffer(blob, tried, apply) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  try {
    // Not `decode`, as the browser would keep the pixels though they may never be shown.
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    return { name: "Crop it", act: () => show(blob, image, tried, apply) };
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

sheet.addEventListener("pointerdown", (event) => {
  sheet.setPointerCapture(event.pointerId);
  mark(pointIn(sheet, event), pointIn(sheet, event));
});
sheet.addEventListener("pointermove", (event) => {
  if (sheet.hasPointerCapture(event.pointerId)) mark(corners[0], pointIn(sheet, event));
});
sheet.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const [axis, sign] = ARROWS[event.key];
  corners[event.shiftKey ? 1 : 0][axis] += sign * KEY_STEP * size[axis];
  mark(...corners);
});

byId("crop-apply").addEventListener("click", () => {
  dialog.close();
  tryAgain(box());
});
