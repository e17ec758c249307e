/** A finding's id comes from its element's name, which may be data. A fault does not go when its name changes. */
import { isActivation } from "../../trace/action.ts";
import { withoutNumbers } from "../../trace/hash.ts";
import { hasKey, keyOf } from "../checks.ts";
import type { Finding } from "../finding.ts";
import type { RunResult } from "../result.ts";
import { idsOf } from "./reach.ts";

/** The controls that the witness activates, in order. */
export const activatedBy = ({ witness, route }: Pick<Finding, "witness" | "route">) =>
  witness.flatMap((action, index) => (isActivation(action) && route?.[index]) || []);

/** The rows of a list, whose signature is their place, are one element however many there are. */
export const isInList = ({ target, occurrences }: Finding): boolean =>
  occurrences !== undefined && target.locator?.signature === occurrences.place;

function isSameFault(old: Finding, now: Finding): boolean {
  const [was, is] = [old.target, now.target];
  if (old.property !== now.property || was.role !== is.role) return false;
  if (old.occurrences && now.occurrences && old.occurrences.place !== now.occurrences.place) return false;
  // One unnamed control that has become a run of them has spread.
  if (isInList(now) && !isInList(old) && !was.name && old.occurrences?.alike === 1) return false;
  if (was.opener && is.opener && was.opener.selector !== is.opener.selector) {
    if (withoutNumbers(was.opener.name) !== withoutNumbers(is.opener.name)) return false;
  }
  if (was.selector) return was.selector === is.selector;
  // A version 1 baseline has no selectors.
  const [opener] = activatedBy(old);
  return opener !== undefined && opener.signature === activatedBy(now)[0]?.signature;
}

/** The run, in which each finding that is one of the `earlier` under another name has that one's id as a former id. */
export function withFormerIds(run: RunResult, earlier: readonly Finding[]): RunResult {
  const reported = new Set(run.findings.flatMap(idsOf));
  const gone = new Set(
    earlier.filter(
      ({ id, target: { locator } }) => !reported.has(id) && !hasKey(run.checks?.seen, keyOf(locator?.signature)),
    ),
  );
  const findings = run.findings.map((finding) => {
    const isNew = !earlier.some(({ id }) => idsOf(finding).includes(id));
    const old = isNew && [...gone].find((each) => isSameFault(each, finding));
    if (!old) return finding;
    gone.delete(old);
    return { ...finding, formerIds: [...(finding.formerIds ?? []), old.id] };
  });
  return { ...run, findings };
}
