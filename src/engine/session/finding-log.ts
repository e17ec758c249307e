/** What a run suspects and has confirmed, one entry for each finding id. It keeps the result's findings current. */

import type { Cause } from "../../core/findings/cause.ts";
import { type AuthoredMarkup, type Creator, type Source, sourceAmong } from "../../core/findings/component-source.ts";
import type { Evidence, Snapshot } from "../../core/findings/evidence.ts";
import type { Finding, Rule } from "../../core/findings/finding.ts";
import { idsOf } from "../../core/findings/gate/reach.ts";
import type { Fault } from "../../core/properties/monitors.ts";
import type { Property } from "../../core/properties/property.ts";
import { severityOf } from "../../core/properties/severity.ts";
import type { Locator } from "../../core/trace/action.ts";
import { layerOf } from "../../core/trace/layers.ts";
import { fromTemplate, labelOf, locatorOf, successor } from "../../core/trace/locate.ts";
import { NO_PAGE, type State, type Transition } from "../../core/trace/state.ts";
import type { RunContext } from "../driver/context.ts";
import { type Camera, wordsOnly } from "./camera.ts";
import { findCreators } from "./component-source.ts";
import { Reached } from "./reached.ts";
import type { JudgedStep, Recorder } from "./recorder.ts";
import { type Outcome, type Status, statusAfter } from "./status.ts";
import { evidenceOf, witnessOf } from "./witness.ts";

export interface Suspicion {
  fault: Fault;
  /** From the load to the step that decided it. Dropped once it is no longer needed. */
  trail: JudgedStep[];
  selector: string;
  /** Of an element that has left the page, for which `selector` only tells where it was. It was unique until then. */
  earlierSelector?: string;
  locator: Locator;
  markup?: AuthoredMarkup;
  creators?: Creator[];
  /** These two are known only once it is confirmed. */
  source?: Source;
  cause?: Cause;
  opener?: Finding["target"]["opener"];
  /** Only the log changes it, by `statusAfter`. */
  readonly status: Status;
  /** The elements seen failing, by their position among those of their template. */
  instances: Set<number>;
  /** The run's steps that triggered and decided it, each time that it was seen. */
  steps: Set<number>;
  searchSteps: number;
  finding?: Finding;
  /** The ids that the same fault had when its element had another name. */
  formerIds?: string[];
  /** How the page looked when it was first seen, for a fault that may get no replay. */
  firstSight?: Snapshot;
  /** Kept while the finding is not reported, in case it comes to be. */
  evidence?: Evidence;
}

/** One fault is seen again on every lap. Its first sightings are enough to relate it to others. */
const REMEMBERED_STEPS = 40;

/** One template may fail hundreds of times over. So many of its faults are enough to tell the user of it. */
const ENOUGH_ALIKE = 3;

const areAlike = (a: Fault, b: Fault): boolean => a.property === b.property && a.target.place === b.target.place;

const stateWith = ({ target }: Fault, { before, after }: Transition): State =>
  [after, before].find(({ nodes }) => nodes.has(target.id)) ?? after;

export class FindingLog {
  /** Steps of the search so far, without replays. */
  searchSteps = 0;
  /** What a person must do before any witness of this run applies. */
  prerequisite: string | undefined;
  /** Looks for the code behind a fault that has just been confirmed. It takes a debugger. */
  findCode: ((suspicion: Suspicion) => Promise<Pick<Suspicion, "creators" | "source" | "cause">>) | undefined;
  readonly #only: ReadonlySet<string> | undefined;
  readonly #entries = new Map<string, Suspicion>();
  readonly #inherited: Finding[];
  readonly #reached = new Reached();
  readonly #context: RunContext;
  readonly #recorder: Recorder;
  readonly #camera: Camera;

  /** With `only`, findings with other ids are not reported. */
  constructor(context: RunContext, recorder: Recorder, camera: Camera, only?: ReadonlySet<string>) {
    this.#only = only;
    this.#context = context;
    this.#recorder = recorder;
    this.#camera = camera;
    this.#inherited = [...context.result.findings];
  }

