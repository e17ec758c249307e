import { originOf, type SentryReport, type StorageSnapshot } from "../../core/guard/page-rules.ts";
import type { WriteRules } from "../../core/guard/write-policy.ts";
import { RunEnd } from "../../engine/driver/run-end.ts";
import type { DebuggerSession, SessionId } from "../cdp/debugger-session.ts";
import type { StartScripts } from "../cdp/start-scripts.ts";
import type { Targets } from "../cdp/targets.ts";
import type { TopDocument } from "../cdp/top-document.ts";
import type { EffectLog } from "./effect-log.ts";
import { closeOpenedWindows, dismissDialogs } from "./interruptions.ts";
import { NetworkGuard } from "./network-guard.ts";
import { OwnInput } from "./own-input.ts";
import { PageGuardLink } from "./page-guard-link.ts";
import type { Posture } from "./posture.ts";
import { adoptChange, type StorageUndo } from "./web-storage.ts";

interface Surroundings {
  session: DebuggerSession;
  targets: Targets;
  top: TopDocument;
  log: EffectLog;
  end(reason: RunEnd): void;
}

/** All that keeps a run from doing harm. The guards go up with a document's first input, and stay until it is gone. */
export class Guards {
  /** Where the user asked to go in mid-run. They are taken there once the page is cleaned up. */
  userDestination: string | undefined;
  readonly #with: Surroundings;
  readonly #posture: Posture;
  readonly #network: NetworkGuard;
  readonly #page: PageGuardLink;
  readonly #ownInput = new OwnInput();
  readonly #snapshots = new Map<string, StorageSnapshot>();
  readonly #resetDialogCount: () => void;
  readonly #windowsClosed: () => Promise<unknown>;
  #isUsersDocument = true;

  constructor(surroundings: Surroundings, { allowWrites, allowRequests }: WriteRules, origins: string[]) {
    this.#with = surroundings;
    const { session, targets, top, log, end } = surroundings;
    const posture: Posture = {
      armed: false,
      touched: false,
      reloading: false,
      hold: true,
      origins: origins.map(originOf),
      allowWrites,
      allowRequests,
    };
    this.#posture = posture;
    this.#page = new PageGuardLink(session, targets, top, posture, log);
    this.#network = new NetworkGuard({
      ...surroundings,
      posture,
      onUserNavigation: (url) => {
        this.userDestination = url;
        end(new RunEnd("stopped", "You reloaded the tab or went to another page."));
      },
    });
    this.#resetDialogCount = dismissDialogs(session, targets, log, end);
    this.#windowsClosed = closeOpenedWindows(session, log);
    top.onCommit(() => {
      if (posture.reloading) this.#ownInput.forget();
      else if (posture.armed) log.navigation(top.url, false);
      if (posture.reloading) posture.touched = false;
      posture.armed = false;
      posture.reloading = false;
    });
  }

  get touched(): boolean {
    return this.#posture.touched;
  }

  get storageUndo(): StorageUndo {
    return { snapshots: [...this.#snapshots.values()], keepCredentials: this.#network.wrote };
  }

  async install(scripts: StartScripts): Promise<void> {
    await scripts.add({ file: "/page-sentry.js", world: "Tabwitness", onMessage: this.#hearSentry.bind(this) });
    await scripts.add({ file: "/page-guard.js", onMessage: (text) => this.#page.hear(text) });
  }

  mayVisit(url: string): boolean {
    return this.#posture.origins.includes(originOf(url));
  }

  isArmed(hold: boolean): boolean {
    return this.#posture.armed && this.#posture.hold === hold;
  }

  async arm(hold: boolean): Promise<void> {
    const posture = this.#posture;
    // The start URL may have redirected, as from http to https.
    const origin = originOf(this.#with.top.url);
    if (!posture.touched && !posture.origins.includes(origin)) posture.origins.push(origin);
    await this.#with.targets.prepared();
    Object.assign(posture, { armed: true, touched: true, hold });
    this.#network.noteInput();
    await this.#page.tellAll();
  }

  /** `input` is what the sentry will report of it, if anything. */
  noteInput(input?: string): void {
    if (input) this.#ownInput.sending(input);
    this.#with.log.noteInput();
    this.#network.noteInput();
    this.#resetDialogCount();
  }

  async disarm(): Promise<void> {
    this.#posture.armed = false;
    await this.#page.tellAll();
  }

  /** What to undo as the top document goes. The user's own document may save their work then, and that must stay. */
  leaveDocument(): StorageUndo {
    if (this.#isUsersDocument && !this.touched) this.#snapshots.clear();
    this.#isUsersDocument = false;
    return this.storageUndo;
  }

  /** The next navigation is our own fresh load. */
  noteReload(): void {
    this.#posture.reloading = true;
    this.#resetDialogCount();
  }

  /** Waits for what must be done before the debugger goes. */
  async finish(): Promise<void> {
    await Promise.all([this.#network.decided(), this.#windowsClosed()]);
  }

  #hearSentry(payload: string, sessionId: SessionId): void {
    const report = JSON.parse(payload) as SentryReport;
    if (report.kind === "input") {
      this.#network.noteInputHeard(sessionId !== undefined);
      if (!this.#ownInput.claim(report.input))
        this.#with.end(new RunEnd("stopped", "You pressed a key or clicked in the page."));
    } else if (report.kind === "storage") {
      if (!this.#snapshots.has(report.snapshot.origin)) this.#snapshots.set(report.snapshot.origin, report.snapshot);
    } else {
      const snapshot = this.#snapshots.get(report.origin);
      if (snapshot) adoptChange(snapshot, report.key, report.value);
    }
  }
}
