import browser from "webextension-polyfill";
import { POINTER_INPUT } from "../../core/guard/page-rules.ts";
import { recordingsFor } from "../../core/guard/recordings.ts";
import type { AccessibleNode } from "../../core/properties/browser-check.ts";
import { parseKey } from "../../core/trace/key-names.ts";
import type { SideEffect } from "../../core/trace/observation.ts";
import type { Area, Driver, Emulated, Point } from "../../engine/driver/driver.ts";
import { RunEnd } from "../../engine/driver/run-end.ts";
import { becomesTrue, noteGone, pause, settlesWithin, unlessAborted } from "../../engine/driver/waiting.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import { RequestsInFlight } from "../cdp/requests.ts";
import { StartScripts } from "../cdp/start-scripts.ts";
import { Targets } from "../cdp/targets.ts";
import { TopDocument } from "../cdp/top-document.ts";
import { Worlds } from "../cdp/worlds.ts";
import { EffectLog, type GuardTotals } from "../guards/effect-log.ts";
import { type GuardOptions, Guards } from "../guards/guards.ts";
import { WARNINGS } from "../guards/warnings.ts";
import { attachDebugger, explainDetach } from "./attach.ts";
import { type CleanUp, cleanUpWithoutDebugger, forgetCleanUp, rememberCleanUp } from "./clean-up.ts";
import { DebuggerCodeInspector } from "./code-inspector.ts";
import { Dragger } from "./drag.ts";
import { Emulation } from "./emulation.ts";
import { FocusReturn } from "./focus-return.ts";
import { HealthCheck } from "./health-check.ts";
import { sendClick, sendHover, sendKey } from "./input.ts";
import { captureScreenshot, readAccessibleNode, readViewport } from "./inspect.ts";
import { LAST_ANSWER_MS, LAST_LOAD_MS, PageLoader } from "./page-loader.ts";

export interface TabOptions {
  tabId: number;
  url: string;
  settings: GuardOptions;
  /** Every load goes round the HTTP cache. Otherwise only the first does, which brings it up to date. */
  bypassesCache: boolean;
  /** Files of the extension to run in the main world of every frame. */
  pageScripts: readonly string[];
  /** The guards add to these as they go. */
  result: GuardTotals;
  signal: AbortSignal;
  end(reason: RunEnd): void;
}

/** A command fails as its tab goes away, a moment before we learn why it did. */
const CAUSE_WAIT_MS = 500;
/** A server that has served the page may be restarting, or limiting the rate of our loads. */
const RETRY_PAUSES_MS = [1_000, 4_000];
/** We never read a response, so the browser need keep none. */
const NO_BODIES = { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 1 };

export class DebuggerTab implements Driver {
  navigation: Driver["navigation"] = "hold";
  holdsReads = false;
  readonly code: Driver["code"];
  readonly #session: DebuggerSession;
  readonly #options: TabOptions;
  readonly #targets: Targets;
  readonly #scripts: StartScripts;
  readonly #top: TopDocument;
  readonly #dragger: Dragger;
  readonly #requests: RequestsInFlight;
  readonly #health: HealthCheck;
  readonly #log: EffectLog;
  readonly #guards: Guards;
  readonly #emulation: Emulation;
  readonly #focusReturn: FocusReturn;
  readonly #loader: PageLoader;
  #loads = 0;

  /** Whoever attaches must `release`, whatever happens. */
  static async attach(options: TabOptions): Promise<DebuggerTab> {
    await rememberCleanUp({ tabId: options.tabId });
    return new DebuggerTab(await attachDebugger(options.tabId), options);
  }

