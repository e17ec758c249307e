/** One document's observer: it keeps the mirror and the model current, and says what has changed. */

import type { ObserverConfig } from "../../core/protocol/observer.ts";
import type { Extent } from "../../core/protocol/observer-limits.ts";
import type { Observation, PageFacts } from "../../core/trace/observation.ts";
import { ask, type Work } from "../hook/channel.ts";
import { type Announcement, announcementsIn, announcementsShown } from "./announcements.ts";
import { ClickCandidates } from "./click-candidates.ts";
import { DomEvents } from "./dom-events.ts";
import { Fields } from "./fields.ts";
import { allRoots, deepActiveElement, referenced } from "./flat-tree.ts";
import { focusFacts } from "./focus.ts";
import { Internals } from "./internals.ts";
import { Journal } from "./journal.ts";
import { Layers } from "./layers.ts";
import { Diff, type Entry, Mirror } from "./mirror.ts";
import { Model } from "./model.ts";
import { Mutations, type PendingChanges } from "./mutations.ts";
import { readWith, tidy, unlessPrivate } from "./name.ts";
import { isEdited, Privacy } from "./privacy.ts";
import { recordRegions } from "./regions.ts";
import { replacementOf } from "./replacement.ts";
import { isOutOfScope } from "./scope.ts";
import { SecretFields } from "./secret-fields.ts";
import type { Activity } from "./settle.ts";
import { isSounding, secondsOf } from "./sound.ts";

/** Elements that are visited round each change and round focus. Styles can show and hide things with no mutation. */
const SWEEPS: Readonly<Record<Extent, { changed: number; focus: number; height: number; page: number }>> = {
  step: { changed: 40, focus: 12, height: 2, page: 0 },
  near: { changed: 300, focus: 100, height: 3, page: 0 },
  page: { changed: 3_000, focus: 400, height: 5, page: 2_000 },
};

/** The length that RFC 5646 asks every implementation to allow for. */
const LONGEST_LANGUAGE_TAG = 35;

export class Observer {
  readonly journal = new Journal();
  readonly privacy: Privacy;
  readonly fields: Fields;
  readonly secretFields: SecretFields;
  readonly mirror: Mirror;
  readonly model: Model;
  readonly mutations: Mutations;
  readonly internals: Internals;
  readonly events: DomEvents;
  readonly activity: Activity;
  /** The count of mutations at the last observation. */
  observedAt = 0;
  /** What the page had scheduled at the last observation. */
  work: Work | undefined;
  shadowsEntered = 0;
  /** The time that was skipped while idle. */
  skippedMs = 0;
  readonly #layers: Layers;
  readonly #shadows = new Set<ShadowRoot>();
  readonly #said = new Map<Element, string[]>();
  readonly #historyKeys: string[] = [];
  #focus: Element | null = null;
  #formerFocus: Element | null = null;
  #first = true;

