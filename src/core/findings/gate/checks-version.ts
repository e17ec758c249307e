/**
 * An upgrade turns no gate red: a baseline or a history says nothing of a check that is newer than it is. Raise this
 * number in a release that adds to `WIDENED`.
 */
export const CHECKS_VERSION = 2;

/**
 * The version in which a property or an `axe/<rule>` began to report faults that it had passed over. A new property
 * needs no entry, since a baseline lists the properties that it was made with. A new axe rule does.
 */
const WIDENED: Readonly<Record<string, number>> = {
  "control-reachable": 2,
  "has-name": 2,
  "pointer-only-control": 2,
  "visible-control-exposed": 2,
};

/** Files that name no version are of version 1. */
export const isNewerThan = (property: string, version = 1): boolean => (WIDENED[property] ?? 1) > version;