  private constructor(session: DebuggerSession, options: TabOptions) {
    const { tabId, url, settings, end } = options;
    const targets = new Targets(session);
    const worlds = new Worlds(session, targets);
    const top = new TopDocument(session, end);
    const log = new EffectLog(options.result);
    targets.onEach(({ kind, sessionId }) => [
      session.send("Network.enable", NO_BODIES, sessionId),
      ...(kind === "page" ? [session.send("Page.enable", {}, sessionId)] : []),
      ...(kind === "service-worker" ? [] : [session.send("Runtime.enable", undefined, sessionId)]),
    ]);
    this.#session = session;
    this.#options = options;
    this.#targets = targets;
    this.#top = top;
    this.#log = log;
    this.#emulation = new Emulation(session);
    this.code = new DebuggerCodeInspector(session, top, worlds, url, (work) => this.#do(work));
    this.#scripts = new StartScripts(session, targets, end);
    this.#dragger = new Dragger(session);
    this.#requests = new RequestsInFlight(session);
    this.#health = new HealthCheck(session, top, end);
    this.#guards = new Guards(
      { session, targets, worlds, scripts: this.#scripts, top, log, end },
      { ...settings, origins: [url, ...settings.origins], recordings: recordingsFor(url, settings.recordings) },
    );
    this.#focusReturn = new FocusReturn(tabId, (key) => {
      this.#guards.noteInput("Tab");
      return sendKey(session, parseKey(key));
    });
    this.#loader = new PageLoader({
      tabId,
      session,
      top,
      log,
      guards: this.#guards,
      health: this.#health,
      requests: this.#requests,
    });
    top.onCommit(() => {
      this.#requests.forget();
      void this.#emulateFocus();
    });
    session.detached.addEventListener("abort", async () => {
      if (typeof session.detached.reason === "string") end(await explainDetach(tabId, session.detached.reason));
    });
  }

  prepare(): Promise<void> {
    return this.#do(async () => {
      for (const file of this.#options.pageScripts) await this.#scripts.add({ file });
      await this.#guards.install();
      const { frame } = (await this.#session.send("Page.getFrameTree")).frameTree;
      this.#top.frameId = frame.id;
      this.#top.url = frame.url + (frame.urlFragment ?? "");
      await Promise.all([this.#targets.start(), this.#emulateFocus()]);
    });
  }

  load(): Promise<string> {
    return this.#do(async () => {
      const { url } = this.#options;
      await this.returnFocus();
      const isFirst = this.#loads++ === 0;
      if (isFirst) await this.#session.send("Network.setCacheDisabled", { cacheDisabled: true });
      await this.#emulation.set(undefined);
      await this.#loader.loadAfresh(url);
      if (this.#top.failure && (await this.#guards.restoreServiceWorker())) await this.#loader.loadAfresh(url);
      for (const pauseMs of isFirst ? [] : RETRY_PAUSES_MS) {
        if (!this.#top.failure) break;
        await pause(pauseMs);
        this.#options.signal.throwIfAborted();
        await this.#loader.loadAfresh(url);
      }
      if (this.#top.failure) throw new RunEnd("error", `${url} could not be loaded: ${this.#top.failure}.`);
      await this.#emulateFocus();
      this.#log.take();
      return this.#top.url;
    });
  }

  leaveRealStores(): Promise<boolean> {
    return this.#do(async () => {
      const mustReload = await this.#guards.leaveRealStores();
      await rememberCleanUp(this.#cleanUp);
      return mustReload;
    });
  }

  canTryAnswers(): boolean {
    return this.#guards.heldWrites.canTry;
  }

  tryAnswers(shows: () => Promise<boolean>): Promise<boolean> {
    return this.#do(() => this.#guards.heldWrites.tryAnswers(shows));
  }

  async press(key: string): Promise<void> {
    const stroke = parseKey(key);
    if (stroke.key === "Tab") this.#focusReturn.noteTab(key);
    await this.#input(() => sendKey(this.#session, stroke), stroke.key);
  }

  async type(text: string): Promise<void> {
    for (const character of text.replaceAll("\r\n", "\n")) {
      await this.press({ "\n": "Enter", "\t": "Tab" }[character] ?? character);
    }
  }

  click(point: Point): Promise<void> {
    return this.#input(() => sendClick(this.#session, point), POINTER_INPUT);
  }

  hover(point: Point): Promise<void> {
    return this.#input(() => sendHover(this.#session, point));
  }

  drag(from: Point, to: Point): Promise<void> {
    return this.#input(() => this.#dragger.drag(from, to), POINTER_INPUT);
  }

  back(): Promise<void> {
    return this.#input(async () => {
      const { currentIndex, entries } = await this.#session.send("Page.getNavigationHistory");
      const previous = entries[currentIndex - 1];
      if (!previous) return;
      // The back/forward cache makes no request that the guard on the network could hold.
      if (!this.#guards.mayVisit(previous.url)) return this.#log.navigation(previous.url, true);
      this.#top.expect();
      await this.#session.send("Page.navigateToHistoryEntry", { entryId: previous.id });
      await this.#top.departed();
    });
  }

  emulate(condition: Emulated | undefined): Promise<void> {
    return this.#do(() => this.#emulation.set(condition));
  }

  arm(): Promise<void> {
    return this.#do(() => this.#arm());
  }

  arrived(): Promise<void> {
    return this.#do(() => this.#top.arrived());
  }

  takeEffects(): SideEffect[] {
    return this.#log.take();
  }

  requestsInFlight(): number {
    return this.#requests.count;
  }

  pollsInFlight(): number {
    return this.#requests.polls;
  }

  giveUpOnPolls(): void {
    this.#requests.giveUpOnPolls();
  }

  isLoadingScript(): boolean {
    return this.#requests.hasScript;
  }

  screenshot(format: "jpeg" | "png", clip?: Area): Promise<string> {
    return this.#do(async () => {
      if (clip) await this.#emulation.outwaitSizeLabel(clip);
      return captureScreenshot(this.#session, format, clip);
    });
  }

  accessibleNode(selector: string): Promise<AccessibleNode | undefined> {
    return this.#do(() => readAccessibleNode(this.#session, selector));
  }

  viewport(): Promise<{ width: number; height: number }> {
    return this.#do(() => readViewport(this.#session));
  }

  returnFocus(leavesNoFocus = false): Promise<void> {
    return this.#focusReturn.perform(leavesNoFocus);
  }

  /** What the user should be told of an error. A command to a tab that is closing fails in words that say nothing. */
  async causeOf(error: unknown): Promise<unknown> {
    const { signal } = this.#options;
    if (error instanceof RunEnd) return error;
    return (await becomesTrue(() => signal.aborted, CAUSE_WAIT_MS)) ? signal.reason : error;
  }

  explainOverrun(): RunEnd {
    return this.#health.explainOverrun();
  }

  /** Discards the document that had the keys, and only then lifts the guards. */
  async release(): Promise<void> {
    const session = this.#session;
    const cleanUp = this.#cleanUp;
    const { tabId, url } = cleanUp;
    try {
      if (session.detached.aborted) return await cleanUpWithoutDebugger(cleanUp);
      await settlesWithin(LAST_ANSWER_MS, this.#emulation.end());
      await this.returnFocus();
      if (url) await this.#loader.giveBack(url);
      else await settlesWithin(LAST_ANSWER_MS, this.#guards.lift());
      const { settings, result } = this.#options;
      if (settings.fromHere && result.blocked.length > 0) this.#log.warn(WARNINGS["not-reloaded"]);
      await settlesWithin(LAST_LOAD_MS, this.#guards.finish());
    } finally {
      await session.detach();
      await forgetCleanUp(tabId);
    }
    const destination = this.#guards.userDestination;
    if (destination && destination !== url) await browser.tabs.update(tabId, { url: destination }).catch(noteGone);
  }

  get #cleanUp(): CleanUp {
    const { tabId, url } = this.#options;
    return this.#guards.isOnCopy ? { tabId, url } : { tabId };
  }

  /** With DevTools open, it is lost at each navigation. */
  #emulateFocus(): Promise<void> {
    return this.#session.tell("Emulation.setFocusEmulationEnabled", { enabled: true });
  }

  async #arm(): Promise<void> {
    const hold = this.navigation === "hold";
    if (this.#guards.isArmed(hold, this.holdsReads)) return;
    await Promise.all([this.#guards.arm(hold, this.holdsReads), this.#restoreCache()]);
  }

  async #restoreCache(): Promise<void> {
    if (!this.#options.bypassesCache) await this.#session.tell("Network.setCacheDisabled", { cacheDisabled: false });
  }

  #input(send: () => Promise<void>, input?: string): Promise<void> {
    return this.#do(async () => {
      // Input to a document that is on its way would reach it unguarded.
      if (this.#top.isLoading) await this.#top.arrived();
      await this.#arm();
      this.#options.signal.throwIfAborted();
      this.#guards.noteInput(input);
      this.#top.noteInput();
      this.#health.noteInput();
      this.#requests.forget();
      await send();
    });
  }

  async #do<T>(work: () => Promise<T>): Promise<T> {
    const { signal } = this.#options;
    signal.throwIfAborted();
    return unlessAborted(work(), signal).catch(async (error) => {
      throw await this.causeOf(error);
    });
  }
}
