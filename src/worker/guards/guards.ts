import { originOf, type PageReport, type PageRules } from "../../core/guard/page-rules.ts";
import { type Recording, Recordings } from "../../core/guard/recordings.ts";
import type { WriteRules } from "../../core/guard/write-policy.ts";
import { RunEnd } from "../../engine/driver/run-end.ts";
import { noteGone, pause, settlesWithin } from "../../engine/driver/waiting.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import { type Realm, type StartScripts, unlessHung } from "../cdp/start-scripts.ts";
import type { Targets } from "../cdp/targets.ts";
import type { TopDocument } from "../cdp/top-document.ts";
import type { Worlds } from "../cdp/worlds.ts";
import { revealClosedRoots } from "./closed-roots.ts";
import type { EffectLog } from "./effect-log.ts";
import { HeldWrites } from "./held-writes.ts";
import { closeOpenedWindows, dismissDialogs } from "./interruptions.ts";
import { NetworkGuard } from "./network-guard.ts";
import { OwnInput } from "./own-input.ts";
import { PageGuardLink } from "./page-guard-link.ts";
import type { Posture } from "./posture.ts";
import { ServerCookies } from "./server-cookies.ts";
import { ServiceWorkers } from "./service-workers.ts";
import { uncopiedWarning, WARNINGS } from "./warnings.ts";

interface Surroundings {
  session: DebuggerSession;
  targets: Targets;
  worlds: Worlds;
  scripts: StartScripts;
  top: TopDocument;
  log: EffectLog;
  end(reason: RunEnd): void;
}

export interface GuardOptions extends WriteRules {
  fromHere: boolean;
  origins: string[];
  recordings?: readonly Recording[];
}

/** The guard in the page gives up on the first load's writes a little sooner. */
const FIRST_LOAD_MS = 15_000;

/** A run that is stopped may have a key whose work is still on its way through a store or a worker, with no timer to follow. */
const IN_FLIGHT_MS = 500;

/** Shared workers are listed among the browser's targets, with no tab. */
async function hasSharedWorker(url: string): Promise<boolean> {
  const targets = await chrome.debugger.getTargets();
  return targets.some((each) => each.tabId === undefined && originOf(each.url) === originOf(url));
}

/** All that keeps a run from doing harm. */
export class Guards {
  /** Where the user asked to go in mid-run. They are taken there once the page is cleaned up. */
  userDestination: string | undefined;
  readonly heldWrites: HeldWrites;
  readonly #with: Surroundings;
  readonly #posture: Posture;
  readonly #network: NetworkGuard;
  readonly #page: PageGuardLink;
  readonly #recordings: Recordings;
  readonly #serviceWorkers: ServiceWorkers;
  readonly #ownInput = new OwnInput();
  readonly #resetDialogCount: () => void;
  readonly #windowsClosed: () => Promise<unknown>;
  readonly #serverCookies: ServerCookies;
  #lastInputAt = -Infinity;
  /** Some input has done more than move focus. */
  #wasOperated = false;
  /** What the first load has done. */
  readonly #first = { wrote: false, connected: false };

