/** What the worker asks of axe-core in one document, and what it hears back. */
import type { Standard } from "../settings/standard.ts";
import type { NodeFacts, NodeId, Rect } from "../trace/node.ts";

/** Where the axe script leaves its function for the observer, which shares its isolated world. */
export const SCANNER = Symbol.for("tabwitness.axe");

/**
 * `document` rules judge a whole page, and `shut-frame` ones a frame that Tab does not enter. `at-rest` rules mislead
 * while a layer is open. `aria` rules read only attributes.
 */
export type RuleGroup = "document" | "shut-frame" | "at-rest" | "aria" | "element";

export interface ScanRequest {
  /** The subtrees to scan. */
  roots: NodeId[];
  groups: RuleGroup[];
  /** Of those groups, only these rules. Ids here and below are axe's own. */
  only?: string[];
  disabled: string[];
  /** It chooses among the rules, unless `only` does. */
  standard: Standard;
  /** Rules that have not finished by then are cut short. */
  timeMs: number;
}

export interface AxeRule {
  id: string;
  help: string;
  description: string;
  helpUrl: string;
  tags: string[];
  impact?: string;
}

export interface Failure {
  rule: string;
  /** axe could not tell. */
  incomplete: boolean;
  /** Its id is that of the nearest element that has a node, for most text has none. */
  target: NodeFacts;
  /** The signatures of the elements that axe holds against it. */
  related: string[];
  reasons: string[];
  selector: string;
  rect: Rect;
}

export interface Scan {
  rules: AxeRule[];
  /** In reading order within each rule. */
  failures: Failure[];
  /** Rules that did not get to every element. */
  cut: string[];
}
