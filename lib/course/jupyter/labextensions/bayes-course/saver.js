// Saves a notebook a second after it changes. The server merges the change into the file, so
// two pages that show one notebook never overwrite each other, and nobody is asked to choose.

/** @typedef {(name: string, question: object) => Promise<any>} Ask */

const DELAY = 1000;
const RETRY = 2000;

export class Saver {
  /**
   * @param {any} context JupyterLab's, for one open notebook
   * @param {Ask} ask
   * @param {(path: string, error: Error | null) => void} report
   */
  constructor(context, ask, report) {
    this.context = context;
    this.ask = ask;
    this.report = report;
    this.model = context.model;
    this.base = this.written(); // the last state of this page that the file has taken in
    this.changed = false; // anything, outputs included
    this.failed = false;
    this.queue = Promise.resolve();
    /** @type {number | undefined} */
    this.timer = undefined;

    this.model.contentChanged.connect(() => {
      this.changed = true;
      this.later(DELAY);
      // Outputs can be made again, so they are no reason to ask before closing.
      queueMicrotask(() => (this.model.dirty = this.isEdited()));
    });
    context.save = () => this.sync(true); // JupyterLab's own would find the file changed, and ask
    const sync = () => this.sync(this.isEdited()).catch(() => {});
    for (const event of ["focus", "blur"]) window.addEventListener(event, sync);
    context.disposed.connect(() => {
      for (const event of ["focus", "blur"]) window.removeEventListener(event, sync);
    });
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
    let merged;
    try {
      merged = await this.ask("save", { path, base: this.base, mine, write });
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
    if (this.context.isDisposed || this.isEdited()) return; // typed meanwhile: the next save merges again
    this.take(merged.cells);
    this.base = this.written();
    this.model.dirty = false;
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