  get all(): Suspicion[] {
    return [...this.#entries.values()];
  }

  get(id: string): Suspicion | undefined {
    return this.#entries.get(id);
  }

  /** Enough faults of this property are confirmed on like elements. */
  hasEnoughLike(fault: Fault): boolean {
    return this.all.filter((each) => each.status === "confirmed" && areAlike(each.fault, fault)).length >= ENOUGH_ALIKE;
  }

  /** Files a fault that no monitor found. */
  adopt(suspicion: Suspicion): Suspicion {
    this.#entries.set(suspicion.fault.id, suspicion);
    return suspicion;
  }

  propertyOf({ property: id }: Fault): Property | undefined {
    return this.#recorder.properties.find((each) => each.id === id);
  }

  /** Files the faults of the step just committed. Resolves to the entries that they belong to. */
  async note(judged: JudgedStep): Promise<Suspicion[]> {
    const { step, faults, entry } = judged;
    this.#reached.note(step, (control) => this.#isThoughtUnreachable(control));
    const touched = new Set<Suspicion>();
    for (const fault of faults) {
      const state = stateWith(fault, step);
      const suspicion: Suspicion = this.#entries.get(fault.id) ?? {
        fault,
        trail: [...this.#recorder.trail],
        ...(await this.#elementOf(fault, step)),
        status: "suspected",
        instances: new Set(),
        steps: new Set(),
        searchSteps: this.searchSteps,
      };
      if (!this.#entries.has(fault.id))
        suspicion.creators = await findCreators(this.#context.access, suspicion.selector);
      this.#entries.set(fault.id, suspicion);
      suspicion.instances.add(
        Math.max(
          fromTemplate(state, fault.target.signature).findIndex(({ id }) => id === fault.target.id),
          0,
        ),
      );
      if (suspicion.steps.size < REMEMBERED_STEPS) suspicion.steps.add(entry.index).add(entry.index - fault.age);
      touched.add(suspicion);
    }
    for (const suspicion of touched) {
      const { finding, instances } = suspicion;
      if (finding && finding.count !== instances.size) this.#publish(suspicion, { ...finding, count: instances.size });
    }
    return [...touched];
  }

  /** Points the suspicion at the element on which its fault is proved. It may first have been seen on a like one. */
  async retarget(suspicion: Suspicion, fault: Fault, step: Transition): Promise<void> {
    const element = await this.#elementOf(fault, step);
    // Nothing is known any more of an element whose document has gone.
    if (element.selector === fault.target.tag) return;
    if (element.selector !== suspicion.selector) {
      suspicion.creators = await findCreators(this.#context.access, element.selector);
      suspicion.earlierSelector = undefined;
    }
    Object.assign(suspicion, element);
  }

  /** Another finding tells of the same cause, or keys have reached what was thought out of their reach. */
  isExplained({ fault, steps, trail }: Suspicion): boolean {
    const owner = this.propertyOf(fault);
    if (owner?.experiment?.refutedIfReached && this.#reached.has(fault.target, trail.at(-1)?.step.after ?? NO_PAGE))
      return true;
    return (
      (owner?.yieldsTo?.length ?? 0) > 0 &&
      this.all.some((other) => {
        const stands =
          other.status === "confirmed" ||
          other.status === "suspected" ||
          (other.status === "seen-once" && this.get(fault.id)?.status !== "confirmed");
        if (
          !stands ||
          !owner?.yieldsTo?.includes(other.fault.property) ||
          (other.fault.tier === "review" && fault.tier === "violation")
        )
          return false;
        return other.fault.target.signature === fault.target.signature || !steps.isDisjointFrom(other.steps);
      })
    );
  }

  /** The fault has just been seen, at the end of the recorder's trail, and the page is still as it left it. */
  async report(
    suspicion: Suspicion,
    fault: Fault,
    confirmation: Finding["confirmation"],
    given?: Evidence,
  ): Promise<void> {
    const { trail, state } = this.#recorder;
    if (!this.#advance(suspicion, confirmation === "seen-once" ? "unproved" : "proved")) return;
    const evidence = given ?? evidenceOf(trail, fault, await this.#camera.snapshot(state, fault.target.id));
    Object.assign(suspicion, { fault, trail: [...trail] });
    if (!state.nodes.has(fault.target.id)) suspicion.earlierSelector ??= this.#camera.earlierSelectorOf(fault.target);
    this.#publish(suspicion, this.#findingOf(suspicion, confirmation), evidence);
    // The finding stands by now, also if the run ends while its code is looked for.
    if (!this.findCode || suspicion.cause) return;
    suspicion.creators ??= await findCreators(this.#context.access, suspicion.selector);
    const code = await this.findCode(suspicion);
    Object.assign(suspicion, code);
    if (code.cause || code.creators?.length) this.#publish(suspicion, this.#findingOf(suspicion, confirmation));
  }

  /** It was not tried again, or did not recur. Its witness is made of `steps`, which are some of its trail's. */
  reportSeenOnce(suspicion: Suspicion, steps = suspicion.trail): void {
    const { trail, fault } = suspicion;
    if (!this.#advance(suspicion, "unproved")) return;
    const after = suspicion.firstSight ?? wordsOnly(trail.at(-1)?.step.after ?? NO_PAGE);
    const evidence = { ...evidenceOf(steps, fault, after), trace: evidenceOf(trail, fault, after).trace };
    this.#publish(suspicion, this.#findingOf({ ...suspicion, trail: steps }, "seen-once"), evidence);
  }

  /** A replay has shown that this is an earlier finding under another name. */
  rename(suspicion: Suspicion, formerIds: string[]): void {
    suspicion.formerIds = formerIds.filter((id) => id !== suspicion.fault.id);
    const { finding, evidence } = suspicion;
    if (finding) this.#publish(suspicion, finding, evidence);
  }

  withdraw(suspicion: Suspicion): void {
    this.#advance(suspicion, "cleared");
    Object.assign(suspicion, { finding: undefined, trail: [] });
    this.#list();
  }

  /** The page has changed in a way that outdates the verdict. The fault is a new one if it shows again. */
  forget(suspicion: Suspicion): void {
    this.withdraw(suspicion);
    this.#entries.delete(suspicion.fault.id);
  }

  finish(): void {
    for (const suspicion of this.all)
      if (suspicion.status === "suspected" && !this.isExplained(suspicion)) this.reportSeenOnce(suspicion);
    this.#list();
  }

  /** Returns whether the outcome stands. It does not where an earlier one outranks it. */
  #advance(suspicion: Suspicion, outcome: Outcome): boolean {
    const status = statusAfter(suspicion.status, outcome);
    Object.assign(suspicion, { status });
    return status === statusAfter("suspected", outcome);
  }

  async #elementOf(
    fault: Fault,
    step: Transition,
  ): Promise<Pick<Suspicion, "selector" | "markup" | "locator" | "opener">> {
    const { target } = fault;
    return {
      selector: (await this.#camera.selectorOf(target.id)) || target.tag,
      markup: await this.#camera.markupOf(target.id),
      locator: locatorOf(stateWith(fault, step), target),
      opener: await this.#openerOf(fault, step),
    };
  }

  /** Of layers one above another, only the lowest has its invoker in the page at rest. */
  async #openerOf({ target }: Fault, { before, after }: Transition): Promise<Suspicion["opener"]> {
    const layered = [after, before].find((state) => layerOf(state, target.id));
    const invoker = layered?.layers.find((layer) => layer.invoker)?.invoker;
    const node = invoker && successor(after, invoker);
    const selector = node && (await this.#camera.selectorOf(node.id));
    return node && selector ? { selector, role: node.role, name: labelOf(node) } : undefined;
  }

  #isThoughtUnreachable({ signature }: Locator): boolean {
    return this.all.some(
      ({ fault }) => fault.target.signature === signature && this.propertyOf(fault)?.experiment?.refutedIfReached,
    );
  }

  #findingOf(suspicion: Suspicion, confirmation: Finding["confirmation"]): Finding {
    const { fault, trail, markup, locator, opener, cause, instances, finding, searchSteps } = suspicion;
    const selector = suspicion.earlierSelector ?? suspicion.selector;
    // Views prefer the short selector, which for an element with no ancestors left may be only its tag.
    const short =
      suspicion.earlierSelector && /^\w+$/.test(markup?.shortSelector ?? "") ? { shortSelector: undefined } : {};
    const source = suspicion.source ?? sourceAmong(suspicion.creators ?? []);
    const rule = this.#context.result.rules.find(({ id }) => id === fault.property);
    const { id, basis, wcag, message, target, formula } = fault;
    const keys = witnessOf(trail, fault);
    const start = trail[0]?.step.action;
    const prerequisites = [this.prerequisite ?? [], keys.prerequisites ?? []].flat();
    return {
      id,
      property: fault.property,
      tier: confirmation === "seen-once" ? "review" : fault.tier,
      severity: severityOf(rule ?? fault),
      basis,
      wcag,
      message,
      target: { selector, ...markup, ...short, role: target.role, name: labelOf(target), locator, opener, source },
      cause,
      count: instances.size,
      ...keys,
      url: start && "load" in start && start.load !== this.#context.url ? start.load : undefined,
      confirmation,
      prerequisites: prerequisites.length > 0 ? prerequisites : undefined,
      formula: formula.length > 0 ? formula : undefined,
      foundAtMs: finding?.confirmation === confirmation ? finding.foundAtMs : this.#recorder.elapsedMs,
      foundAtStep: searchSteps,
    };
  }

  #publish(suspicion: Suspicion, given: Finding, evidence?: Evidence): void {
    const finding = { ...given, formerIds: suspicion.formerIds };
    const isWorse = finding.confirmation === "seen-once" && this.#inherited.some(({ id }) => id === finding.id);
    if (isWorse) return;
    suspicion.finding = finding;
    const rule: Rule | undefined = this.#context.result.rules.find(({ id }) => id === finding.property);
    if (this.#list().includes(finding) && rule) this.#context.emit({ type: "finding", finding, rule, evidence });
    else suspicion.evidence = evidence ?? suspicion.evidence;
  }

  #list(): Finding[] {
    const own = this.all.flatMap((suspicion) =>
      suspicion.finding &&
      (this.#only ? idsOf(suspicion.finding).some((id) => this.#only?.has(id)) : !this.isExplained(suspicion))
        ? [suspicion.finding]
        : [],
    );
    const { result } = this.#context;
    result.findings = [...this.#inherited.filter(({ id }) => !own.some((finding) => finding.id === id)), ...own];
    return result.findings;
  }
}
