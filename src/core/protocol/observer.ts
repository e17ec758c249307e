/** What the worker can ask of one document's observer, over a runtime port named `OBSERVER_PORT`. */

import type { Scan, ScanRequest } from "../findings/axe-scan.ts";
import type { AuthoredMarkup } from "../findings/component-source.ts";
import type { Action } from "../trace/action.ts";
import type { NodeId, Rect } from "../trace/node.ts";
import { extend, type Observation } from "../trace/observation.ts";
import type { ConditionApi } from "./conditions.ts";
import type { LoadQuestion, LoadState } from "./load.ts";
import type { Extent } from "./observer-limits.ts";

export const OBSERVER_PORT = "observer";

export interface ObserverConfig {
  /** Each document has its own range of ids. */
  firstId: NodeId;
  include: string[];
  exclude: string[];
  redact: string[];
  /** Makes the pseudonyms for redacted text, alike in every load and frame. */
  pseudonymKey: string;
  /** Texts that this run types, to redact wherever the page echoes them. */
  secrets: string[];
  /** A person presses the keys. */
  byPerson: boolean;
  /** Their steps are pictured. */
  pictured?: boolean;
  /** The page was in use before the run, so what its fields hold is a person's. */
  inUse: boolean;
  /** Selectors of what changed by itself in an earlier load. */
  selfUpdating: string[];
}

/** Which of the config's selectors match an `<iframe>`, or something round it. */
export interface FrameScope {
  isIncluded: boolean;
  isExcluded: boolean;
  isRedacted: boolean;
}

export interface Patience {
  hurry: boolean;
  /** Counted from the action. */
  untilMs: number;
  /** So many requests stay open on the idle page. They tell nothing of an action that has made no request. */
  longPolls: number;
}

export interface FrameReport {
  observation: Observation;
  framesChanged?: boolean;
  /** Nothing more can happen within the patient wait. */
  idle?: boolean;
  /** The page is past the observer's limits. */
  cut?: boolean;
}

/** One report that spans both. */
export const joinReports = (first: FrameReport, then: FrameReport): FrameReport => ({
  ...first,
  framesChanged: first.framesChanged || then.framesChanged,
  cut: first.cut || then.cut,
  observation: extend(first.observation, then.observation),
});

/** As the page implements it, where a method may take time. */
export type Served<Api> = {
  [M in keyof Api]: Api[M] extends (...args: infer A) => infer R ? (...args: A) => R | Promise<R> : never;
};

/** What the pointer comes for. An `approach` is the hover before a click, whose target may show only under the pointer. */
export type Aim = "hover" | "approach" | "click";

