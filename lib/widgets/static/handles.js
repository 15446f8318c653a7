// Shows where a picture can be grabbed, and turns the pointer into drags and clicks.

import { h, setAttribute } from "./dom.js";
import { gripOf, meant, nearest, shapeOf, targetAt } from "./reach.js";

/** @import { Channel, ExplorerState, Handle, Send } from "./protocol.d.ts" */
/** @import { Grasp } from "./reach.js" */

/** Pixels within which a handle is grabbed. A finger's reach is half of `--touch` in widgets.css. */
const [REACH, FINGER_REACH] = [14, 22];
const CURSORS = { point: "move", upright: "ew-resize", level: "ns-resize" };

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** @param {Handle} handle */
function placeOf(handle) {
  const { x, y } = gripOf(handle);
  const [left, top, right, bottom] = handle.box;
  const width = handle.x === null ? `width: ${percent(right - left)};` : "";
  const height = handle.y === null ? `height: ${percent(bottom - top)};` : "";
  return `left: ${percent(x)}; top: ${percent(y)}; ${width}${height}`;
}

/**
 * @param {HTMLElement} frame the picture
 * @param {Channel<ExplorerState>} channel
 * @param {Send} send
 * @returns {() => void} brings the grips up to date
 */
export function handles(frame, channel, send) {
  /** @type {HTMLElement[]} */
  const grips = [];
  /** @type {{grasps: Grasp[], pointerId: number, tap: boolean} | undefined} */
  let held;
  /** @type {string | undefined} */
  let lit;

  function show() {
    const { handles } = channel.state;
    for (const [i, handle] of handles.entries()) {
      grips[i] ??= frame.appendChild(h("div"));
      const active = handle.name === lit ? " bc-active" : "";
      setAttribute(grips[i], "class", `bc-grip bc-${shapeOf(handle)}${active}`);
      setAttribute(grips[i], "data-handle", handle.name);
      setAttribute(grips[i], "style", placeOf(handle));
    }
    for (const grip of grips.splice(handles.length)) grip.remove();
  }

  /** @param {Handle | undefined} handle */
  function light(handle) {
    if (lit === handle?.name) return;
    lit = handle?.name;
    show();
  }

  /** @param {MouseEvent} event */
  function locate({ clientX, clientY }) {
    const { left, top, width, height } = frame.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / height, width, height };
  }

  /**
   * @param {{grasps: Grasp[]}} hold which keeps only one, once it is clear which is meant
   * @param {PointerEvent} event
   */
  function drag(hold, event) {
    const pointer = locate(event);
    const grasp = meant(hold.grasps, pointer);
    if (!grasp) return;
    const { handle, dx, dy } = grasp;
    hold.grasps = [grasp];
    if (!held?.tap) light(handle);
    send({ drag: handle.name, x: pointer.x + dx, y: pointer.y + dy }, `drag ${handle.name}`);
  }

  /** @param {PointerEvent} event */
  function hover(event) {
    const pointer = locate(event);
    const [grasp] = nearest(channel.state.handles, pointer, REACH);
    const clickable = grasp || targetAt(channel.state.targets, pointer) !== undefined;
    frame.style.cursor = grasp?.close ? CURSORS[shapeOf(grasp.handle)] : clickable ? "pointer" : "";
    light(grasp?.close ? grasp.handle : undefined);
  }

  frame.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const finger = event.pointerType === "touch";
    const grasps = nearest(channel.state.handles, locate(event), finger ? FINGER_REACH : REACH);
    // Away from the grips a finger may be starting to scroll, so nothing moves until it lifts.
    const tap = finger && !grips.some((grip) => grip === event.target);
    held = grasps.length ? { grasps, pointerId: event.pointerId, tap } : undefined;
    if (!held || tap) return;
    event.preventDefault();
    frame.setPointerCapture(event.pointerId);
    light(grasps[0].handle);
    if (!grasps[0].close) drag(held, event);
  };
  frame.onpointermove = (event) => {
    if (!held) hover(event);
    else if (held.pointerId === event.pointerId && !held.tap) drag(held, event);
  };
  frame.onpointerup = frame.onpointercancel = (event) => {
    if (held?.pointerId !== event.pointerId) return;
    if (held.tap && event.type === "pointerup") drag(held, event);
    held = undefined;
  };
  frame.onpointerleave = () => light(held?.grasps[0].handle);
  frame.onclick = (event) => {
    const target = targetAt(channel.state.targets, locate(event));
    if (target !== undefined) send({ click: target });
  };
  return show;
}
