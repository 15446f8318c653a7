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

/** @param {Handle} handle */
export const shapeOf = ({ x, y }) => (y === null ? "upright" : x === null ? "level" : "point");

/** Pixels that a pointer must move before its direction can be trusted. */
const PULL = 4;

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
 * The nearest handle of the panel under the pointer, and then any that are about as near.
 * @param {Handle[]} handles
 * @param {Pointer} pointer
 * @param {number} reach
 * @returns {Grasp[]}
 */
export function nearest(handles, pointer, reach) {
  /** @type {{rank: number, grasp: Grasp}[]} */
  const ranked = [];
  for (const handle of handles) {
    if (!within(handle.box, pointer, reach)) continue;
    const grip = gripOf(handle);
    const dx = handle.x === null ? 0 : grip.x - pointer.x;
    const dy = handle.y === null ? 0 : grip.y - pointer.y;
    const distance = Math.hypot(dx * pointer.width, dy * pointer.height);
    const close = distance <= reach;
    // Within reach, a point wins over a line that passes by it.
    const rank = distance - (close && handle.x !== null && handle.y !== null ? 2 * reach : 0);
    ranked.push({ rank, grasp: { handle, close, dx: close ? dx : 0, dy: close ? dy : 0 } });
  }
  ranked.sort((a, b) => a.rank - b.rank);
  return ranked.filter(({ rank }) => rank <= ranked[0].rank + reach / 4).map((it) => it.grasp);
}

/**
 * Which of handles that lie together the pointer means, once it has left them. Of lines that cross,
 * it is the one that can follow. Of two alike it is the one in front, so that they part: to the
 * right or upwards, that is the later one.
 * @param {Grasp[]} grasps
 * @param {Pointer} pointer
 * @returns {Grasp | undefined}
 */
export function meant(grasps, pointer) {
  if (grasps.length < 2) return grasps[0];
  const pulls = grasps.map((grasp) => {
    const { handle, dx, dy } = grasp;
    const grip = gripOf(handle);
    const right = handle.x === null ? 0 : (pointer.x + dx - grip.x) * pointer.width;
    const up = handle.y === null ? 0 : (grip.y - pointer.y - dy) * pointer.height;
    const front = right ? Math.sign(right) * grip.x : -Math.sign(up) * grip.y;
    return { grasp, length: Math.hypot(right, up), forwards: (right || up) > 0, front };
  });
  const longest = pulls.reduce((a, b) => (b.length > a.length ? b : a));
  if (longest.length < PULL) return undefined;
  return pulls
    .filter(({ grasp }) => shapeOf(grasp.handle) === shapeOf(longest.grasp.handle))
    .reduce((a, b) => (b.front > a.front || (b.front === a.front && b.forwards) ? b : a)).grasp;
}

/**
 * The name of the first target under the pointer.
 * @param {[string, Box][]} targets
 * @param {Pointer} pointer
 */
export const targetAt = (targets, pointer) =>
  targets.find(([, box]) => within(box, pointer, 0))?.[0];
