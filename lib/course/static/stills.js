// To paint an explorer's still again would be a third of waking, so the one in the notebook is reused.
// Python leaves a gap for it, if it is of the same state: see lib/widgets/stills.py.

const GAP = /STORED-STILL/g;
const IN_HTML = /(?<=src="data:image\/png;base64,)[^"]*/g;

/** The pictures in a cell's only output. That may be untrusted, so nothing but base64 is taken.
 * @param {any[]} outputs @returns {string[]} */
export function storedStills(outputs) {
  const data = (outputs.length === 1 && outputs[0].data) || {};
  const found = [data["text/html"] ?? ""].flat().join("").match(IN_HTML) ?? [];
  return found.every((still) => /^iVBOR[\w+/=\s]+$/.test(still)) ? found : [];
}

/** @param {Record<string, any>} data of a new output @param {string[]} stills */
export function fillGaps(data, stills) {
  let next = 0;
  if (stills.length && data["text/html"])
    data["text/html"] = data["text/html"].replace(GAP, () => stills[next++]);
}

/** @param {any} cell @param {(metadata: object) => Promise<any>} execute */
export function runWithStoredStills(cell, execute) {
  const outputs = cell.outputArea.model.toJSON();
  const stills = storedStills(outputs);
  const running = execute({ storedStills: [stills.length, outputs[0]?.data?.["text/plain"]] });
  cell.outputArea.future?.registerMessageHook((/** @type {any} */ message) => {
    fillGaps(message.content.data ?? {}, stills);
    return true;
  });
  return running;
}
