/** What is new in a state, for axe-core to look at. */

import type { RuleGroup } from "../../core/findings/axe-scan.ts";
import { isAtRest } from "../../core/model/layers.ts";
import type { NodeChange } from "../../core/trace/change.ts";
import { hash, withoutNumbers } from "../../core/trace/hash.ts";
import type { NodeFacts, NodeId, States } from "../../core/trace/node.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { closest, isExposed, nodeAt, subtree } from "../../core/trace/tree.ts";

export interface Region {
  root: NodeFacts;
  groups: RuleGroup[];
  /** The same for regions of one template. */
  shape: string;
  /** What tells two of one shape apart. Plain text has no nodes, so the shape says nothing of it. */
  text: string;
}

/** States that take a few values, and so make a few distinct states of a page. */
const SWITCHES: (keyof States)[] = ["expanded", "checked", "pressed", "selected", "current", "sort", "invalid"];

const switchesOf = ({ states, active }: NodeFacts): string =>
  [...SWITCHES.map((name) => states[name]), active === null].join();

const isFrameRoot = (state: State, node: NodeFacts): boolean => nodeAt(state, node.parent)?.tag === "iframe";

function regionAt(state: State, id: NodeId | undefined, groups: RuleGroup[], text = ""): Region[] {
  const root = nodeAt(state, id);
  if (!root) return [];
  const kinds = new Set(subtree(state, id).map(({ place }) => place));
  return [
    { root, groups, shape: hash(`${groups} ${root.signature} ${[...kinds].sort()}`), text: withoutNumbers(text) },
  ];
}

function alteredRegion(state: State, { from, to }: NodeChange, groups: RuleGroup[]): Region[] {
  if (switchesOf(from) === switchesOf(to)) return [];
  // An error restyles the field's label and hint too.
  if (to.states.invalid && !from.states.invalid) return regionAt(state, to.parent, groups, "invalid");
  return [{ root: to, groups: ["aria"], shape: hash(`${to.place} ${switchesOf(to)}`), text: "" }];
}

export function regionsOf(step: Transition): Region[] {
  const { after: state, observation, opened, closed, shown, gained, altered, fresh } = step;
  const groups: RuleGroup[] = isAtRest(state) ? ["element", "aria", "at-rest"] : ["element", "aria"];
  const ofPage: RuleGroup[] = isAtRest(state) ? ["document"] : [];
  // A modal that came with the page may have hidden the rest of it until now.
  const isUncovered = closed.some(({ kind, openedBy }) => kind === "modal" && openedBy === "itself");
  if (observation.keyframe || isUncovered) return regionAt(state, state.root, [...groups, ...ofPage], state.page.title);
  return [
    ...opened.flatMap(({ wrapper, facts }) => regionAt(state, wrapper, groups, facts.name)),
    ...[...shown, ...gained].flatMap(({ node, text }) => regionAt(state, node, groups, text)),
    ...fresh.filter((node) => isFrameRoot(state, node)).flatMap(({ id }) => regionAt(state, id, groups)),
    ...altered.flatMap((change) => alteredRegion(state, change, groups)),
    ...(step.viewReplaced && ofPage.length > 0 ? regionAt(state, state.root, ofPage) : []),
  ];
}

/** The region itself, and the document of each frame in it that a user can get to. A frame is no page of its own. */
export function withFrames(state: State, region: Region): Region[] {
  const groups = region.groups.filter((group) => group !== "document");
  const frames = subtree(state, region.root.id).filter((node) => node !== region.root && isFrameRoot(state, node));
  return [region, ...frames.map((root) => ({ ...region, root, groups }))]
    .filter(
      ({ root }) => !closest(state, root.parent, (above) => above.tag === "iframe" && isOutOfBounds(state, above)),
    )
    .map((part) => (isShut(state, part.root) ? { ...part, groups: [...part.groups, "shut-frame"] } : part));
}

/** While a layer is open, taking a frame behind it out of the Tab order is no fault. */
const isShut = (state: State, root: NodeFacts): boolean =>
  isFrameRoot(state, root) && !nodeAt(state, root.parent)?.tabbable && isAtRest(state);

const isOutOfBounds = (state: State, frame: NodeFacts): boolean =>
  frame.fencedOut === true || !isExposed(state, frame.id);
