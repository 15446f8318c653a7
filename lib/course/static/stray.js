// JupyterLab takes what is typed outside a cell's editor as commands: 0 0 restarts Python, and 1
// makes a heading. An answer that is typed beside its box must do nothing. The menus have them all.

const TAKES_KEYS = "input, textarea, select, button, summary, a, [contenteditable]";
const WITHIN_AN_ANSWER = ["Shift", "AltGraph", "CapsLock", "Backspace"];

/** JupyterLab listens on the document, so whatever has the focus hears a key first.
 * @param {HTMLElement} panel a notebook with its toolbar */
export function ignoreStrayTyping(panel) {
  let typing = false; // then Space and Enter are the answer's too, and neither scroll nor open a cell
  panel.addEventListener("pointerdown", () => (typing = false), true);
  panel.addEventListener("keydown", (event) => {
    const { key } = event;
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    const isCharacter = [...key].length === 1 && (!isChord || event.getModifierState("AltGraph"));
    const isBeside = !(/** @type {Element} */ (event.target).closest(TAKES_KEYS));
    const endsIt = typing && key === "Enter" && !isChord && !event.shiftKey;
    if (!WITHIN_AN_ANSWER.includes(key))
      typing = isBeside && isCharacter && (typing || key !== " ");
    if (isCharacter || endsIt) event.stopPropagation();
    if (isCharacter && typing) event.preventDefault();
  });
}