export interface ObserverApi extends ConditionApi {
  /** The frame's path of indices. It can be asked before `start`. */
  path(): string | undefined;
  /** Rejects if a selector is not valid. */
  start(config: ObserverConfig): true;
  /** What the selectors say of the frame with this path, if this document holds it. */
  scopeOfFrame(path: string): FrameScope | undefined;
  /** Waits briefly for the page to come to rest, and says how far its start-up is. */
  loadState(question: LoadQuestion): LoadState;
  /** Watches the idle page. Resolves to selectors of what changes by itself, or at once to nothing on a quiet page. */
  learn(): string[] | undefined;
  /** What has changed, with no wait. Asked for a person's step, nothing if that `isOvertaken`. */
  glance(begunAt?: number): FrameReport | undefined;
  /** This frame has had an input that is later than the step, or that it has yet to report. */
  isOvertaken(begunAt: number): boolean;
  /** The quick settle. */
  observe(pace: Pace): FrameReport;
  /** One stretch of the patient wait. */
  linger(patience: Patience): FrameReport;
  /** Gives a frame's scripts a short while to finish starting, since an advertisement may never rest. */
  settleFrame(): boolean;
  /** Waits for the scrolling that a key has begun. */
  finishScrolling(): void;
  /**
   * After Tab has left the page from a frame in another process, Chromium goes on sending keys to that frame alone. This
   * has the next Tab come in at the end of the whole page, as a person's does.
   */
  takeKeys(): void;
  /** Lets up to `ms` pass by the page's timers. Resolves to whether a message could still change the page. */
  idle(ms: number, hurry: boolean): boolean;
  /** Sets focus by script, or with no node takes it away. */
  focus(node: NodeId | undefined, scroll: boolean): void;
  /** Puts focus on a box, with no indicator. */
  restFocus(node: NodeId): void;
  /** Scrolls the node into view, and says where the pointer would hit it. */
  aim(node: NodeId, aim: Aim): Point | undefined;
  /** Scrolls the node into view, and stops what moves by itself round it until `letMove`. */
  holdStill(node: NodeId): (Surroundings & { wasMoving: boolean }) | undefined;
  letMove(): void;
  /** How the large card round the node is styled, if it has one. */
  cardLook(node: NodeId): string | undefined;
  rect(node: NodeId): Rect | undefined;
  /** How each element in the node is styled. Nothing if they are many, or in motion. */
  looks(node: NodeId): string[] | undefined;
  /** Those of the nodes that are in the viewport, with their rectangles. */
  rectsInView(nodes: NodeId[]): [NodeId, Rect][];
  /** Of a node, or of the element at a selector. */
  markup(element: NodeId | string): AuthoredMarkup | undefined;
  selector(node: NodeId): string | undefined;
  /** The text on screen, with what is hidden from screen readers. */
  screenText(): string;
  /** The options of a native list. */
  choices(node: NodeId): Choices | undefined;
  /** Where pictures must be masked, given the texts that are secret. */
  masks(secrets: readonly string[]): Masks;
  /** The keys up to the next observation type this secret. */
  expectSecret(text: string): void;
  /** What the document's text fields hold, passwords aside. It is for redaction only. */
  textsInFields(): string[];
  /** What a real screen reader may read of its fields and its redacted elements. It is for redaction only. */
  privateTexts(): string[];
  /** The document's controls, headings, landmarks and text, for a transcript. */
  outline(): Passage[];
  /** What a native list shows. */
  chosen(node: NodeId): string;
  /** Resolves to nothing until the axe script has been injected. */
  axe(request: ScanRequest): Scan | undefined;
}

export interface Call {
  id: number;
  method: keyof ObserverApi;
  args: unknown[];
}

export type Reply = { id: number; value?: unknown; error?: string };

/** What an observer says unasked while a person uses the page. */
export interface PersonStep {
  /** Absent when the report continues the step before. */
  action?: Action;
  /** The element that was clicked. */
  target?: NodeId;
  /** Absent when the step ends as it was last seen. */
  frameReport?: FrameReport;
  /** No more will be added to this step. */
  final: boolean;
  /** By the wall clock, which all frames share. */
  begunAt: number;
  /** Sent as the next input came, which other frames may show by the time that they are asked. */
  cutOff: boolean;
  /** All that the person has typed in this document. It is for redaction only. */
  typed: string[];
}

/** What an observer says unasked when a field has made another text of a secret. It is for redaction only. */
export interface SecretForm {
  secret: string;
}

export interface Masks {
  rects: Rect[];
  /** Each frame's viewport, the part of it that is on show, and how much it is scaled. Its own observer knows the rest. */
  frames: { node?: NodeId; box: Rect; shown: Rect; scale: number }[];
}

export interface Choices {
  labels: string[];
  selected: number;
  /** Of a list that takes several choices: all that are selected. */
  several?: number[];
}

/** The areas in which an element's focus indicator could be drawn. */
export interface Surroundings {
  near: Rect;
  /** The same with the large card round the element, if it has one. */
  card?: Rect;
}

export interface Point {
  x: number;
  y: number;
}

export interface Pace {
  reach: Extent;
  /** Finish short animations and run short timers at once. A suspicion is always confirmed without this. */
  hurry: boolean;
}

/** `depth` counts the landmarks, lists, tables and groups round it. */
export type Passage = { depth: number } & (
  | { node: NodeId }
  /** `holder` is the nearest node round its beginning. */
  | { text: string; holder?: NodeId }
  /** Lists and tables have no node. `size` is in items or rows. */
  | { role: "list" | "table"; name: string; size: number }
);
