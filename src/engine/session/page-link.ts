/** The observers of one tab: injects them, and joins what the page's frames report into one observation. */

import {
  type FrameReport,
  type FrameScope,
  joinReports,
  type ObserverConfig,
  type PersonStep,
} from "../../core/protocol/observer.ts";
import { isTab } from "../../core/trace/action.ts";
import type { NodeId } from "../../core/trace/node.ts";
import { type Observation, type PageFacts, unchanged } from "../../core/trace/observation.ts";
import type { TabAccess } from "../driver/tab-access.ts";
import { becomesTrue, pause, settlesWithin, unlessAborted } from "../driver/waiting.ts";
import { FrameMerge, type PageFrame } from "./frame-merge.ts";
import { hasSelectors, selectorsWithin } from "./frame-scope.ts";
import { ObserverPort } from "./observer-port.ts";

/** Each document numbers its nodes within a range of this size, so an id tells its document. */
const IDS_PER_DOCUMENT = 10_000_000;
const CONNECT_MS = 3_000;
/** A frame that is still loading, or is busy, does not hold up the page. */
const FRAME_WAIT_MS = 1_000;
const FRAME_ANSWER_MS = 3_000;
const MOST_FRAMES = 30;
/** While Tab takes focus to a frame in another process, neither document has it. */
const HANDOVER_MS = 500;
const HANDOVER_POLL_MS = 10;
/** It never leaves the worker and its observers. */
const PSEUDONYM_KEY = crypto.randomUUID();

export type Question = (port: ObserverPort) => Promise<FrameReport | undefined>;

export interface LinkOptions {
  access: TabAccess;
  signal: AbortSignal;
  /** It is asked once an observer has connected, so the tab is at that observer's page or has left it for good. */
  config(): Promise<Omit<ObserverConfig, "firstId" | "pseudonymKey">>;
  /** Also put the hook into the page's world, where no debugger has. */
  hook?: boolean;
  onPersonStep?(step: PersonStep, from: ObserverPort): void;
  onTopClosed?(): void;
}

export class PageLink {
  top: ObserverPort | undefined;
  readonly #options: LinkOptions;
  /** By the number of their id range. */
  readonly #started = new Map<number, ObserverPort>();
  /** The observer that started last at each frame's path. */
  readonly #paths = new Map<string, ObserverPort>();
  #arrived: ObserverPort[] = [];
  #merge = new FrameMerge();
  #documents = 0;
  #lastOfTop: Observation | undefined;
  /** Where the frames last said that focus was. */
  #focus: NodeId | undefined;
  /** A step showed new frames, but ended before observers could be started in them. */
  #owesFrames = false;

  constructor(options: LinkOptions) {
    this.#options = options;
    const { access, signal } = options;
    access.onObserver((channel) => {
      const observer: ObserverPort = new ObserverPort(
        channel,
        (step) => options.onPersonStep?.(step, observer),
        () => observer === this.top && options.onTopClosed?.(),
      );
      this.#arrived.push(observer);
    }, signal);
    signal.addEventListener("abort", () => this.detach());
  }

  get isAttached(): boolean {
    return this.top !== undefined && !this.top.closed;
  }

  get frames(): PageFrame[] {
    return this.#merge.frames;
  }

  /** The observers of the frames whose timers count as the page's. */
  timedContentIn(page: PageFacts): ObserverPort[] {
    return this.#merge.timedContentIn(page).flatMap((key) => this.#started.get(key) ?? []);
  }

