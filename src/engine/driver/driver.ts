import type { AccessibleNode } from "../../core/properties/browser-check.ts";
import type { SideEffect } from "../../core/trace/observation.ts";
import type { CodeInspector } from "./code-inspector.ts";

/** CSS pixels from the top left of the top viewport. */
export interface Point {
  x: number;
  y: number;
}

export interface Area extends Point {
  width: number;
  height: number;
}

export type Emulated = "zoom" | "forced-colors";

/**
 * A tab under real input, with the guards on. Each method rejects with a `RunEnd` when the run is aborted, or the tab
 * hangs, crashes, closes or loses its debugger.
 */
export interface Driver {
  readonly code: CodeInspector;
  /** `hold` stops the top document from leaving; `follow` lets it go elsewhere on the start origin. */
  navigation: "hold" | "follow";
  /** From the next input on, GETs are held as writes are. */
  holdsReads: boolean;
  /** A fresh load of the start URL, which resolves to the URL it ends on. The first is on the real stores. */
  load(): Promise<string>;
  /**
   * Call this once the first load has settled, and before any input. Later loads each get a fresh copy of the stores.
   * Resolves to whether the page must be loaded again to be on one.
   */
  leaveRealStores(): Promise<boolean>;
  /** The page has code that waits on the last input's held writes, and all of them can be given a made-up answer. */
  canTryAnswers(): boolean;
  /** Gives those answers. Resolves to whether the page used them: by what `shows` then sees, or in its script. */
  tryAnswers(shows: () => Promise<boolean>): Promise<boolean>;
  press(key: string): Promise<void>;
  type(text: string): Promise<void>;
  click(point: Point): Promise<void>;
  hover(point: Point): Promise<void>;
  drag(from: Point, to: Point): Promise<void>;
  back(): Promise<void>;
  /** Gives the browser's focus back to the panel, if a Tab that left the page took it from there. */
  returnFocus(leavesNoFocus?: boolean): Promise<void>;
  /** Holds until the next call or load. With nothing, the tab is shown as it was. */
  emulate(condition: Emulated | undefined): Promise<void>;
  /** Puts the write guard up ahead of an action that is no key or click. Input does so by itself. */
  arm(): Promise<void>;
  /** If a new top document is on its way, waits until it has loaded. */
  arrived(): Promise<void>;
  /** What the guards saw since the last call. */
  takeEffects(): SideEffect[];
  /** Requests under way that began after the last input. */
  requestsInFlight(): number;
  /** Those of them that ask again at an address that has just answered. A server may hold such a poll for minutes. */
  pollsInFlight(): number;
  /** Those have outlasted a whole wait, so polls of their addresses count for nothing from now on. */
  giveUpOnPolls(): void;
  /** One of the requests is for a script. */
  isLoadingScript(): boolean;
  /** A data URL. */
  screenshot(format: "jpeg" | "png", clip?: Area): Promise<string>;
  /** Chromium's own role and name for the element at a ` >>> ` selector in the top document. */
  accessibleNode(selector: string): Promise<AccessibleNode | undefined>;
}
