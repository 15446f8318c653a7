// The buttons that move saved answers between this browser and a file.

import { button, h, root } from "../../widgets/static/dom.js";
import { textOf } from "./answers.js";

/** @param {import("./answers.js").Answers} answers */
export async function download(answers) {
  await answers.catchUp();
  const href = URL.createObjectURL(
    new Blob([textOf(answers.lines)], { type: "application/jsonl" }),
  );
  h("a", { href, download: "progress.jsonl" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {import("./answers.js").Answers} answers @param {() => void} onLoaded */
export function answerBar(answers, onLoaded) {
  const note = h(
    "p",
    { role: "status" },
    "Your answers are kept in this browser, and go nowhere else.",
  );
  const chooser = h("input", { type: "file", hidden: "" });
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    try {
      const count = await answers.load(file);
      note.textContent = count
        ? `Added ${count === 1 ? "1 line" : `${count} lines`} from ${file.name}. Nothing was removed.`
        : `All of ${file.name} was here already.`;
      if (count) onLoaded();
    } catch (error) {
      note.textContent = `${file.name} was not loaded: ${/** @type {Error} */ (error).message}.`;
    }
    chooser.value = "";
  };
  const buttons = [
    button("Download my answers", () => download(answers)),
    button("Load answers", () => chooser.click()),
  ];
  return root("bc-answers", {}, note, h("div", { class: "bc-bar" }, ...buttons, chooser));
}
