import type { Finding } from "../finding.ts";

/**
 * An upgrade turns no gate red: a baseline or a history says nothing of a check that is newer than it is. Raise this
 * number in a release that adds to `WIDENED`.
 */
export const CHECKS_VERSION = 2;

interface Widening {
  since: number;
  /** Tells the new cases from the old, where a finding shows which it is. The old ones then still fail the gate. */
  where?(finding: Finding): boolean;
}

/**
 * The version in which a property or an `axe/<rule>` began to report faults that it had passed over. A new property
 * needs no entry, since a baseline lists the properties that it was made with. A new axe rule does.
 */
const WIDENED: Readonly<Record<string, Widening>> = {
  "control-reachable": { since: 2 },
  // The ligature of an icon font used to pass for a name.
  "has-name": { since: 2, where: ({ target }) => target.name.includes("_") },
  "pointer-only-control": { since: 2 },
  "visible-control-exposed": { since: 2 },
};

/** Files that name no version are of version 1. */
export function isNewerThan(finding: Finding, version = 1): boolean {
  const widening = WIDENED[finding.property];
  return widening !== undefined && widening.since > version && (widening.where?.(finding) ?? true);
}
