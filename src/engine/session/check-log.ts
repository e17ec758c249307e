/** Records, element by element, which checks held and which failed. */

import { checkKeyOf, type Instance, joinKeys, keyOf, type Occurrences } from "../../core/findings/checks.ts";
import { CHECKS_VERSION } from "../../core/findings/gate/checks-version.ts";
import { describeTarget } from "../../core/findings/target.ts";
import { layerInUse, sceneOf } from "../../core/model/conditions.ts";
import { hasSideEffect, needsAnswer } from "../../core/model/effect.ts";
import { type Fault, findingId } from "../../core/properties/monitors.ts";
import { aimOf, describeAction, isActivation, movesFocus } from "../../core/trace/action.ts";
import { withoutNumbers } from "../../core/trace/hash.ts";
import { layerOf } from "../../core/trace/layers.ts";
import { fromTemplate, labelOf, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isControl } from "../../core/trace/roles.ts";
import { focused, type State, type Transition } from "../../core/trace/state.ts";
import { nodeAt } from "../../core/trace/tree.ts";
import type { JudgedStep } from "./recorder.ts";
import type { Session } from "./session.ts";

/** Of a long list, only this many rows are recorded for each property. */
const MOST_INSTANCES = 30;

interface Failures {
  place: string;
  /** The positions, among the elements like them, of those that failed. */
  positions: Set<number>;
  alike: number;
  instances: Map<string, Instance>;
}

const isInList = ({ signature, place }: NodeFacts): boolean => signature === place;

const openerOf = (state: State, node: NodeFacts): NodeFacts | undefined => layerOf(state, node.id)?.invoker?.node;

/** The same for an element in each load of an unchanged page, and different for its siblings. */
function identityOf(state: State, node: NodeFacts): string {
  const opener = openerOf(state, node);
  const own = [node, opener].map((each) => each && `${each.signature} ${isInList(each) ? labelOf(each) : ""}`);
  return `${own} ${locatorOf(state, node).index}`;
}

const subjectOf = (condition: string, state: State): NodeFacts | undefined =>
  ["zoom", "spacing", "motion"].includes(condition) ? sceneOf(state) : focused(state);

/** The action, and the control that took it. Where a Tab came from does not matter. */
function cueOf({ action, before }: Transition): string {
  if ("load" in action) return "load";
  const under = before.condition && !("condition" in action) ? `${before.condition} ` : "";
  if (movesFocus(action)) return `${under}focus`;
  const control = "condition" in action ? subjectOf(action.condition, before) : focused(before);
  const aim = aimOf(action);
  return `${under}${describeAction(action)} ${aim ? aim.signature : control && identityOf(before, control)}`;
}

/** A view that a key has brought has no element of its own, so a condition in it cannot be told from one in another. */
const isInSomeView = ({ action, before }: Transition): boolean =>
  "condition" in action && before.pressed.size > 0 && !layerInUse(before);

const stepKeyOf = (step: Transition): string | undefined =>
  movesFocus(step.action) || "wait" in step.action || isInSomeView(step) ? undefined : keyOf(cueOf(step));

const stateWith = ({ before, after }: Transition, node: NodeFacts): State =>
  after.nodes.has(node.id) ? after : before;

/**
 * The elements with this one's signature that an author wrote one by one. Those of a list come from its data, but for
 * the unnamed controls that stand side by side in one row.
 */
function writtenLike(state: State, node: NodeFacts): NodeFacts[] {
  const alike = fromTemplate(state, node.signature);
  if (!isInList(node)) return alike;
  const row = nodeAt(state, node.parent);
  if (!row || !isInList(row) || !isControl(node) || node.name) return [node];
  return alike.filter(({ parent, name }) => parent === node.parent && !name);
}

export class CheckLog {
  readonly #session: Session;
  /** By finding id. */
  readonly #held = new Map<string, Set<string>>();
  readonly #failed = new Map<string, Failures>();
  readonly #inconclusive = new Set<string>();
  readonly #tried = new Set<string>();
  readonly #seen = new Set<string>();
  readonly #used = new Set<string>();
  readonly #present = new Set<string>();
  /** By signature. */
  readonly #behindWrites = new Map<string, { role: string; name: string }>();

