/** Turns axe-core's failures into faults, which are then confirmed, shrunk and replayed like any other. */

import { COVERED_BY, propertyIdOf, ruleOf, SHUT_FRAME_RULE } from "../../core/findings/axe-rules.ts";
import type { AxeRule, Failure, Scan } from "../../core/findings/axe-scan.ts";
import type { Snapshot } from "../../core/findings/evidence.ts";
import { isAxeRule } from "../../core/findings/gate/modes.ts";
import { type Fault, findingId } from "../../core/properties/monitors.ts";
import { capitalise, describe } from "../../core/trace/describe.ts";
import { fromTemplate, labelOf, locatorOf } from "../../core/trace/locate.ts";
import type { Rect } from "../../core/trace/node.ts";
import type { State } from "../../core/trace/state.ts";
import { nodeAt } from "../../core/trace/tree.ts";
import type { Suspicion } from "../session/finding-log.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { evidenceOf } from "../session/witness.ts";

/** Some checks list every way to pass. */
const QUOTED_REASONS = 2;
/** Leaves room for the failures inside each node of a template, when instances are numbered. */
const INSTANCES_PER_NODE = 10_000;

/** A doubt has an id of its own, so that an id never changes its tier. It comes of the layout, whatever the name. */
const idOf = ({ rule, target, incomplete }: Failure): string =>
  findingId(propertyIdOf(rule), incomplete ? `${target.place} incomplete` : target.signature);

function faultOf(failure: Failure, rule: AxeRule): Fault {
  const { id: property, tier, basis } = ruleOf(rule);
  const { target, incomplete, reasons } = failure;
  const subject =
    target.role === "document" ? (rule.id === SHUT_FRAME_RULE ? "A frame" : "The page") : capitalise(describe(target));
  const sentences = [
    `${subject} ${incomplete ? "may break" : "breaks"} the rule "${rule.help}"`,
    ...reasons.slice(0, QUOTED_REASONS),
  ];
  return {
    ...{ id: idOf(failure), property, basis, target, formula: [], age: 0, invariant: true },
    tier: incomplete ? "review" : tier,
    message: sentences.map((sentence) => sentence.replace(/\.?$/, ".")).join(" "),
  };
}

function instancesOf(state: State, failures: Failure[]): number[] {
  return [...Map.groupBy(failures, ({ target }) => target.id)].flatMap(([id, inNode]) => {
    const position = fromTemplate(state, nodeAt(state, id)?.signature ?? "").findIndex((node) => node.id === id);
    return inNode.map((_, i) => position * INSTANCES_PER_NODE + i);
  });
}

const isInView = ({ x, y, width, height }: Rect, viewport: Snapshot["viewport"]): boolean =>
  x < viewport.width && y < viewport.height && x + width > 0 && y + height > 0;

export class Filing {
  readonly #session: Session;
  /** By finding id: the ids that our own findings of the same fault would have. */
  readonly #covers = new Map<string, string[]>();

  constructor(session: Session) {
    this.#session = session;
  }

  /** What has been seen once, and is yet to be seen from a fresh load. */
  get unconfirmed(): Suspicion[] {
    const session = this.#session;
    return session.findingLog.all.filter((each) => isAxeRule(each.fault.property) && session.proofs.wantsProof(each));
  }

  /** The page is still as the scan saw it. */
  async file(judged: JudgedStep, { rules, failures }: Scan): Promise<void> {
    const { findingLog, state, camera, policy, recorder } = this.#session;
    const steady = failures.map((each) => ({ ...each, target: recorder.signatures.steadied(each.target) }));
    let snapshot: Snapshot | undefined;
    for (const [id, alike] of Map.groupBy(steady, idOf)) {
      const first = alike[0] as Failure;
      const rule = rules.find((each) => each.id === first.rule) as AxeRule;
      // A replay of this rule's finding must see it, also where a property now tells of the same fault.
      if (policy.sought === propertyIdOf(rule.id)) this.#covers.delete(id);
      else this.#noteCovers(id, alike);
      if (this.#isCovered(id)) continue;
      const fault = faultOf(first, rule);
      const known = findingLog.get(id);
      const suspicion = known ?? (await this.#suspect(fault, first, rule));
      for (const instance of instancesOf(state, alike)) suspicion.instances.add(instance);
      if (suspicion.finding) suspicion.finding.count = suspicion.instances.size;
      judged.faults.push(...alike.map(({ target }) => ({ ...fault, target })));
      const confirmation = this.#session.proofs.proofOf(fault, known !== undefined);
      if (!confirmation && (known || !first.incomplete)) continue;
      snapshot ??= await camera.snapshot(state);
      const marked = await this.#marked(snapshot, first);
      if (!confirmation) {
        suspicion.firstSight = marked;
        continue;
      }
      // A trace cannot be judged by axe again, and a page may have hundreds of these findings.
      const evidence = { ...evidenceOf(this.#session.trail, fault, marked), trace: [] };
      await findingLog.report(suspicion, fault, confirmation, evidence);
    }
  }

  /** A key may show, later on, a fault that axe has told of. */
  yieldToProperties(): void {
    const { findingLog } = this.#session;
    for (const id of this.#covers.keys()) {
      const suspicion = findingLog.get(id);
      if (suspicion && suspicion.status !== "withdrawn" && this.#isCovered(id)) findingLog.withdraw(suspicion);
    }
  }

  #noteCovers(id: string, alike: Failure[]): void {
    const covers = alike.flatMap(({ rule, target, related }) =>
      (COVERED_BY[rule] ?? []).flatMap((own) => [target.signature, ...related].map((each) => findingId(own, each))),
    );
    if (covers.length > 0) this.#covers.set(id, [...new Set(covers)]);
  }

  /** Ours counts even once it is withdrawn: the browser has a name for the element, say. */
  #isCovered(id: string): boolean {
    return this.#covers.get(id)?.some((own) => this.#session.findingLog.get(own)) ?? false;
  }

  async #suspect(fault: Fault, { selector, target }: Failure, rule: AxeRule): Promise<Suspicion> {
    const { findingLog, link, camera, state, trail, context } = this.#session;
    const { rules } = context.result;
    if (!rules.some(({ id }) => id === fault.property)) rules.push(ruleOf(rule));
    const frame = link.holderOf(target.id);
    return findingLog.adopt({
      fault,
      trail: [...trail],
      selector: frame === undefined ? selector : `${await camera.selectorOf(frame)} >>> ${selector}`,
      markup: await camera.markupOf(target.id, selector),
      locator: locatorOf(state, nodeAt(state, target.id) ?? target),
      status: "suspected",
      instances: new Set(),
      steps: new Set(),
      searchSteps: findingLog.searchSteps,
    });
  }

  async #marked(snapshot: Snapshot, { target, rect: inFrame }: Failure): Promise<Snapshot> {
    const rect = (await this.#session.camera.inTopViewport(target.id, inFrame)) ?? inFrame;
    const { role, states } = target;
    return {
      ...snapshot,
      screenshot: isInView(rect, snapshot.viewport) ? snapshot.screenshot : undefined,
      target: { role, name: labelOf(target), states, rect: role === "document" ? undefined : rect },
    };
  }
}
