/** Which faults are worth the patient wait, and when a step that shows one confirms it. */

import type { Finding } from "../../core/findings/finding.ts";
import { wouldHaveLeft } from "../../core/model/effect.ts";
import { checkAgainstBrowser } from "../../core/properties/browser-check.ts";
import type { Fault } from "../../core/properties/monitors.ts";
import { withoutNumbers } from "../../core/trace/hash.ts";
import type { Suspicion } from "./finding-log.ts";
import type { JudgedStep } from "./recorder.ts";
import type { Session } from "./session.ts";
import { isInDoubt } from "./status.ts";

const instanceOf = ({ id, target }: Fault): string => `${id} ${withoutNumbers(target.name)}`;

/** The same keys would have taken a user to another page before the fault was set off. */
const liesPastLeaving = (trail: JudgedStep[], { invariant, age }: Fault): boolean =>
  trail.slice(0, invariant ? undefined : -1 - age).some(({ step }) => wouldHaveLeft(step));

export class Proofs {
  readonly #session: Session;
  readonly #waitedFor = new Set<string>();

  constructor(session: Session) {
    this.#session = session;
  }

  /** Whether the keys so far would become its witness, if the fault showed now. */
  wantsProof(suspicion: Suspicion): boolean {
    return this.#session.policy.wants?.(suspicion) ?? isInDoubt(suspicion.status);
  }

  /** How the step just committed confirms one of its faults, if it does. `wasKnown`: an earlier step showed it too. */
  proofOf(fault: Fault, wasKnown: boolean): Finding["confirmation"] | undefined {
    const { mode } = this.#session.policy;
    const isLoad = this.#session.trail.length === 1;
    if (!this.#wantsProof(fault) || !(isLoad || mode === "check" || (mode === "confirm" && wasKnown))) return undefined;
    if (mode === "confirm" && liesPastLeaving(this.#session.trail, fault)) return undefined;
    if (!this.#session.canReload) return "in-place";
    return isLoad ? "loaded" : "replayed";
  }

  /** A search pays the patient wait once for each name that a fault's target has, and a replay until it is confirmed. */
  isOpenQuestion(fault: Fault): boolean {
    if (this.#session.policy.mode !== "search") return this.#wantsProof(fault);
    return !this.#session.findingLog.get(fault.id) || (!fault.invariant && !this.#waitedFor.has(instanceOf(fault)));
  }

  #wantsProof(fault: Fault): boolean {
    const { findingLog, policy, trail } = this.#session;
    const suspicion = findingLog.get(fault.id);
    if (suspicion) return this.wantsProof(suspicion);
    return policy.mode !== "confirm" || trail.length <= 1 || !findingLog.hasEnoughLike(fault);
  }

  /** Files the faults of the step just committed, and reports those that it confirms. */
  async file(judged: JudgedStep): Promise<void> {
    const { findingLog } = this.#session;
    const known = new Set(judged.faults.filter(({ id }) => findingLog.get(id)).map(({ id }) => id));
    for (const fault of judged.faults) this.#waitedFor.add(instanceOf(fault));
    for (const suspicion of await findingLog.note(judged)) {
      const fault = judged.faults.find(({ id }) => id === suspicion.fault.id) as Fault;
      const proof = this.proofOf(fault, known.has(fault.id));
      // A fact of a state is checked at first sight too, so that the browser can disprove it without a replay.
      if (!proof && (known.has(fault.id) || !fault.invariant)) continue;
      if (known.has(fault.id)) await findingLog.retarget(suspicion, fault, judged.step);
      const checked = checkAgainstBrowser(
        fault,
        judged.step.after,
        await this.#session.tab.accessibleNode(suspicion.selector),
      );
      if (!checked) findingLog.withdraw(suspicion);
      else if (proof)
        await findingLog.report(suspicion, checked, proof, await this.#session.conditions.evidenceOf(judged, checked));
    }
  }
}
