// A sheet on screen: it keeps a draft in the browser, and saves the answers as a small file.

export {};

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = document.forms[0];
const { title = "", sheet = "", code = "" } = form.dataset;
const inputs = [...form.querySelectorAll("input")];
const draftKey = `bayes-course sheet ${code}`;

/** @returns {Record<string, string>} Each box's text, or its ticked option, by its name. */
function typed() {
  return Object.fromEntries([...new FormData(form)].map(([key, text]) => [key, String(text)]));
}

/** @returns {string[][]} For each question, the answer in each of its boxes. */
function answers() {
  const texts = typed();
  return [...form.querySelectorAll(".boxes")].map((boxes) => {
    const names = new Set([...boxes.querySelectorAll("input")].map((input) => input.name));
    return [...names].map((key) => texts[key] ?? "");
  });
}

function showCount() {
  const open = answers().flatMap((texts, i) => (texts.every((text) => text.trim()) ? [] : [i + 1]));
  element("count").textContent = open.length
    ? `Not finished: question${open.length > 1 ? "s" : ""} ${open.join(", ")}.`
    : "You have answered every question.";
}

/** @param {() => void} action Storage may be refused, full or damaged. */
function withStorage(action) {
  try {
    action();
    element("no-draft").hidden = true;
  } catch {
    element("no-draft").hidden = false;
  }
  showCount();
}

function restoreDraft() {
  withStorage(() => {
    const draft = JSON.parse(localStorage.getItem(draftKey) ?? "{}");
    for (const input of inputs) {
      if (input.type === "radio") input.checked = draft[input.name] === input.value;
      else input.value = draft[input.name] ?? "";
    }
  });
}

function keepDraft() {
  withStorage(() => localStorage.setItem(draftKey, JSON.stringify(typed())));
  if (element("saved").textContent) {
    element("saved").textContent = "You have changed the sheet. Save it again before you hand in.";
  }
}

/**
 * As ASCII, which survives being opened and saved again in any editor.
 * @param {object} fields
 */
function asText(fields) {
  /** @param {string} unit */
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(fields, null, 1).replace(/[^\n -~]/g, escaped)}\n`;
}

/** @param {string} text */
function fileWords(text) {
  const words = text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join("_")].slice(0, 30).join("");
}

function save() {
  const { student, number } = typed();
  if (!student.trim()) {
    inputs[0].setCustomValidity("Type your name first.");
    inputs[0].reportValidity();
    return;
  }
  const text = asText({
    format: "bayes-course answers",
    version: 1,
    homework: title,
    sheet: Number(sheet),
    code,
    name: student,
    number,
    saved: new Date().toISOString(),
    answers: answers(),
  });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = `${fileWords(title)}_sheet_${sheet}_${fileWords(student)}.txt`;
  link.click();
  element("saved").textContent =
    `Look in your downloads for ${link.download}, and hand that file in. Nothing has been sent yet.`;
  element("saved").scrollIntoView({ block: "nearest" });
}

function clear() {
  if (!confirm("Remove your name and all your answers from this sheet?")) return;
  form.reset();
  element("saved").textContent = "";
  withStorage(() => localStorage.removeItem(draftKey));
}

form.addEventListener("input", () => {
  inputs[0].setCustomValidity("");
  keepDraft();
});
addEventListener("storage", (event) => event.key === draftKey && restoreDraft());
element("save").addEventListener("click", save);
element("clear").addEventListener("click", clear);
restoreDraft();
