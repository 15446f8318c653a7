// What has been typed, kept in the browser at each key until Python says that it is saved. So it
// outlasts a page that closes, and a course that has stopped. The other side is `record.recover`.

/**
 * Where one card's typing waits. `line` is for Python. There is none in a lecture.
 * @typedef {{record: string, name: string, line: string}} Slot
 */

/** Milliseconds from a key to sending what has been typed. */
export const DRAFT_DELAY = 1000;

/** @type {(record: string, name?: string) => string} */
const keyOf = (record, name = "") => `bayes-course unsaved\n${record}\n${name}`;

/** A browser may refuse its storage, or have none left. @template T @param {(storage: Storage) => T} use */
export function stored(use) {
  try {
    return use(localStorage);
  } catch {}
}

/**
 * What Python has yet to save, as lines of the record, for a download that cannot wait for it.
 * The line is not parsed, since that would turn 2.0 into 2.
 * @param {string} record
 */
export function unsavedLines(record) {
  return (new Unsaved().leftAnywhere(record)?.unsaved ?? []).map(({ line, answer, age }) => {
    const typed = Math.round(Date.now() - 1000 * age);
    return line.replace(
      /"answer": \[\](, "checked".*)"time": null(.*)"tick": 0\}$/,
      (/** @type {string[]} */ ...[, between, after]) =>
        `"answer": ${JSON.stringify(answer)}${between}"time": ${Math.floor(typed / 1000)}${after}"tick": ${typed % 1000}}`,
    );
  });
}

/** One for each view. It forgets only what it has seen, since another page may be typing too. */
export class Unsaved {
  /** @type {Map<string, string>} */
  seen = new Map();

  /** @param {Slot | null | undefined} slot @param {string[]} answer */
  keep(slot, answer) {
    if (!slot) return;
    const key = keyOf(slot.record, slot.name);
    const text = JSON.stringify({ line: slot.line, answer, time: Date.now() });
    this.seen.set(key, text);
    stored((storage) => storage.setItem(key, text));
  }

  /** What an earlier page left in these slots, as a request. @param {(Slot | null | undefined)[]} slots */
  leftIn(slots) {
    return this.request(slots.flatMap((slot) => (slot ? keyOf(slot.record, slot.name) : [])));
  }

  /** The same, for every slot of one record. @param {string} record */
  leftAnywhere(record) {
    return this.request((stored(Object.keys) ?? []).filter((key) => key.startsWith(keyOf(record))));
  }

  /** @param {string[]} keys */
  request(keys) {
    const unsaved = keys.flatMap((key) => {
      const text = stored((storage) => storage.getItem(key));
      if (!text) return [];
      this.seen.set(key, text);
      const { line, answer, time } = JSON.parse(text);
      return { line, answer, age: (Date.now() - time) / 1000 }; // a server's clock may differ
    });
    return unsaved.length ? { unsaved } : undefined;
  }

  /** Call this once Python has saved all that it was sent. */
  forget() {
    for (const [key, text] of this.seen) {
      stored((storage) => storage.getItem(key) === text && storage.removeItem(key));
    }
    this.seen.clear();
  }
}