  constructor(config: ObserverConfig, signal: AbortSignal, onSecret: (form: string) => void) {
    const { journal } = this;
    const privacy = new Privacy(config.redact, config.pseudonymKey);
    for (const secret of config.secrets) privacy.hide(secret);
    const fields = new Fields(privacy, config.byPerson);

    this.privacy = privacy;
    this.fields = fields;
    const secretFields = new SecretFields(privacy, onSecret, signal);
    this.secretFields = secretFields;
    readWith(privacy);
    this.internals = new Internals((element) => this.mutations.noteInternals(element), signal);
    this.mirror = new Mirror(
      (root) => this.#enter(root),
      (element, text) => (isEdited(element) ? "" : privacy.unlessRedacted(element, text)),
    );
    this.model = new Model(this.mirror, config.firstId, {
      fields,
      clickCandidates: new ClickCandidates(),
      privacy,
      isOutOfScope: (element) => isOutOfScope(element, config),
    });
    this.#layers = new Layers(this.mirror, this.model);
    this.events = new DomEvents(
      { journal, model: this.model, mirror: this.mirror, fields, secretFields, privacy },
      signal,
    );
    this.mutations = new Mutations((records, backgroundOf) => {
      if (!this.#first) this.#announce(announcementsIn(records, this.mirror, backgroundOf));
    });
    signal.addEventListener("abort", () => this.mutations.stop());
    this.activity = {
      mutations: () => this.mutations.count,
      events: () => journal.count,
      animations: () => this.#roots.flatMap((root) => root.getAnimations()),
      movesControls: () => this.mutations.movesControls,
      sinceAction: () => journal.sinceAction,
    };
  }

  get clockMs(): number {
    return Math.round(performance.now() + this.skippedMs);
  }

  /** Everything since the last call. The first gives the whole document. */
  observe(reach: Extent): Observation {
    const { journal, model, mirror } = this;
    this.secretFields.learn();
    const [anchor, active] = [this.#focus, deepActiveElement()];
    const anchorEntry = mirror.entryOf(anchor);
    const appeared = new Set<Entry>();
    let changed = this.#first;
    for (const pending of this.mutations.take()) {
      const diff = this.#look(pending, reach, [anchor, active]);
      changed ||= pending.restyled.size + pending.restated.size + diff.reshaped.size > 0;
      if (this.#first || !mirror.root) continue;
      if (pending.background !== "surely") for (const entry of diff.appeared) appeared.add(entry);
      this.#announce(announcementsShown(diff, pending.background).filter(({ region }) => !this.#said.has(region)));
      recordRegions(diff, mirror.root, pending.background, {
        journal,
        model,
        privacy: this.privacy,
        layers: this.#layers.roots,
      });
    }
    model.refresh();
    // A popup hangs from its opener, which the same key may have rendered again, and so taken focus from.
    const opener = replacementOf(anchorEntry, appeared);
    if (changed || reach !== "step")
      this.#layers.update({ appeared, anchor: opener ?? anchor, focus: active ?? opener ?? null });
    this.events.finishStep();
    this.secretFields.finishStep();

    const work = ask("work");
    // It is told once, since the next key may go to another frame, and this document would not hear of it.
    const isCancelled = work?.cancelledKey !== undefined;
    if (isCancelled && work.cancelledKey !== this.work?.cancelledKey) journal.add({ type: "key", prevented: true });
    // The browser takes focus from an element that has lost its box, but only at the next frame.
    const entry = mirror.entryOf(active);
    if (active !== anchor) this.#formerFocus = anchor;
    const hint = isCancelled || active === anchor || reach !== "step";
    const focus =
      entry && entry.presence !== "invisible"
        ? focusFacts(entry, model, { look: reach === "page", hint, former: this.#formerFocus })
        : undefined;
    const layers = this.#layers.read(reach !== "step");
    const page = { ...this.#pageFacts(), hasTimers: work?.hasTimers || undefined, watchesScroll: work?.watchesScroll };
    const observation: Observation = {
      keyframe: this.#first || undefined,
      page,
      ...model.take(),
      focus,
      layers,
      events: journal.take(),
      effects: [],
      wait: "quick",
      afterMs: journal.sinceAction,
      pending: work?.ownTimer || work?.ownRequests || work?.untracked ? true : undefined,
      beganInterval: work?.beganInterval || undefined,
    };
    this.work = work;
    this.#focus = active;
    this.#first = false;
    this.#said.clear();
    this.observedAt = this.mutations.count;
    return observation;
  }

  /** In the document, and in the shadow roots that have been entered. */
  queryAll<E extends Element>(selector: string): E[] {
    return this.#roots.flatMap((root) => [...root.querySelectorAll<E>(selector)]);
  }

  get #roots(): (Document | ShadowRoot)[] {
    return [document, ...this.#shadows].filter((root) => root.isConnected);
  }

  /** Listens in the shadow roots while the page starts. Those that come later are found as the mirror meets them. */
  enterShadows(): void {
    for (const root of allRoots()) if (root instanceof ShadowRoot) this.#enter(root);
  }

  #enter(root: ShadowRoot): void {
    if (this.#shadows.has(root)) return;
    for (const known of this.#shadows.size % 500 === 499 ? this.#shadows : [])
      if (!known.isConnected) this.#shadows.delete(known);
    this.#shadows.add(root);
    this.shadowsEntered++;
    this.mutations.watch(root);
    this.events.listenIn(root);
  }

  #announce(announcements: Announcement[]): void {
    for (const { region, text, unreliable, background } of announcements) {
      const said = this.#said.get(region) ?? [];
      if (said.includes(text)) continue;
      this.#said.set(region, [...said, text]);
      const words = this.secretFields.cleanAtOnce(unlessPrivate(region, text));
      this.journal.add({ type: "announcement", node: this.model.idOf(region), text: words, unreliable, background });
    }
  }

  #look(pending: PendingChanges, reach: Extent, focused: (Element | null)[]): Diff {
    const { background, filled, restyled, restated, marked, deferred } = pending;
    const { mirror, model, journal } = this;
    const diff = new Diff(deferred);
    const budget = SWEEPS[background ? "step" : reach];
    const sweep = (entry: Entry | undefined, elements: number): void => entry && mirror.sweep(entry, elements, diff);
    if (!background) mirror.ensureRoot(diff);
    for (const element of filled) {
      sweep(mirror.nearest(element), element.shadowRoot ? budget.changed : 0);
      model.touchContent(element);
    }
    for (const element of restated) {
      // Custom states, which styles can select on, tend to change with them.
      sweep(mirror.nearest(element), budget.changed);
      model.touch(mirror.entryOf(element));
      model.touchContent(element);
    }
    for (const [element, earlier] of restyled) {
      const entry = mirror.nearest(element);
      sweep(entry, entry?.element === element ? budget.changed : 0);
      if (entry && entry.element !== element && deferred?.has(entry.element)) mirror.admit(element, entry, diff);
      if (![...earlier].some(([name, value]) => element.getAttribute(name) !== value)) continue;
      // `.open + .panel`, and `:has()`. What a script animates does not show or hide its neighbours.
      const isAnimated = background && earlier.size === 1 && earlier.has("style");
      if (!isAnimated && entry?.parent && entry.parent.children.length <= budget.focus)
        sweep(entry.parent, budget.focus);
      if ([...earlier.keys()].some((name) => name !== "class" && name !== "style" && !name.startsWith("data-")))
        model.touchContent(element);
      model.touch(mirror.entryOf(element));
      if (
        reach !== "step" &&
        !marked.has(element) &&
        mirror.entryOf(element) &&
        journal.hasRoom("restyle", background)
      ) {
        journal.add({ type: "restyle", node: model.idOf(element), background });
      }
    }
    if (!background) {
      for (const element of focused) if (element) this.#lookAround(element, reach, diff);
      if (reach !== "step") for (const root of this.#layers.roots) sweep(root, budget.changed);
      if (budget.page > 0) sweep(mirror.root, budget.page);
    }
    model.apply(diff);
    return diff;
  }

  #lookAround(element: Element, reach: Extent, diff: Diff): void {
    const { mirror } = this;
    const { focus: budget, height } = SWEEPS[reach];
    let entry = mirror.nearest(element);
    for (let i = 0; entry && i <= height; i++, entry = entry.parent) {
      if (i === 0 || entry.children.length <= budget) mirror.sweep(entry, budget, diff);
    }
    for (const region of referenced(element, "aria-controls")) {
      const holder = mirror.nearest(region);
      if (holder) mirror.sweep(holder, holder.element === region ? budget : 0, diff);
    }
    if (reach !== "step") this.model.touch(mirror.entryOf(element));
  }

  /** Unknown in a document of an opaque origin, and in a browser with no Navigation API. */
  #historyEntry(): number | undefined {
    const key = window.navigation?.currentEntry?.key;
    if (key === undefined) return undefined;
    // An entry's own index stops rising once the history is full.
    if (!this.#historyKeys.includes(key))
      this.#historyKeys.push(
        ...window.navigation.entries().flatMap((entry) => (this.#historyKeys.includes(entry.key) ? [] : entry.key)),
      );
    return this.#historyKeys.indexOf(key);
  }

  #pageFacts(): PageFacts {
    const { privacy, mirror, model } = this;
    const sounding = [...this.events.media].filter(isSounding).map((media) => ({
      node: model.idOf(media),
      seconds: secondsOf(media),
      volume: media.volume,
    }));
    return {
      url: privacy.clean(location.href),
      title: privacy.clean(tidy(document.title)),
      lang: document.documentElement?.getAttribute("lang")?.slice(0, LONGEST_LANGUAGE_TAG) || undefined,
      viewport: { width: innerWidth, height: innerHeight },
      textLength: mirror.textLength,
      textBlocks: mirror.textBlocks,
      clockMs: this.clockMs,
      skippedMs: Math.round(this.skippedMs) || undefined,
      historyEntry: this.#historyEntry(),
      fullscreen: document.fullscreenElement ? true : undefined,
      sounding: sounding.length > 0 ? sounding : undefined,
    };
  }
}
