// The form for a student's own file. Whatever comes from the file is shown as text.

import { button, h, onEnter, root } from "./dom.js";
import { connect } from "./queue.js";

/** @import { OwnDataState, Render } from "./protocol.d.ts" */

/** @type {(file: File) => Promise<string | undefined>} */
const asBase64 = (file) =>
  new Promise((done) => {
    const reader = new FileReader();
    reader.onload = () => done(String(reader.result).split(",").at(-1));
    reader.readAsDataURL(file);
  });

/** @type {(text: string, input: HTMLElement) => HTMLElement} */
const labelled = (text, input) => h("label", { class: "bc-answer" }, text, input);

/** @type {Render<OwnDataState>} */
export function render(channel) {
  const message = h("p", { class: "bc-feedback", role: "status" });
  const { send } = connect(channel, {
    onDelivery: show,
    onSilence: (text) => say(`Still working. ${text}`),
  });
  const box = { type: "text", spellcheck: "false", onkeydown: onEnter(read) };
  const path = h("input", { ...box, class: "bc-path" });
  const fields = channel.state.fields.map(([name, , value]) => h("input", { ...box, name, value }));
  const chooser = h("input", { type: "file", hidden: "", onchange: upload });
  const choices = h("div", { class: "bc-boxes" });
  /** @type {HTMLSelectElement[]} */
  let menus = [];

  /** @param {string} text */
  function say(text, failed = false) {
    message.textContent = text;
    message.dataset.status = failed ? "wrong" : "";
  }

  function read(file = {}) {
    const values = Object.fromEntries([...fields, ...menus].map((it) => [it.name, it.value]));
    say("Reading…");
    send({ path: path.value, values, ...file });
  }

  async function upload() {
    const file = chooser.files?.[0];
    const { limit } = channel.state;
    if (file && file.size > limit * 1e6) {
      say(`${file.name} is over ${limit} MB, the limit for uploads. Give its path.`, true);
    } else if (file) read({ upload: file.name, data: await asBase64(file) });
    chooser.value = "";
  }

  function show() {
    const { state } = channel;
    const focused = menus.find((menu) => menu === document.activeElement)?.name;
    Object.assign(path, { value: state.path, placeholder: state.uploaded });
    menus = state.menus.map(([name, , options, chosen]) => {
      const entries = options.map((value) => h("option", { value }, value));
      const menu = h("select", { name, onchange: () => read() }, ...entries);
      menu.value = chosen;
      return menu;
    });
    choices.replaceChildren(...state.menus.map(([, label], i) => labelled(label, menus[i])));
    menus.find((menu) => menu.name === focused)?.focus();
    say(state.message, state.failed);
  }

  const buttons = [button("Read", () => read()), button("Upload…", () => chooser.click()), chooser];
  const more = channel.state.fields.map(([, label], i) => labelled(label, fields[i]));
  show();
  return {
    element: root(
      "bc-card",
      { role: "group", "aria-label": "Your own data", "data-own-data": "" },
      h(
        "div",
        { class: "bc-boxes" },
        labelled("Path", path),
        h("div", { class: "bc-bar" }, ...buttons),
      ),
      h(
        "details",
        {},
        h("summary", {}, "If the file is unclear"),
        h("div", { class: "bc-boxes" }, ...more),
      ),
      message,
      choices,
    ),
  };
}