  /** Lets the frames finish starting, and resolves to whether there are any. */
  async settleFrames(): Promise<boolean> {
    const ports = [...this.#started.values()].filter((port) => port !== this.top);
    await settlesWithin(FRAME_WAIT_MS, Promise.all(ports.map((port) => port.call("settleFrame"))));
    return ports.length > 0;
  }

  /** Call this after a Tab that has left no element with focus. */
  async takeKeysFromFrames(): Promise<void> {
    if (this.top && this.#started.size > 1) await unlessAborted(this.top.call("takeKeys"), this.#options.signal);
  }

  /** Tells every frame that the next keys type a secret, since focus may move on as they do. */
  async expectSecret(text: string, onSecret: (form: string) => void): Promise<void> {
    const told = [...this.#started.values()].map((port) => {
      port.onSecret = onSecret;
      const answer = port.call("expectSecret", text);
      return port === this.top ? answer : settlesWithin(FRAME_ANSWER_MS, answer);
    });
    await unlessAborted(Promise.all(told), this.#options.signal);
  }

  detach(): void {
    for (const port of [...this.#started.values(), ...this.#arrived]) port.close();
    this.#started.clear();
    this.#paths.clear();
    this.#arrived = [];
    this.#merge = new FrameMerge();
    this.top = undefined;
  }

  /** Starts an observer in the top document. Resolves to whether that was still there. */
  async attach(): Promise<boolean> {
    this.detach();
    await this.#inject(0);
    const isTop = (port: ObserverPort): boolean => port.frameId === 0 && !port.closed;
    await becomesTrue(() => this.#arrived.some(isTop) || this.#options.signal.aborted, CONNECT_MS);
    this.top = this.#arrived.findLast(isTop);
    this.#arrived = [];
    return this.top !== undefined && this.#start(this.top);
  }

  /** The observer of the document that the node is in. */
  portOf(node: NodeId): ObserverPort | undefined {
    return this.#started.get(Math.floor(node / IDS_PER_DOCUMENT));
  }

  /** The `<iframe>` that the node's document is in. */
  holderOf(node: NodeId): NodeId | undefined {
    return this.#merge.holderOf(Math.floor(node / IDS_PER_DOCUMENT));
  }

  /** Asks every frame. Resolves to nothing if the top document has gone. */
  async askFrames(ask: Question): Promise<FrameReport | undefined> {
    const before = this.#focus;
    const first = await this.#gather(ask);
    // A frame in another process may have answered just before focus came to it, and the page just after.
    const mayBeBehind = this.#focus !== before && this.#merge.isHolder(this.#focus);
    const frameReport = first && mayBeBehind ? await this.#askAgain(first, ask) : first;
    return frameReport && this.#withNewFrames(frameReport);
  }

  /**
   * Joins a person's step, which one frame has reported, with what the other frames show. The step is `overtaken` if
   * another input came before they had answered.
   */
  async heard(
    { action, frameReport, begunAt, cutOff }: PersonStep,
    from: ObserverPort,
  ): Promise<{ observation: Observation; overtaken: boolean } | undefined> {
    let overtaken = false;
    const glance = async (port: ObserverPort): Promise<FrameReport | undefined> => {
      const seen = cutOff ? undefined : await port.call("glance", begunAt);
      if (seen || port.closed) return seen;
      overtaken ||= !cutOff;
      return port === this.top && this.#lastOfTop ? { observation: unchanged(this.#lastOfTop) } : undefined;
    };
    let joined = await this.#gather(async (port) => (port === from ? frameReport : glance(port)));
    if (!cutOff && this.#started.size > 1) {
      const deadline = performance.now() + (action && isTab(action) ? HANDOVER_MS : 0);
      while (joined && !joined.observation.focus && !overtaken && performance.now() < deadline) {
        await pause(HANDOVER_POLL_MS);
        const more = await this.#gather(glance);
        joined = more && joinReports(joined, more);
      }
      overtaken ||= (await from.call("isOvertaken", begunAt)) === true;
    }
    if (!joined) return undefined;
    this.#owesFrames ||= this.#showsNewFrames(joined);
    const whole = cutOff || overtaken ? joined : await this.#withNewFrames(joined);
    return whole && { observation: whole.observation, overtaken };
  }

  #showsNewFrames({ observation, framesChanged }: FrameReport): boolean {
    const hasFrame = observation.nodes.some(({ tag }) => tag === "iframe");
    return framesChanged || (hasFrame && this.frames.some(({ isEntered }) => !isEntered));
  }

  async #withNewFrames(frameReport: FrameReport): Promise<FrameReport | undefined> {
    const hasNew = this.#owesFrames || this.#showsNewFrames(frameReport);
    this.#owesFrames = false;
    if (!hasNew || !(await this.#attachFrames())) return frameReport;
    return this.#askAgain(frameReport, (port) => port.call("glance"));
  }

  async #askAgain(frameReport: FrameReport, ask: Question): Promise<FrameReport | undefined> {
    const more = await this.#gather(ask);
    return more && joinReports(frameReport, more);
  }

  async #gather(ask: Question): Promise<FrameReport | undefined> {
    const { top } = this;
    if (!top) return undefined;
    const inner = new Map<number, FrameReport>();
    const frames = [...this.#started].filter(([, port]) => port !== top);
    const asked = frames.map(async ([key, port]) => {
      const answer = ask(port).then((frameReport) => frameReport && inner.set(key, frameReport));
      if (!(await settlesWithin(FRAME_ANSWER_MS, answer))) port.close();
    });
    const [frameReport] = await unlessAborted(Promise.all([ask(top), ...asked]), this.#options.signal);
    if (!frameReport) return undefined;
    this.#lastOfTop = frameReport.observation;
    const gone = frames.filter(([, port]) => port.closed).map(([key]) => key);
    for (const key of gone) this.#started.delete(key);
    const all = [frameReport, ...inner.values()];
    const observations = new Map([...inner].map(([key, { observation }]) => [key, observation]));
    const observation = this.#merge.merge(frameReport.observation, observations, gone);
    this.#focus = observation.focus?.node;
    return {
      observation,
      framesChanged: all.some(({ framesChanged }) => framesChanged),
      idle: all.every(({ idle }) => idle),
      cut: all.some(({ cut }) => cut),
    };
  }

  /** Resolves to whether any frame is new. */
  async #attachFrames(): Promise<boolean> {
    let documents: (string | undefined)[] = [];
    await settlesWithin(
      FRAME_WAIT_MS,
      this.#inject("all").then((injected) => documents.push(...injected)),
    );
    documents = documents.filter((id) => ![...this.#started.values()].some((port) => port.documentId === id));
    await becomesTrue(
      () => documents.every((id) => this.#arrived.some((port) => port.documentId === id)),
      FRAME_WAIT_MS,
    );
    const fresh = this.#arrived.splice(0);
    for (const port of fresh.splice(Math.max(MOST_FRAMES - this.#started.size, 0))) port.close();
    await settlesWithin(FRAME_WAIT_MS, Promise.all(fresh.map((port) => this.#start(port))));
    return fresh.length > 0;
  }

  async #inject(frames: "all" | number): Promise<(string | undefined)[]> {
    const { access, hook, signal } = this.#options;
    if (hook) await access.inject("hook", frames);
    return unlessAborted(access.inject("observer", frames), signal);
  }

  /** Resolves to whether the observer has started. Where selectors are set, a frame starts only once the document round it has. */
  async #start(port: ObserverPort): Promise<boolean> {
    const key = this.#documents++;
    const [config, path] = await Promise.all([this.#options.config(), port === this.top ? "" : port.call("path")]);
    const refuse = (): false => {
      port.close();
      return false;
    };
    if (path === undefined) return refuse();
    // The selectors are matched in the outer document, so a frame is not entered until that has answered.
    const needsScope = path !== "" && hasSelectors(config);
    const scope = needsScope ? await this.#scopeOf(path) : undefined;
    if (needsScope && !scope) return refuse();
    const own = { firstId: key * IDS_PER_DOCUMENT, pseudonymKey: PSEUDONYM_KEY };
    if (!(await port.call("start", { ...config, ...(scope && selectorsWithin(config, scope)), ...own })))
      return refuse();
    this.#started.set(key, port);
    this.#paths.set(path, port);
    if (path) this.#merge.add(key, path, scope?.isRedacted === true);
    return true;
  }

  async #scopeOf(path: string): Promise<FrameScope | undefined> {
    const outer = (): ObserverPort | undefined => this.#paths.get(path.slice(0, path.lastIndexOf("/")));
    await becomesTrue(() => outer()?.closed === false, FRAME_WAIT_MS);
    return outer()?.call("scopeOfFrame", path);
  }
}
