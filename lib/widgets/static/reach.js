// What a pointer is at. Places are shares of the picture from its top left, and distances are pixels.

/** @import { Box, Handle } from "./protocol.d.ts" */
/** @typedef {{x: number, y: number, width: number, height: number}} Pointer on a picture of that size */

/**
 * @typedef {object} Grasp
 * @property {Handle} handle
 * @property {boolean} close whether it is within reach, and so is taken where it lies, with no jump
 * @property {number} dx from the pointer to the handle, if it is close
 * @property {number} dy
 */

/**
 * Where a handle's grip is: in the middle of a line, and at the edge if the handle is beyond its panel.
 * @param {Handle} handle
 */
export function gripOf({ x, y, box: [left, top, right, bottom] }) {
  return {
    x: Math.min(Math.max(x ?? (left + right) / 2, left), right),
    y: Math.min(Math.max(y ?? (top + bottom) / 2, top), bottom),
  };
}

/** @type {(box: Box, pointer: Pointer, margin: number) => boolean} */
function within([left, top, right, bottom], { x, y, width, height }, margin) {
  const [mx, my] = [margin / width, margin / height];
  return left - mx <= x && x <= right + mx && top - my <= y && y <= bottom + my;
}

/**
 * The nearest handle of the panel under the pointer.
 * @param {Handle[]} handles
 * @param {Pointer} pointer
 * @param {number} reach
 * @returns {Grasp | undefined}
 */
export function nearest(handles, pointer, reach) {
  let found;
  let best = Infinity;
  for (const handle of handles) {
    if (!within(handle.box, pointer, reach)) continue;
    const grip = gripOf(handle);
    const dx = handle.x === null ? 0 : grip.x - pointer.x;
    const dy = handle.y === null ? 0 : grip.y - pointer.y;
    const distance = Math.hypot(dx * pointer.width, dy * pointer.height);
    const close = distance <= reach;
    // Within reach, a point wins over a line that passes by it.
    const rank = distance - (close && handle.x !== null && handle.y !== null ? reach : 0);
    if (rank >= best) continue;
    best = rank;
    found = { handle, close, dx: close ? dx : 0, dy: close ? dy : 0 };
  }
  return found;
}

/**
 * The name of the first target under the pointer.
 * @param {[string, Box][]} targets
 * @param {Pointer} pointer
 */
export const targetAt = (targets, pointer) =>
  targets.find(([, box]) => within(box, pointer, 0))?.[0];