  constructor(session: Session) {
    this.#session = session;
    session.onStep((judged) => this.#note(judged));
  }

  /** Writes the record into the result. The findings must be final. */
  finish(): void {
    const { context, findingLog, recorder } = this.#session;
    const { result } = context;
    const failed = [...this.#failed].filter(([id]) => findingLog.get(id)?.status !== "withdrawn");
    const failedChecks = new Set(failed.flatMap(([, { instances }]) => [...instances.keys()]));
    // What keys reached after all was no fault.
    const unreported = findingLog.all.filter(
      ({ fault, status }) => status !== "withdrawn" && !findingLog.propertyOf(fault)?.experiment?.refutedIfReached,
    );
    const open = recorder.monitors.pending.map(({ property, binding }) =>
      findingId(property.id, property.target(binding).signature),
    );
    const keysOf = (texts: Iterable<string>): string => joinKeys([...texts].map((text) => keyOf(text)));
    result.checks = {
      version: CHECKS_VERSION,
      held: joinKeys([...this.#held.values()].flatMap((checks) => [...checks.difference(failedChecks)])),
      tried: joinKeys(this.#tried),
      conditions: joinKeys(this.#session.conditions.finished) || undefined,
      seen: keysOf(this.#seen),
      used: keysOf(this.#used),
      present: keysOf(this.#present),
      doubted: keysOf([...this.#inconclusive, ...open, ...unreported.map(({ fault }) => fault.id)]),
    };
    if (result.coverage && this.#behindWrites.size > 0) result.coverage.behindWrites = [...this.#behindWrites.values()];
    result.findings = result.findings.map((finding) => ({
      ...finding,
      occurrences: this.#occurrencesOf(finding.id) ?? finding.occurrences,
    }));
  }

  #occurrencesOf(id: string): Occurrences | undefined {
    const failures = this.#failed.get(id);
    if (!failures) return undefined;
    const { place, positions, alike, instances } = failures;
    return { place, failing: Math.min(positions.size, alike), alike, instances: [...instances.values()] };
  }

  #note({ step, verdicts, faults }: JudgedStep): void {
    for (const node of step.observation.nodes) {
      if (node.fencedOut) continue;
      this.#seen.add(node.signature);
      this.#present.add(node.place);
      if (!isInList(node)) this.#present.add(withoutNumbers(labelOf(node)));
    }
    const control = isActivation(step.action) ? focused(step.before) : undefined;
    if (control) this.#used.add(control.signature);
    // A replay tries no answer on a write that costs no verdict, so only the search knows whether the page waits on it.
    const isUntried = this.#session.policy.mode === "confirm" && !needsAnswer(step);
    if (hasSideEffect(step, "blocked-write") && !step.observation.sentWrite && !isUntried) {
      const node = focused(step.before) ?? focused(step.after);
      const cause = aimOf(step.action) ?? (node && locatorOf(step.before, node));
      const { signature = "", role = "document", name = "" } = ("load" in step.action ? undefined : cause) ?? {};
      this.#behindWrites.set(signature, { role, name });
    } else this.#tried.add(stepKeyOf(step) ?? "");

    for (const { property, verdict, age, target } of verdicts) {
      const id = findingId(property, target.signature);
      if (verdict === "inconclusive") this.#inconclusive.add(id);
      const held = this.#held.get(id) ?? new Set();
      if (verdict === "holds" && held.size < MOST_INSTANCES)
        this.#held.set(id, held.add(this.#checkOf(id, target, age)));
    }
    // A page that was still at work, and was not waited for, may yet have done the right thing.
    const isUnproved = step.observation.pending && step.observation.wait !== "patient";
    for (const [id, alike] of Map.groupBy(faults, (fault) => fault.id)) {
      if (isUnproved && this.#failed.has(id)) continue;
      for (const [ordinal, fault] of alike.slice(0, MOST_INSTANCES).entries()) this.#noteFault(fault, ordinal, step);
    }
  }

  #noteFault({ id, target, age }: Fault, ordinal: number, step: Transition): void {
    const state = stateWith(step, target);
    const failures = this.#failed.get(id) ?? {
      place: target.place,
      positions: new Set(),
      alike: 1,
      instances: new Map(),
    };
    this.#failed.set(id, failures);
    const alike = writtenLike(state, target);
    const found = alike.findIndex((node) => node.id === target.id);
    // axe-core also fails elements that the trace does not hold.
    const position = found < 0 ? ordinal : found;
    failures.positions.add(position);
    failures.alike = Math.max(failures.alike, alike.length, position + 1);

    const check = this.#checkOf(id, target, age);
    if (failures.instances.size >= MOST_INSTANCES || failures.instances.has(check)) return;
    const opener = openerOf(state, target);
    const name = describeTarget({ role: target.role, name: labelOf(target) });
    failures.instances.set(check, {
      name: opener ? `${name} behind ${describeTarget(opener)}` : name,
      check,
      step: age === 0 ? stepKeyOf(step) : undefined,
      opener: opener && !isInList(opener) ? keyOf(opener.signature) : undefined,
    });
  }

  /** `age` is how many steps ago the check was triggered. */
  #checkOf(id: string, target: NodeFacts, age: number): string {
    const { trail } = this.#session;
    const { step } = (trail.at(-1 - age) ?? trail[0]) as JudgedStep;
    return checkKeyOf(id, identityOf(stateWith(step, target), target), cueOf(step));
  }
}
