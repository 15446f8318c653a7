// What passes between a view in Python and its module here. Only the type checker reads this file.

export type Request = Record<string, unknown>;

/** Queues a request and returns its id. A waiting request is replaced by a newer one with its key. */
export type Send = (request: Request, key?: string) => string;

/** Progress in slow work, a file that the request with this id asked for, or why code was stopped. */
export type Message = { progress: number } | { download: string; id: string } | { stopped: string };

/** All that a module knows of its carrier. The other side is `View`, in view.py. */
export interface Channel<State, Fixed = unknown> {
  readonly fixed: Fixed;
  readonly state: State;
  readonly backdrop: string;
  /** The id of the last request that Python dealt with. */
  readonly answered: string;
  /** What to say when Python does not reply, if the advice for Jupyter would be wrong. */
  readonly advice?: string;
  /** On the web: the link that reopens an explorer with these settings. */
  readonly address?: (settings: string) => string;
  post(request: Request & { id: string }): void;
  /** Calls back once for each delivery, after state, backdrop and answered have all changed. */
  onDelivery(listener: () => void): void;
  onMessage(listener: (message: Message, data?: BlobPart) => void): void;
  /** The address of a notebook's section, from a carrier outside Jupyter. No heading is its top. */
  place?(stem: string, heading: string): string;
}

/** What each view's module exports as `render`. */
export type Render<State, Fixed = unknown> = (channel: Channel<State, Fixed>) => {
  element: HTMLElement;
  close?: () => void;
};

/** Left, top, right and bottom, as shares of the picture from its top left. */
export type Box = [number, number, number, number];

/** A point, or a line across its panel's box where x or y is null. */
export interface Handle {
  name: string;
  x: number | null;
  y: number | null;
  box: Box;
}

export interface Specs {
  slider: { stops: string[]; time: boolean };
  switch: unknown;
  menu: { options: string[] };
  button: unknown;
  observations: { variables: [name: string, states: string[]][] };
  losses: { fewest: number; most: number };
  grid: { rows: string[]; columns: string[] };
}

export interface Values {
  /** `stops` replaces those of the spec while the slider is stretched. */
  slider: { position: number; text: string; stops?: string[] };
  switch: boolean;
  menu: string;
  button: number;
  observations: number[];
  /** The last three are there if the table is saved. `text` is the table as it would be. */
  losses: {
    actions: string[];
    classes: string[];
    losses: string[][];
    slot?: Slot | null;
    text?: string;
    saved?: boolean;
  };
  grid: string[][];
}

export type Kind = keyof Specs;
export type Spec<K extends Kind> = { kind: K; name: string; label: string } & Specs[K];

export interface ExplorerFixed {
  name: string;
  controls: Spec<Kind>[];
  presets: string[];
  formats: string[];
  /** Whether it opened covered. */
  predicts: boolean;
  /** Whether its presets are steps, for a presentation to take in turn. */
  demonstrates: boolean;
}

/** A box whose text Python refused. `instead` is the text of the value that is still in use. */
export interface Refusal {
  control: string;
  cell: number[] | null;
  typed: string;
  reason: string;
  instead: string;
}

export interface ExplorerState {
  values: Record<string, Values[Kind]>;
  /** Labels that depend on the state. null hides a control. */
  labels: Record<string, string | null>;
  code: string;
  /** For a link, on the web. */
  settings?: string;
  preset: string | null;
  summary: string;
  covered: boolean;
  error: string;
  refused: Refusal[];
  handles: Handle[];
  targets: [name: string, box: Box][];
  narrow: boolean;
  size: [width: number, height: number];
  /** SVG for each `<g data-layer>` of the backdrop. Python has escaped its text. */
  layers: Record<string, string>;
}

export interface Part {
  label: string;
  options: string[] | null;
}

/** Where what is typed waits until it is saved. `line` is for Python. There is none in a lecture. */
export interface Slot {
  record: string;
  name: string;
  line: string;
}

export interface CardState {
  id: string;
  title: string;
  version: number;
  question: string;
  parts: Part[];
  answer: string[];
  status: string;
  message: string;
  help: string;
  solved: boolean;
  /** Whether the disk has taken everything so far. */
  saved: boolean;
  slot: Slot | null;
  /** A function that was written on another page, and is newer than the one here. */
  elsewhere: string;
  buttons: Record<string, string>;
}

/** Where an exercise is taught: a notebook's stem and title, and the text of a heading in it. */
export interface Section {
  stem: string;
  title: string;
  heading: string;
}

export interface Linked {
  text: string;
  section: Section;
}

export interface ProgressState {
  summary: string;
  rows: { notebook: Linked; alone: number; helped: number; of: number; next: Linked | null }[];
  mistakes: { name: string; count: string; exercises: Linked[] }[];
  warning: string;
  /** What came of the file that the last request brought. */
  loaded?: { count?: number; refusal?: string };
}

export interface ReviewState {
  summary: string;
  button: string;
  cards: { key: string; why: string; section: Section; state: CardState; answered: string }[];
  /** Write-the-function exercises, which can be answered only in their notebooks. */
  functions: Linked[];
}

export interface ExamPart extends Part {
  question: string;
  answer: string;
  /** Only once the paper is marked. */
  verdict: { status: string; message: string; solution: string; section: Section } | null;
}

export interface ExamState {
  /** Empty before the first paper. */
  paper: string;
  marked: boolean;
  summary: string;
  questions: {
    title: string;
    story: string;
    score: string;
    parts: ExamPart[];
    slot: Slot | null;
  }[];
  papers: { id: string; started: number | null; marked: boolean }[];
  /** What to know before the paper is marked, after a first press of the button. */
  caution: string;
  trouble: string;
}

export interface FormMenu {
  name: string;
  label: string;
  options: [value: string, text: string][];
  /** The value in use, whether chosen or guessed. Empty if there is none. */
  used: string;
  guessed: boolean;
  /** Whether a caution points to it. */
  flagged: boolean;
}

export interface ListingFixed {
  title: string;
  columns: [name: string, numeric: boolean][];
  filters: [label: string, options: string[]][];
}

export interface ListingState {
  caption: string;
  rows: string[][];
  place: string;
  page: number;
  pages: number;
  order: [column: number, falling: boolean] | null;
  chosen: number[];
}

export interface OwnDataState {
  path: string;
  uploaded: string;
  limit: number;
  reading: FormMenu[];
  columns: [name: string, role: FormMenu | null][];
  /** Each starts with its line in the file. null is a missing value. */
  rows: (string | null)[][];
  using: FormMenu[];
  cautions: string[];
  use: string;
  message: string;
  failed: boolean;
}
