// Saved answers, kept in the browser as the lines of progress.jsonl. Lines are only ever added, each
// in a transaction of its own, so that two tabs cannot lose each other's.

const STORE = "lines";
export const LARGEST_FILE = 50e6;

/** @param {string} text */
export const linesOf = (text) => text.split(/\r?\n|\r/).filter((line) => line.trim());

/** @param {string[]} lines */
export const textOf = (lines) => lines.map((line) => `${line}\n`).join("");

/** The lines of `theirs` that `ours` lacks. A line that is there twice counts twice.
 * @param {string[]} ours @param {string[]} theirs */
export function missing(ours, theirs) {
  /** @type {Map<string, number>} */
  const spare = new Map();
  for (const line of ours) spare.set(line, (spare.get(line) ?? 0) + 1);
  return theirs.filter((line) => {
    spare.set(line, (spare.get(line) ?? 0) - 1);
    return Number(spare.get(line)) < 0;
  });
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {string} name */
async function open(name) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () =>
    request.result.createObjectStore(STORE, { keyPath: "number", autoIncrement: true });
  return done(request);
}

export class Answers {
  /** @type {string[]} all that this page knows of, stored or not */
  lines = [];
  /** @type {Promise<IDBDatabase> | undefined} */
  opening = undefined;
  /** What the browser has refused so far. It is tried again with the next. */
  unstored = "";
  tab = Math.random();
  seen = 0;

  /**
   * @param {string} name of this copy of the site, since several can share a host
   * @param {{onLines: (text: string) => void, onChange: () => void, onTrouble: (error?: any) => void}} page
   *   which is also told, with no error, when the trouble is over
   */
  constructor(name, page) {
    this.name = name;
    this.page = page;
    this.tabs = new BroadcastChannel(name);
    this.tabs.onmessage = () => this.catchUp();
    this.reading = Promise.resolve();
  }

  /**
   * A browser may close the connection at any time, as iOS does in a background tab.
   * @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => Promise<T>} work
   */
  async use(mode, work) {
    const attempt = async () => {
      this.opening ??= open(this.name);
      try {
        return await work((await this.opening).transaction(STORE, mode).objectStore(STORE));
      } catch (error) {
        this.opening = undefined;
        throw error;
      }
    };
    return attempt().catch(attempt);
  }

  /** Take in what earlier visits and other tabs have stored. */
  catchUp() {
    const read = async () => {
      const since = IDBKeyRange.lowerBound(this.seen, true);
      const rows = await this.use("readonly", (store) => done(store.getAll(since)));
      this.seen = rows.at(-1)?.number ?? this.seen;
      const lines = rows.filter((row) => row.tab !== this.tab).flatMap((row) => linesOf(row.text));
      this.lines = this.lines.concat(lines);
      if (lines.length) this.page.onLines(textOf(lines));
      this.page.onChange();
    };
    this.reading = this.reading.then(read).catch(this.page.onTrouble);
    return this.reading;
  }

  /** @param {string} more */
  async add(more) {
    this.lines = this.lines.concat(linesOf(more));
    const text = this.unstored + more;
    this.unstored = "";
    /** @param {IDBObjectStore} store */
    const write = (store) =>
      new Promise((resolve, reject) => {
        store.add({ tab: this.tab, text });
        store.transaction.oncomplete = resolve;
        store.transaction.onabort = () => reject(store.transaction.error);
      });
    try {
      await this.use("readwrite", write);
      this.tabs.postMessage("added");
      if (!this.unstored) this.page.onTrouble();
    } catch (error) {
      this.unstored += text;
      this.page.onTrouble(error ?? new Error());
    }
    this.page.onChange();
  }

  /** Merge a progress.jsonl, and return how many of its lines were new. @param {File} file */
  async load(file) {
    if (file.size > LARGEST_FILE) throw new Error("it is over 50 MB");
    const theirs = linesOf(await file.text());
    if (!theirs.some((line) => /^\s*\{.*"version".*"exercise"/.test(line)))
      throw new Error("it holds no saved answers. Choose a progress.jsonl, as the course saved it");
    await this.catchUp();
    const fresh = missing(this.lines, theirs);
    if (fresh.length) {
      this.page.onLines(textOf(fresh));
      await this.add(textOf(fresh));
    }
    return fresh.length;
  }
}
