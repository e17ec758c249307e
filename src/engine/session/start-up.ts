/** Waits until a document has started: for as long as there is evidence that more is to come, and no longer. */

import type { LoadState } from "../../core/protocol/load.ts";
import type { Driver } from "../driver/driver.ts";
import { pause } from "../driver/waiting.ts";
import type { ObserverPort } from "./observer-port.ts";

const POLL_MS = 25;
/** The wait for a page that shows no content yet, or for the ready selector. */
export const CONTENT_MS = 15_000;
/** The most that a load is given, however much it keeps adding. */
export const LONGEST_LOAD_MS = 30_000;
/** The wait for an unanswered request, or for a loading indicator beside content. */
const SLOW_SERVER_MS = 8_000;
/** The wait on weaker evidence, and the most that a document which a key led to gets once it shows something. */
const START_UP_MS = 3_000;
/** An app that has shown nothing, and has had nothing under way for this long, is not going to. */
const BLANK_MS = 2_500;
/** A framework may render in tasks that the hook does not follow, so a page may go on for this long after it seems at rest. */
const UNSEEN_WORK_MS = 500;
/** The wait for a request that only asks again for what has been answered. */
const POLL_ANSWER_MS = 1_500;
/** A later load may take this many times as long as the first to show as many controls. */
const SLOWER_LOAD = 2;
const SHORTEST_WAIT_MS = 1_000;
/** A page that has had this many answers since it last gained a control is polling. */
const POLLING_ANSWERS = 30;

/** With what only the debugger sees. */
export interface Progress extends LoadState {
  /** A script is on its way. */
  importing: boolean;
  /** Anything is. */
  fetching: boolean;
  /** How many of the requests ask again at an address that has answered. */
  polls: number;
}

/** What the first load of an address taught. What outlasted its wait is not waited for again. */
export interface KnownLoad {
  controls: number;
  durationMs: number;
  neverRests: boolean;
  /** Long polls. */
  endlessRequests: number;
  endlessImport: boolean;
  /** It stayed empty, or went on showing a loading indicator. */
  looksUnfinished: boolean;
}

const mayChange = (now: Progress): boolean => now.requests > 0 || now.connected || now.scheduled || now.fetching;

/** How long a rendered page in this state is worth waiting for, since it last gained a control, while it may change. */
export function patienceFor(now: Progress, known?: KnownLoad): number {
  const waits = [0];
  if (now.requests > (known?.endlessRequests ?? 0))
    waits.push(now.isEmpty ? CONTENT_MS : now.requests > now.polls ? SLOW_SERVER_MS : POLL_ANSWER_MS);
  if (now.importing && !known?.endlessImport) waits.push(START_UP_MS);
  if (known && now.controls < known.controls) waits.push(Math.max(SLOWER_LOAD * known.durationMs, SHORTEST_WAIT_MS));
  if (!known?.looksUnfinished) {
    if (now.showsLoading) waits.push(now.isEmpty ? CONTENT_MS : SLOW_SERVER_MS);
    if (now.isEmpty) waits.push(now.connected || now.fetching ? SLOW_SERVER_MS : START_UP_MS);
  }
  return Math.max(...waits);
}

export interface WaitOptions {
  selector?: string;
  /** The wait for a page that is blank, or lacks the selector. */
  readyMs: number;
  /** The most that a page is given once it shows something. */
  patienceMs?: number;
  known?: KnownLoad;
  network?: Pick<Driver, "isLoadingScript" | "requestsInFlight" | "pollsInFlight">;
}

/** Resolves to the state in which the wait ended, or to nothing if the document went away. */
export async function awaitStartUp(port: ObserverPort, options: WaitOptions): Promise<Progress | undefined> {
  const { selector, readyMs, patienceMs = START_UP_MS, known, network } = options;
  const began = performance.now();
  const earlier = known && { neverRests: known.neverRests };
  let grown = { atMs: 0, controls: 0, answered: 0 };
  for (let quietSinceMs = Infinity; ; await pause(POLL_MS)) {
    // A script that arrives during the call may not have run by its end.
    const wasImporting = network?.isLoadingScript() === true;
    const state = await port.call("loadState", { selector, earlier });
    if (!state) return undefined;
    const importing = wasImporting || network?.isLoadingScript() === true;
    const fetching = importing || (network?.requestsInFlight() ?? 0) > 0;
    const now = { ...state, importing, fetching, polls: network?.pollsInFlight() ?? 0 };
    const elapsedMs = performance.now() - began;
    const isActive = mayChange(now) || now.controls > grown.controls;
    quietSinceMs = isActive ? Infinity : Math.min(quietSinceMs, elapsedMs);
    if (now.controls > grown.controls) grown = { atMs: elapsedMs, controls: now.controls, answered: now.answered };
    const isPolling = now.answered - grown.answered > POLLING_ANSWERS && !now.isEmpty;
    if (isPolling) now.requests = 0;
    const mostQuietMs = now.isEmpty && now.showsLoading ? BLANK_MS : UNSEEN_WORK_MS;
    const limits = {
      unmet: readyMs,
      blank: Math.min(quietSinceMs + BLANK_MS, readyMs),
      ready: Math.min(grown.atMs + patienceFor(now, known), quietSinceMs + mostQuietMs, patienceMs),
    };
    if (elapsedMs >= limits[now.readiness]) return now;
  }
}

/** The loads of a run's start address. The first waits with care, and later ones go by what it taught. */
export class StartLoads {
  /** Selectors of what changed by itself after the first load. */
  selfUpdating: string[] = [];
  #known: KnownLoad | undefined;

  get isFirst(): boolean {
    return this.#known === undefined;
  }

  get longPolls(): number {
    return this.#known?.endlessRequests ?? 0;
  }

  async await(port: ObserverPort, options: Omit<WaitOptions, "known">): Promise<Progress | undefined> {
    const known = this.#known;
    if (!known) return this.#awaitFirst(port, options);
    const end = await awaitStartUp(port, { ...options, known });
    if (end?.readiness !== "ready") return end;
    // Data may differ from load to load. Each difference is waited for once.
    known.controls = Math.min(known.controls, end.controls);
    known.endlessRequests = Math.max(known.endlessRequests, end.requests);
    known.endlessImport ||= end.importing;
    known.looksUnfinished ||= end.showsLoading || end.isEmpty;
    return end;
  }

  async #awaitFirst(port: ObserverPort, options: WaitOptions): Promise<Progress | undefined> {
    const began = performance.now();
    let end = await awaitStartUp(port, options);
    // Controls that come while the idle page is watched are late content, so the watch is held once more.
    for (let watches = 0; end?.readiness === "ready"; watches++) {
      const known = knownFrom(end, performance.now() - began);
      this.#known = known;
      const found = watches < 2 ? await port.call("learn") : undefined;
      if (!found) break;
      this.selfUpdating = found;
      end = await awaitStartUp(port, { ...options, known });
      known.neverRests &&= end?.rested === false;
      known.endlessRequests = Math.min(known.endlessRequests, end?.requests ?? 0);
      if (!end || end.controls <= known.controls) break;
    }
    return end;
  }
}

const knownFrom = (end: Progress, durationMs: number): KnownLoad => ({
  controls: end.controls,
  durationMs,
  neverRests: !end.rested,
  endlessRequests: end.requests,
  endlessImport: end.importing,
  looksUnfinished: end.showsLoading || end.isEmpty,
});
