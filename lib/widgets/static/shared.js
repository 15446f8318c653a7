// Joined in front of every widget's script. The other side of this protocol is view.py.

/** An element with attributes, listeners (on...) and children. Strings become text, never HTML. */
function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

const button = (text, onclick) => h("button", { type: "button", onclick }, text);
const uniqueId = () => `bc-${Math.random().toString(36).slice(2)}`;

/** A root for our controls. JupyterLab would take its keys as commands: A adds a cell. */
function root(name, attributes, ...children) {
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter")) return;
    event.stopPropagation();
    // The notebook has already cancelled Enter by the time that it gets here.
    const pressable = event.target.matches("button, summary");
    if (event.key === "Enter" && event.defaultPrevented && pressable) event.target.click();
  }
  return h("div", { class: `bc ${name}`, onkeydown, ...attributes }, ...children);
}

const SILENCE = 4000;
const NO_REPLY =
  "No reply from Python. If no cell is still running, choose Kernel ▸ Restart Kernel and Run up to " +
  "Selected Cell. If you have stopped Jupyter, start it again first.";
const UNPROMPTED = ["width", "seen"]; // these may wait behind other cells, and nobody minds

/** Sends one request at a time. A waiting request is replaced by a newer one with its key. */
function connect(model, { onAnswer, onSilence }) {
  const waiting = [];
  let sent = null;
  let overdue = false;
  let timer;

  function next() {
    if (sent || !waiting.length) return;
    [sent, overdue] = [waiting.shift(), false];
    timer = setTimeout(() => {
      overdue = true;
      if ([sent, ...waiting].some(({ key }) => !UNPROMPTED.includes(key))) onSilence(NO_REPLY);
    }, SILENCE);
    model.set("request", sent.request);
    model.save_changes();
  }

  model.on("change:answered", () => {
    if (model.get("answered") === sent?.request.id) {
      clearTimeout(timer);
      sent = null;
      queueMicrotask(next);
    }
    onAnswer();
  });

  return {
    send(request, key = null) {
      if (key && waiting.at(-1)?.key === key) waiting.pop();
      if (overdue) sent = null; // a reply that was lost must not block all that follows
      const id = uniqueId();
      waiting.push({ request: { ...request, id }, key });
      next();
      return id;
    },
    heard: () => clearTimeout(timer),
    isWaiting: (key) => sent?.key === key || waiting.some((entry) => entry.key === key),
  };
}
