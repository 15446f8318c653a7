// Saves a notebook a second after it changes. The server merges the change into the file, so
// two pages that show one notebook never overwrite each other, and nobody is asked to choose.
// Until then the browser keeps the change as a draft, which the next page to open the notebook saves.

import { differing, draftOf } from "./drafts.js";

/** @typedef {(name: string, question: object, keepalive?: boolean) => Promise<any>} Ask */

const DELAY = 1000;
const RETRY = 2000;

export class Saver {
  /**
   * @param {any} context JupyterLab's, for one open notebook
   * @param {Ask} ask
   * @param {(path: string, error: Error | null) => void} report
   * @param {import("./drafts.js").Drafts} drafts
   */
  constructor(context, ask, report, drafts) {
    this.context = context;
    this.ask = ask;
    this.report = report;
    this.drafts = drafts;
    this.model = context.model;
    this.base = this.written(); // the last state of this page that the file has taken in
    /** @type {import("./drafts.js").Text[][]} the changes in the first and the last save with no reply */
    this.unanswered = [];
    this.changed = false; // anything, outputs included
    this.failed = false;
    this.queue = Promise.resolve();
    /** @type {number | undefined} */
    this.timer = undefined;

    this.model.contentChanged.connect(() => {
      this.changed = true;
      this.later(DELAY);
      queueMicrotask(() => this.note());
    });
    context.save = () => this.sync(true); // JupyterLab's own would find the file changed, and ask
    const sync = () => this.sync(this.isEdited()).catch(() => {});
    const open = new AbortController();
    for (const event of ["focus", "blur"]) addEventListener(event, sync, { signal: open.signal });
    addEventListener("pagehide", () => this.part(), { signal: open.signal });
    context.disposed.connect(() => {
      open.abort();
      drafts.drop(); // JupyterLab has asked, and the answer was Discard
    });
  }

  /** Save the drafts that closed pages have left, and show them. One that fails waits for the next page. */
  async recover() {
    const { path } = this.context;
    const left = this.drafts.left(path);
    try {
      for (const [key, draft] of left) {
        await this.ask("draft", draft);
        this.drafts.drop(key);
      }
      if (left.length) await this.sync(false);
    } catch (error) {
      this.failed = true;
      this.report(path, /** @type {Error} */ (error));
    }
  }

  /** The page is closing, though the Back button may bring it back as it is. */
  part() {
    if (!this.isEdited()) return;
    this.ask("draft", this.draft(), true).catch(() => {});
    this.unanswered.push(differing(this.written().cells, this.base.cells));
  }

  draft() {
    const { context, base, unanswered } = this;
    return draftOf(context.path, base.cells, this.written().cells, unanswered.flat());
  }

  /** Outputs can be made again, so they are no reason for a draft, or to ask before closing. */
  note() {
    if (this.context.isDisposed) return;
    const isEdited = this.isEdited();
    this.model.dirty = isEdited;
    if (isEdited) this.drafts.keep(this.draft());
    else this.drafts.drop();
  }

  /** What a person writes: the notebook without its outputs. */
  written() {
    const cells = this.model.sharedModel.cells.map((/** @type {any} */ cell) => ({
      id: cell.getId(),
      cell_type: cell.cell_type,
      source: cell.getSource(),
      metadata: { ...cell.getMetadata(), trusted: undefined },
      attachments: cell.getAttachments?.(),
    }));
    return { cells, metadata: this.model.sharedModel.getMetadata() };
  }

  isEdited() {
    return (
      !this.context.isDisposed &&
      JSON.stringify(this.written().cells) !== JSON.stringify(this.base.cells)
    );
  }

  /** @param {number} delay */
  later(delay) {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (this.context.isDisposed || !this.changed) return;
      const running = [...this.model.cells].some((cell) => cell.executionState === "running");
      if (running && !this.isEdited()) this.later(DELAY);
      else this.sync(true).catch(() => {});
    }, delay);
  }

  /** Take in what other pages have saved and, with `write`, save. @param {boolean} write */
  sync(write) {
    const turn = this.queue.then(() => this.exchange(write));
    this.queue = turn.catch(() => {});
    return turn;
  }

  /** @param {boolean} write */
  async exchange(write) {
    if (this.context.isDisposed) return;
    const { path } = this.context;
    const sent = this.written();
    write ||= this.isEdited();
    const mine = write ? this.model.toJSON() : sent;
    // Older notebooks are stored without ids.
    for (const [i, cell] of mine.cells.entries()) cell.id = sent.cells[i].id;
    this.changed &&= !write;
    const earlier = this.unanswered.flat();
    this.unanswered = [
      ...this.unanswered.slice(0, 1),
      differing(sent.cells, this.base.cells),
    ].filter((changes) => changes.length);
    this.note();
    let merged;
    try {
      merged = await this.ask("save", { path, base: this.base, mine, sent: earlier, write });
    } catch (error) {
      if (this.isEdited()) {
        this.failed = this.changed = true;
        this.report(path, /** @type {Error} */ (error));
        this.later(RETRY);
      }
      throw error;
    }
    if (this.failed) this.report(path, null);
    this.failed = false;
    this.base = sent;
    this.unanswered = [];
    if (this.context.isDisposed) return;
    // If more was typed meanwhile, the next save merges again.
    if (!this.isEdited()) {
      this.take(merged.cells);
      this.base = this.written();
    }
    this.note();
  }

  /** Make the page's cells read as these do, touching only those that differ. @param {any[]} cells */
  take(cells) {
    const notebook = this.model.sharedModel;
    const same = (/** @type {any} */ shown, /** @type {any} */ cell) =>
      shown?.getId() === cell.id && shown.cell_type === cell.cell_type;
    for (let i = notebook.cells.length - 1; i >= 0; i--) {
      if (!cells.some((cell) => same(notebook.cells[i], cell))) notebook.deleteCell(i);
    }
    cells.forEach((cell, i) => {
      const at = notebook.cells.findIndex((/** @type {any} */ shown) => same(shown, cell));
      if (at < 0) notebook.insertCell(i, cell);
      else if (at !== i) notebook.moveCell(at, i);
      if (notebook.cells[i].getSource() !== cell.source) notebook.cells[i].setSource(cell.source);
    });
    // JupyterLab adds a blank cell to a notebook that was emptied on the way.
    if (cells.length && notebook.cells.length > cells.length) {
      notebook.deleteCellRange(cells.length, notebook.cells.length);
    }
  }
}