  constructor(surroundings: Surroundings, { allowWrites, allowRequests, fromHere, origins, recordings }: GuardOptions) {
    this.#with = surroundings;
    const { session, targets, worlds, scripts, top, log, end } = surroundings;
    const rules: PageRules = {
      stores: fromHere && !allowWrites ? "live" : "own",
      run: `${Date.now()}-${crypto.randomUUID().slice(0, 8)}`,
      load: 0,
      rewinds: false,
      recorded: [],
      armed: false,
      holdsReads: false,
      hold: true,
      origins: origins.map(originOf),
      keepsServiceWorker: true,
      hasSharedWorker: false,
      allowWrites,
      allowRequests,
    };
    const posture: Posture = { rules, touched: false, reloading: false, returning: false };
    this.#posture = posture;
    this.#recordings = new Recordings(recordings);
    this.#page = new PageGuardLink(session, worlds, scripts);
    this.#serviceWorkers = new ServiceWorkers(session, targets);
    this.heldWrites = new HeldWrites(this.#page, posture, log, this.#recordings);
    this.#serverCookies = new ServerCookies(session, posture, (host, change) => this.#network.noteCookie(host, change));
    this.#network = new NetworkGuard({
      serverCookies: this.#serverCookies,
      ...surroundings,
      posture,
      recordings: this.#recordings,
      onUserNavigation: (url) => {
        this.userDestination = url;
        end(new RunEnd("stopped", "You reloaded the tab or went to another page."));
      },
    });
    this.#resetDialogCount = dismissDialogs(session, targets, log, end);
    this.#windowsClosed = closeOpenedWindows(session, log);
    top.onCommit(() => {
      const wasArmed = rules.armed;
      if (posture.reloading) this.#ownInput.forget();
      else if (wasArmed) log.navigation(top.url, false);
      if (posture.reloading) posture.touched = false;
      Object.assign(rules, { armed: false, holdsReads: false });
      if (wasArmed && !posture.reloading) void this.#page.tell(rules);
      posture.reloading = false;
    });
  }

  get touched(): boolean {
    return this.#posture.touched;
  }

  get isOnCopy(): boolean {
    return this.#posture.rules.stores === "copy";
  }

  /** Opening the page makes it write, so the load that gives it back must not be cut short. */
  get writesAtStart(): boolean {
    return this.#first.wrote;
  }

  async install(): Promise<void> {
    const onMessage = (input: string, { sessionId }: Realm): void => {
      this.#network.noteInputHeard(sessionId !== undefined);
      if (!this.#ownInput.claim(input))
        this.#with.end(new RunEnd("stopped", "You pressed a key or clicked in the page."));
    };
    await this.#with.scripts.add({ file: "/page-sentry.js", world: "Tabwitness", onMessage });
    await this.#page.install(this.#posture.rules, (report, realm) => this.#hear(report, realm));
  }

  mayVisit(url: string): boolean {
    return this.#posture.rules.origins.includes(originOf(url));
  }

  /**
   * Ends the user's own load. Resolves to whether the page must be loaded again to be on the copy: one that has opened
   * no store, channel or lock is put there as it is.
   */
  async leaveRealStores(): Promise<boolean> {
    const { rules } = this.#posture;
    if (rules.stores !== "own" || rules.allowWrites) return false;
    await settlesWithin(
      FIRST_LOAD_MS,
      Promise.all(this.#page.realms.map((realm) => this.#page.call(realm, "closeFirstLoad"))),
    );
    const { isNeeded, hasServed } = this.#serviceWorkers;
    const mustReload = this.#first.connected || hasServed;
    const copy = { stores: "copy", recorded: this.#recordings.routes, keepsServiceWorker: isNeeded } as const;
    Object.assign(rules, copy);
    if (isNeeded) this.#with.log.warn(WARNINGS["service-worker"]);
    else if (mustReload) await this.#serviceWorkers.bypass(true);
    if (!mustReload) await this.#page.tell(rules);
    return mustReload;
  }

  /** After a load has failed without the service worker. Resolves to whether it is worth another try with it. */
  async restoreServiceWorker(): Promise<boolean> {
    const { rules } = this.#posture;
    if (rules.keepsServiceWorker || !this.#serviceWorkers.hasServed) return false;
    rules.keepsServiceWorker = true;
    this.#with.log.warn(WARNINGS["service-worker"]);
    await this.#serviceWorkers.bypass(false);
    return true;
  }

  isArmed(hold: boolean, holdsReads: boolean): boolean {
    const { rules } = this.#posture;
    return rules.armed && rules.hold === hold && rules.holdsReads === holdsReads;
  }

  async arm(hold: boolean, holdsReads: boolean): Promise<void> {
    const { rules, touched } = this.#posture;
    const { session, top, targets, log } = this.#with;
    if (rules.stores === "own" && !rules.allowWrites)
      throw new Error("No input may reach a page that is on the real stores.");
    // The start URL may have redirected, as from http to https.
    if (!touched && !this.mayVisit(top.url)) rules.origins.push(originOf(top.url));
    if (!touched && rules.stores === "live") {
      rules.hasSharedWorker = await hasSharedWorker(top.url);
      if (targets.ofKind("service-worker").length > 0) log.warn(WARNINGS["service-worker"]);
      await Promise.all(
        targets.ofKind("page").map((each) => unlessHung(each, revealClosedRoots(session, each).catch(noteGone))),
      );
    }
    await Promise.all([targets.prepared(), !touched && !rules.allowWrites && this.#serverCookies.remember()]);
    Object.assign(rules, { armed: true, hold, holdsReads });
    this.#posture.touched = true;
    this.#network.noteInput();
    await Promise.all([this.#page.tell(rules), this.#network.watchSubresources(!rules.allowWrites)]);
  }

  /** `input` is what the sentry will report of it, if anything. */
  noteInput(input?: string): void {
    if (input) this.#ownInput.sending(input);
    this.#with.log.noteInput();
    this.#network.noteInput();
    this.heldWrites.noteInput(input);
    this.#lastInputAt = performance.now();
    this.#wasOperated ||= input !== undefined && input !== "Tab";
    this.#resetDialogCount();
  }

  /** Readies a working copy for the fresh load that comes next. The document that is there keeps its rules. */
  async prepareLoad(): Promise<void> {
    const { rules } = this.#posture;
    await this.#serverCookies.restored();
    if (this.isOnCopy) {
      rules.load++;
      rules.rewinds = !this.#first.wrote && !this.#first.connected && !this.#serviceWorkers.hasServed;
    }
    this.#recordings.rewind();
    this.heldWrites.noteLoad();
    this.#network.noteLoad();
    await Promise.all([
      this.#page.prepare({ ...rules, armed: false, holdsReads: false }),
      this.#network.watchSubresources(false),
    ]);
  }

  /** The next navigation is our own fresh load. */
  noteReload(): void {
    this.#posture.reloading = true;
    this.#posture.rules.holdsReads = false;
    this.#resetDialogCount();
  }

  /** The next load gives the page back, on the real stores. */
  async prepareReturn(): Promise<void> {
    this.#posture.returning = true;
    this.#network.noteLoad();
    this.#network.noteInput();
    await Promise.all([
      this.#with.scripts.withdraw(),
      this.#serviceWorkers.bypass(false),
      this.#serverCookies.restored(),
    ]);
  }

  discardCopy(): Promise<void> {
    return this.#page.callAll("discardCopy");
  }

  /** Ends a run whose document stays. */
  async lift(): Promise<void> {
    await pause(this.#lastInputAt + IN_FLIGHT_MS - performance.now());
    // What the guard in the page did not see this time, it will not see when a timer tries it again.
    await this.#page.callAll("lift", this.#network.heldUnseen, this.#wasOperated);
    this.#posture.rules.armed = false;
  }

  /** Waits for what must be done before the debugger goes. */
  async finish(): Promise<void> {
    await Promise.all([this.#network.decided(), this.#windowsClosed(), this.#serverCookies.restored()]);
  }

  #hear(report: PageReport, realm: Realm): void {
    const { log, top } = this.#with;
    switch (report.kind) {
      case "held":
        this.heldWrites.noteHeld(report.request, realm, report.id);
        break;
      case "awaited":
        this.heldWrites.noteAwaited(report.request, realm, report.id, report.inBackground);
        break;
      case "passed":
        this.#first.wrote = true;
        log.passedAtStart(report.request);
        this.#recordings.noteSentAtStartUp(report.request);
        this.heldWrites.noteUnprompted(report.request);
        break;
      case "recorded":
        this.#recordings.addStartUp(report.recording);
        break;
      case "connected":
        this.#first.connected = true;
        this.#serviceWorkers.isNeeded ||= report.to === "service-worker";
        break;
      case "cookie":
        this.#network.noteCookie(report.host, report.change);
        break;
      case "uncopied":
        log.warn(uncopiedWarning(report.store));
        break;
      case "navigation":
        log.navigation(report.url, report.held);
        if (!report.held) top.expect();
        break;
      default:
        log.add(report);
    }
  }
}
