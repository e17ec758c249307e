/** The observer works out roles, names and exposure itself. A fault is checked against the browser's own tree. */
import { CONTROL_ROLES, hasNoRole } from "../trace/roles.ts";
import type { State } from "../trace/state.ts";
import { isExposed, nodeAt } from "../trace/tree.ts";
import type { Fault } from "./monitors.ts";

export interface AccessibleNode {
  role: string;
  name: string;
  /** The browser leaves it out of the accessibility tree. */
  ignored?: boolean;
}

/** Icon fonts draw with private-use characters, which are not spoken, and nor are marks of no width. */
const hasWords = (name: string): boolean => /[^\p{Co}\p{Default_Ignorable_Code_Point}\s]/u.test(name);

/** Nothing if the browser disproves the fault. Where it only sees the target differently, the fault is for review. */
export function checkAgainstBrowser(fault: Fault, state: State, theirs: AccessibleNode | undefined): Fault | undefined {
  const ours = nodeAt(state, fault.target.id);
  if (!ours || !theirs) return fault;
  const failed = (atom: string): boolean => fault.formula.some(({ text, failed }) => failed && text.startsWith(atom));
  if (failed("named(") && hasWords(theirs.name)) return undefined;
  const forReview = (view: string): Fault => ({ ...fault, tier: "review", message: `${fault.message} ${view}` });
  // Chromium exposes an element under aria-hidden once it has had focus, so only an untouched one is compared.
  const isComparable = fault.invariant && fault.age === 0 && CONTROL_ROLES.has(ours.role) && ours.tag !== "option";
  if (isComparable && theirs.ignored === isExposed(state, ours.id))
    return forReview(`The browser ${theirs.ignored ? "does not expose" : "exposes"} this element, though.`);
  // Chromium calls an `<a>` with no address a link once it has a click listener, though keys still cannot work it.
  const isBareAnchor = ours.tag === "a" && hasNoRole(ours) && theirs.role === "link";
  const differs = ours.role !== theirs.role && CONTROL_ROLES.has(theirs.role) && !ours.native && !isBareAnchor;
  return differs ? forReview(`The browser gives this element the role ${theirs.role}, though.`) : fault;
}
