// Runs in JupyterLab's page. Times a control's move to the end of the frame that paints its result.

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const painted = () =>
  new Promise((done) =>
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = done;
      channel.port2.postMessage(0);
    }),
  );

function changed(element, read) {
  const before = read();
  return new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!read() || read() === before) return;
      observer.disconnect();
      done();
    });
    observer.observe(element, { subtree: true, childList: true, attributes: true, characterData: true });
  });
}

async function bringUp(cell) {
  const element = document.querySelectorAll(".jp-CodeCell")[cell].querySelector(".jp-OutputArea");
  for (let i = 0; i < 3; i++) {
    element.scrollIntoView({ block: "center" });
    await sleep(250);
  }
  return element;
}

function setRange(range, position) {
  range.value = position;
  range.dispatchEvent(new Event("input"));
}

/** How to move this output's first slider, or use its picture at some points, and read it. */
function subject(output, how, points) {
  const canvas = output.querySelector(".bc canvas");
  if (!canvas) {
    const handle = output.querySelector(".noUi-handle");
    return {
      move: () => handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" })),
      read: () => output.querySelector("img")?.src ?? output.querySelector(".readout")?.textContent,
    };
  }
  const range = output.querySelector(how === "slide" && points.length ? `[data-control="${points[0]}"] input` : "input[type=range]");
  const pointer = (x, y) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { clientX: left + x * width, clientY: top + y * height, button: 0, preventDefault() {} };
  };
  let count = 0;
  const moves = {
    slide: () => setRange(range, (Number(range.value) + 1) % (Number(range.max) + 1)),
    click: () => canvas.onclick(pointer(...points[count++ % points.length])),
    drag() {
      canvas.setPointerCapture = () => {};
      canvas.onpointerdown(pointer(...points[count++ % points.length]));
      canvas.onpointerup();
    },
  };
  return { move: moves[how], read: () => canvas.dataset.frame };
}

async function timeMoves(cell, moves, how = "slide", points = []) {
  const output = await bringUp(cell);
  const { move, read } = subject(output, how, points);
  const times = [];
  for (let i = 0; i <= moves; i++) {
    await sleep(80 + ((i * 7) % 17)); // so that moves fall on every phase of the screen's refresh
    const result = changed(output, read);
    const start = performance.now();
    move();
    if (await Promise.race([result, sleep(1500).then(() => "no change")])) continue;
    await output.querySelector("img")?.decode();
    await painted();
    times.push(performance.now() - start);
  }
  return times.slice(1);
}

/** Sweep a slider 4 ms a step, watching every screen frame for a blank picture or a jump. */
async function fastDrag(cell) {
  const output = await bringUp(cell);
  const [canvas, range] = ["canvas", "input[type=range]"].map((s) => output.querySelector(s));
  const layout = () => JSON.stringify([canvas, output].map((e) => e.getBoundingClientRect()));
  const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const report = { blank: 0, jumps: 0, moves: 0 };
  const [first, place] = [Number(canvas.dataset.frame), layout()];
  let [last, lastPaint, watching] = [first, 0, true];
  (async () => {
    for (; watching; await painted()) {
      probe.clearRect(0, 0, 1, 1);
      probe.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
      report.blank += probe.getImageData(0, 0, 1, 1).data[0] < 200;
      report.jumps += layout() !== place;
      if (Number(canvas.dataset.frame) !== last) [last, lastPaint] = [Number(canvas.dataset.frame), performance.now()];
    }
  })();
  for (; report.moves < 300; report.moves++) {
    await sleep(4);
    setRange(range, 1 + (report.moves % Number(range.max)));
  }
  const released = performance.now();
  await sleep(2000);
  watching = false;
  return { ...report, frames: last - first, lag: lastPaint - released };
}
