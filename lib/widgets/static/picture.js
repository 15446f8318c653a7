// The live picture: paints frames without flicker, and turns the pointer into drags.

const REACH = 14; // pixels within which a handle is grabbed where it lies, without a jump

/** ImageDecoder, where the browser has it, saves a Blob's trip through another process. */
async function decode(data, type) {
  if (!window.ImageDecoder) return createImageBitmap(new Blob([data], { type }));
  const decoder = new ImageDecoder({ data, type });
  const { image } = await decoder.decode();
  decoder.close();
  return image;
}

function picture(model, send) {
  const canvas = h("canvas", { role: "img" });
  const element = h("div", { class: "bc-picture" }, canvas);
  let newest = 0;
  let held = null;

  async function paint() {
    const number = ++newest;
    const bitmap = await decode(model.get("frame"), "image/jpeg");
    if (number > (canvas.dataset.frame ?? 0)) {
      const [width, height] = [bitmap.displayWidth ?? bitmap.width, bitmap.displayHeight ?? bitmap.height];
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      canvas.getContext("2d", { alpha: false }).drawImage(bitmap, 0, 0);
      canvas.dataset.frame = number;
    }
    bitmap.close();
  }

  /** The pointer's place as shares of the picture, and the nearest handle of the axes under it. */
  function locate(event) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
    const [padX, padY] = [REACH / width, REACH / height];
    let nearest = null;
    for (const handle of model.get("state").handles) {
      const [x0, y0, x1, y1] = handle.box;
      if (x < x0 - padX || x > x1 + padX || y < y0 - padY || y > y1 + padY) continue;
      const [dx, dy] = [(handle.x ?? x) - x, (handle.y ?? y) - y];
      const distance = Math.hypot(dx * width, dy * height);
      const close = distance <= REACH;
      // Within reach, a point wins over a line that passes by it.
      const rank = distance - (close && handle.x !== null && handle.y !== null ? REACH : 0);
      if (!nearest || rank < nearest.rank) nearest = { ...handle, rank, close, dx, dy };
    }
    const inside = ([, [x0, y0, x1, y1]]) => x0 <= x && x <= x1 && y0 <= y && y <= y1;
    return { x, y, nearest, target: model.get("state").targets.find(inside)?.[0] };
  }

  function cursor({ nearest: handle, target }) {
    if (!handle) return target === undefined ? "" : "pointer";
    if (!handle.close) return "pointer";
    return handle.y === null ? "ew-resize" : handle.x === null ? "ns-resize" : "move";
  }

  function drag(event) {
    const { x, y } = locate(event);
    const [dx, dy] = held.close ? [held.dx, held.dy] : [0, 0];
    send({ drag: held.name, x: x + dx, y: y + dy }, `drag ${held.name}`);
  }

  canvas.onpointerdown = (event) => {
    held = event.button === 0 ? locate(event).nearest : null;
    if (!held) return;
    event.preventDefault();
    canvas.setPointerCapture(event.pointerId);
    if (!held.close) drag(event);
  };
  canvas.onpointermove = (event) => {
    if (held) drag(event);
    else canvas.style.cursor = cursor(locate(event));
  };
  canvas.onclick = (event) => {
    const { target } = locate(event);
    if (target !== undefined) send({ click: target });
  };
  canvas.onpointerup = canvas.onpointercancel = () => (held = null);

  // Ask for frames with as many pixels as the screen gives the picture.
  let asked = 0;
  let timer;
  const sizes = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const width = Math.round(element.clientWidth * window.devicePixelRatio);
      if (width && width !== asked) send({ width: (asked = width) }, "width");
    }, 100);
  });
  sizes.observe(element);

  model.on("change:frame", paint);
  paint();
  return {
    element,
    show({ summary, handles }) {
      canvas.setAttribute("aria-label", summary);
      canvas.style.touchAction = handles.length ? "pan-y" : "";
    },
    close: () => sizes.disconnect(),
  };
}
