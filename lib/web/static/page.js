// Makes a page of the web edition live.

import { Notice } from "../../course/jupyter/labextensions/bayes-course/notice.js";
import { answerBar, download } from "./answer_bar.js";
import { Answers, textOf } from "./answers.js";
import { Python } from "./python.js";
import { Slot } from "./slot.js";

/** @import { PageData } from "./types.d.ts" */

const ROOT = new URL("../../../", import.meta.url);
const CANNOT_START = "Python could not start here, so the pictures on this page are stills.";
const FIRST = ["explorer.js", "card.js"];

/** @type {PageData} */
const data = JSON.parse(document.getElementById("bc-page")?.textContent ?? "");
const waking = new Notice(document.body, "bc-notice-waking");
const trouble = new Notice(document.body, "bc-notice-trouble");
/** @type {Slot[]} */
let slots = [];

const answers = new Answers(`bayes-course ${ROOT.pathname}`, {
  onLines: (lines) => python?.send({ lines }),
  onTrouble(error) {
    const why = error?.name === "QuotaExceededError" ? "storage is full" : "storage is turned off";
    const text = `This browser's ${why}, so your answers last only while this page is open.`;
    trouble.show(text, { label: "Download them", act: () => download(answers) });
  },
});

function giveUp() {
  for (const slot of slots) slot.giveUp();
  document.body.dataset.wake = "failed";
  waking.show(CANNOT_START, { label: "Close", act: () => waking.hide() });
}

function startPython() {
  const address = (/** @type {string} */ name) => new URL(name, ROOT).href;
  const { pyodide, archives } = data.runtime;
  const runtime = { pyodide: address(pyodide), archives: archives.map(address) };
  try {
    return new Python(
      { runtime, env: { BAYES_COURSE_FORGET: data.lecture ? "1" : "" } },
      {
        lines: () => textOf(answers.lines),
        onSaved: (lines) => answers.add(lines),
        onChange: wakeNext,
        onFailure: giveUp,
      },
    );
  } catch {
    giveUp();
  }
}

/** One at a time, so that the reader's own moves never wait behind many. @param {unknown} [changed] */
function wakeNext(changed) {
  const slot = slots.find(({ channel }) => channel === changed);
  if (slot?.channel.status === "live") slot.wake();
  else slot?.giveUp();
  if (!changed && document.body.dataset.wake === "failed") return;
  const having = (/** @type {string} */ status) => slots.filter((x) => x.channel.status === status);
  if (having("asked").length) return;
  const asleep = having("asleep");
  // The nearest explorer and the nearest card go first.
  const started = new Set(having("live").map(({ channel }) => channel.script));
  const untried = asleep.filter(
    ({ channel }) => FIRST.includes(channel.script ?? "") && !started.has(channel.script),
  );
  const [next] = (untried.length ? untried : asleep).sort(
    (a, b) => a.distance() - b.distance() || 0,
  );
  document.body.dataset.wake = next ? "waking" : "live";
  if (next) {
    waking.show(`Waking the page… ${slots.length - asleep.length} of ${slots.length}`);
    python?.open(next.channel);
  } else {
    const failed = having("failed").length;
    waking.show(failed ? `Live, but for ${failed} that could not start.` : "Live.");
    waking.hide(failed ? 8000 : 1500);
  }
}

/** A link to an explorer is its id, "=", and its settings. Python checks those. */
function followLink() {
  const [, id, written] = /^#([\w-]+)=(.*)/s.exec(location.hash) ?? [];
  const slot = slots.find(({ channel }) => channel.widget.id === id && channel.state?.size);
  if (!slot) return;
  const request = { follow: new URLSearchParams(`s=${written}`).get("s") };
  if (slot.channel.status === "asleep") slot.channel.first = [request];
  else slot.channel.post({ ...request, id: "link" });
  slot.node.scrollIntoView({ block: "center", behavior: "instant" });
}

/** The widgets' colours follow JupyterLab's attribute, and the theme here is Furo's. */
function followTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  function apply() {
    const { dataset } = document.body;
    const dark = dataset.theme === "dark" || (dataset.theme === "auto" && system.matches);
    dataset.jpThemeLight = String(!dark);
  }
  system.addEventListener("change", apply);
  new MutationObserver(apply).observe(document.body, { attributeFilter: ["data-theme"] });
  apply();
}

const python = data.widgets.length ? startPython() : undefined;
followTheme();
if (python) {
  slots = data.widgets.map((widget) => {
    const channel = python.channel(widget);
    const page = location.href.split("#")[0];
    if (!data.lecture)
      channel.address = (settings) => `${page}#${new URLSearchParams({ [widget.id]: settings })}`;
    return new Slot(/** @type {HTMLElement} */ (document.getElementById(widget.id)), channel);
  });
  followLink();
  addEventListener("hashchange", followLink);
  waking.show("Waking the page…");
  (data.lecture ? Promise.resolve() : answers.catchUp()).then(() => wakeNext());
}
if (!data.lecture) {
  const reopenCards = () => python?.reopen((channel) => channel.script !== "explorer.js");
  document.querySelector("article")?.append(answerBar(answers, reopenCards));
}
