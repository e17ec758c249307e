/** Judges the steps that a person takes. They come when they come, so each waits its turn in a queue. */

import type { Snapshot } from "../../findings/evidence.ts";
import type { PersonStep } from "../../observe/api.ts";
import { signOf } from "../../properties/monitors.ts";
import { locatorOf } from "../../trace/locate.ts";
import { extend, type Step } from "../../trace/observation.ts";
import { isControl } from "../../trace/roles.ts";
import { fold } from "../../trace/state.ts";
import { closest } from "../../trace/tree.ts";
import type { RunContext } from "../context.ts";
import { Camera } from "./camera.ts";
import { Ledger, type Suspicion } from "./ledger.ts";
import type { ObserverPort } from "./observer-port.ts";
import { PageLink } from "./page-link.ts";
import { type Moment, Recorder } from "./recorder.ts";

const READY_MS = 5_000;
/** Browsers allow two captures a second. */
const CAPTURE_EVERY_MS = 550;
/** A longer trail would make a useless witness, so the page is taken afresh as it stands. */
const LONGEST_TRAIL = 1_000;

export class Watch {
  readonly #context: RunContext;
  readonly #link: PageLink;
  readonly #camera: Camera;
  readonly #recorder: Recorder;
  readonly #ledger: Ledger;
  #queue: Promise<void> = Promise.resolve();
  /** The step that may still grow. */
  #open: (Step & { picture?: Snapshot }) | undefined;
  #picture: Snapshot | undefined;
  /** Suspicions that rest on a trigger alone, with the step of that trigger. */
  readonly #signs = new Map<Suspicion, number>();
  #capturedAt = -Infinity;
  /** Kept in memory only, so that the next page's echoes are redacted too. */
  #secrets: string[] = [];

  constructor(context: RunContext) {
    const { tabId, signal, settings } = context;
    const { include, exclude, redact } = settings;
    this.#context = context;
    this.#link = new PageLink({
      tabId,
      signal,
      hook: true,
      config: () => ({ include, exclude, redact, secrets: this.#secrets, byPerson: true, inUse: true, restless: [] }),
      onPersonStep: (step, from) => this.#inTurn(() => this.#hear(step, from)),
      onTopClosed: () => this.#inTurn(() => this.#commit()),
    });
    this.#camera = new Camera(this.#link, settings.screenshots ? () => this.#capture() : undefined);
    this.#recorder = new Recorder(context);
    this.#recorder.activity = "Watching";
    this.#ledger = new Ledger(context, this.#recorder, this.#camera);
  }

  /** Does nothing while the document that it knows is still there. */
  enterPage(): void {
    this.#inTurn(() => (this.#link.isAttached ? Promise.resolve() : this.#attach()));
  }

  async finish(): Promise<void> {
    this.#inTurn(() => this.#commit());
    await this.#queue;
    this.#recorder.finish();
    this.#ledger.finish();
  }

  /** A page that cannot be watched, such as the browser's own, does not end the Watch. */
  #inTurn(work: () => Promise<void>): void {
    this.#queue = this.#queue.then(work).catch((error) => {
      if (!this.#context.signal.aborted)
        this.#recorder.warn(`A page could not be watched: ${error instanceof Error ? error.message : error}`);
    });
  }

  async #attach(): Promise<void> {
    const link = this.#link;
    await this.#commit();
    if (this.#context.signal.aborted || !(await link.attach())) return;
    await link.top?.call("ready", undefined, READY_MS);
    const observation = (await link.sight((port) => port.call("glance")))?.observation;
    if (!observation) return;
    this.#context.result.finalUrl = observation.page.url;
    this.#context.result.viewport = observation.page.viewport;
    this.#context.result.stats.states++;
    this.#open = { action: { load: observation.page.url }, observation };
    await this.#commit();
  }

  async #hear({ action, target, sighting, final, secrets }: PersonStep, from: ObserverPort): Promise<void> {
    if (secrets) this.#secrets = [...new Set([...this.#secrets, ...secrets])];
    if (action) await this.#commit();
    const observation = (await this.#link.heard(sighting, from))?.observation;
    if (!observation) return;
    const { state } = this.#recorder;
    const clicked = closest(state, target, (node) => isControl(node) || node.focusable || node.suggestsClick);
    const aimed = action && "pointer" in action && clicked ? { ...action, target: locatorOf(state, clicked) } : action;
    const open = this.#open;
    this.#open = open
      ? { ...open, observation: extend(open.observation, observation) }
      : { action: aimed ?? { wait: true }, observation, picture: this.#picture };
    if (action && !final) {
      const { faults } = await this.#recorder.weigh(this.#open.action, this.#open.observation);
      this.#context.emit({ type: "settled", suspect: faults.length > 0 });
    }
    if (final) await this.#commit();
    else if (observation.wait === "quick" && this.#context.settings.screenshots) {
      this.#picture = await this.#camera.snapshot(fold(state, this.#open).after);
    }
    if (final && this.#recorder.trail.length > LONGEST_TRAIL) await this.#attach();
  }

  async #commit(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    if (!open) return;
    const { action, observation, picture } = open;
    const moment = this.#recorder.commit(await this.#recorder.weigh(action, observation), { picture });
    const confirmation = "load" in action ? "loaded" : observation.wait === "patient" ? "in-place" : "seen-once";
    for (const suspicion of await this.#ledger.note(moment)) {
      const fault = moment.faults.find(({ id }) => id === suspicion.fault.id);
      const isNews =
        suspicion.status === "suspected" || (suspicion.status === "seen-once" && confirmation !== "seen-once");
      if (fault && isNews) await this.#ledger.report(suspicion, fault, confirmation);
    }
    await this.#followSigns(moment);
  }

  /** Shows what a follow-up would have to decide, and takes it back if the person's own next keys clear it. */
  async #followSigns(moment: Moment): Promise<void> {
    const { step, verdicts, entry } = moment;
    for (const [suspicion, index] of this.#signs) {
      const decided = verdicts.find(
        ({ property, age }) => property === suspicion.fault.property && entry.index - age === index,
      );
      if (decided) this.#signs.delete(suspicion);
      if (decided?.verdict === "holds" && suspicion.status === "seen-once") this.#ledger.withdraw(suspicion);
    }
    const signs = this.#recorder.monitors.pending.flatMap((pending) => signOf(pending, step) ?? []);
    const faults = signs.filter(({ id }) => !this.#ledger.get(id));
    for (const suspicion of faults.length > 0 ? await this.#ledger.note({ ...moment, faults }) : []) {
      this.#signs.set(suspicion, entry.index);
      await this.#ledger.report(suspicion, suspicion.fault, "seen-once");
    }
  }

  /** Only the tab that is on show can be captured, and a capture of another would show the wrong page. */
  async #capture(): Promise<string | undefined> {
    const { active, windowId } = await chrome.tabs.get(this.#context.tabId);
    if (!active || performance.now() - this.#capturedAt < CAPTURE_EVERY_MS)
      return active ? this.#picture?.screenshot : undefined;
    this.#capturedAt = performance.now();
    return chrome.tabs.captureVisibleTab(windowId, { format: "jpeg", quality: 60 });
  }
}
