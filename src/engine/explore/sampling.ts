/** Which of many like controls are exercised. */

import { type Control, type Frontier, identityOf, lessonOf } from "../../core/protocol/frontier.ts";
import { compositeOf } from "../../core/trace/composite.ts";
import { hash, withoutNumbers } from "../../core/trace/hash.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { isControl, isGrid } from "../../core/trace/roles.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { allNodes, closest, perVersion, subtree, type Tree } from "../../core/trace/tree.ts";
import { mark } from "./trial.ts";

/** Of one template, this many controls with different names are exercised, and this many with the same. */
const NAMED_SAMPLES = 6;
const LIKE_SAMPLES = 2;
/** Where those do different things, this many are. */
const DIFFERING_SAMPLES = 30;
/** More controls than this side by side are the entries of a list, such as of time zones, whatever their names. */
const MOST_COMMANDS = 40;
/** The items of these widgets are much alike. */
const ITEM_SAMPLES: Readonly<Record<string, number>> = { grid: 1, treegrid: 1, tree: 2, radiogroup: 2 };
/** A grid that takes a new name as it is paged, as a calendar does, is tried under this many. */
const PAGES_OF_GRID = 2;
/** Two widgets with this many items, all named alike, are one component. */
const ITEMS_OF_COMPONENT = 8;
/** The regions that pages of one site share. */
const SHARED_ROLES = new Set(["banner", "navigation", "complementary", "contentinfo", "search"]);

export interface Sample extends Pick<Control, "template" | "region"> {
  /** How many of its template came before it. Absent when it is not exercised. */
  rank?: number;
  /** It is exercised only if the controls of this group turn out to differ. */
  spareOf?: string;
}

/** The structure of what the step brought about, without its words. */
function effectOf({ after, opened, shown, observation, viewReplaced }: Transition): string {
  const roots = [...opened.filter(({ kind }) => kind !== "tooltip"), ...shown].map(({ node }) => node);
  const places = roots.flatMap((root) => subtree(after, root)).map(({ place }) => place);
  return hash(`${viewReplaced} ${[...new Set([...places, ...observation.effects.map(({ kind }) => kind)])].sort()}`);
}

const gridsIn = perVersion((tree) => allNodes(tree).filter(isGrid));

/** The same for like controls that lie side by side, or in one widget. */
const rowKey = (tree: Tree, node: NodeFacts): string =>
  `${compositeOf(tree, node.parent)?.id ?? node.parent} ${node.place}`;

const rowsIn = perVersion((tree) => Map.groupBy(allNodes(tree).filter(isControl), (node) => rowKey(tree, node)));

/** Siblings with different names are one template too, if they are plain links or very many. */
function isOneOfMany(state: State, node: NodeFacts): boolean {
  const { role, href, states } = node;
  if (role === "link" && !href?.includes("#") && !href?.startsWith("javascript:")) return true;
  return !states.haspopup && (rowsIn(state).get(rowKey(state, node))?.length ?? 0) > MOST_COMMANDS;
}

export class Sampling {
  readonly #frontier: Frontier;
  readonly #lessons: ReadonlySet<string>;
  readonly #copies = new WeakMap<NodeFacts, boolean>();
  readonly #regions = new WeakMap<State, Map<NodeId, string>>();

  /** `lessons` are those of the run's earlier pages. */
  constructor(frontier: Frontier, lessons: readonly string[]) {
    this.#frontier = frontier;
    this.#lessons = new Set(lessons);
  }

  /** Decides on a control that has keys to try. Call it once for each. */
  take(state: State, node: NodeFacts): Sample {
    const widget = compositeOf(state, node.parent);
    if (widget && (this.isFurtherPage(state, widget) || this.#isCopy(state, widget))) return {};
    const items = ITEM_SAMPLES[widget?.role ?? ""];
    const template = items
      ? `${widget?.signature} ${node.role}`
      : isOneOfMany(state, node)
        ? node.place
        : node.signature;
    const region = this.#regionOf(state, node);
    const { names } = this.#group(template);
    const name = hash(withoutNumbers(node.name));
    const alike = names.filter((each) => each === name).length;
    const isSpare = names.length >= NAMED_SAMPLES;
    if (names.length >= (items ?? DIFFERING_SAMPLES) || alike >= (isSpare ? 1 : LIKE_SAMPLES)) return {};
    // An item with a popup of its own is worth as much as the first.
    const rank = node.states.haspopup && alike === 0 && !isSpare ? 0 : names.length;
    names.push(name);
    const isLearnt = region && this.#lessons.has(lessonOf(region, identityOf(locatorOf(state, node))));
    if (isLearnt && !mark(this.#frontier, `sample of ${region}`)) return { template, region, rank, spareOf: region };
    return { template, region, rank, spareOf: isSpare ? template : undefined };
  }

  /** Enough grids have been tried in the spot where this widget is. */
  isFurtherPage(state: State, widget: NodeFacts): boolean {
    if (!isGrid(widget)) return false;
    const position = gridsIn(state)
      .filter(({ place }) => place === widget.place)
      .indexOf(widget);
    return !this.isAmongFirst(`grid ${widget.place} ${position}`, widget.signature, PAGES_OF_GRID);
  }

  /** The name is one of the first `count` that this group was asked about. */
  isAmongFirst(group: string, name: string, count: number): boolean {
    const { names } = this.#group(group);
    if (!names.includes(name) && names.length < count) names.push(name);
    return names.includes(name);
  }

  /** The step is the first key on a control of this template. */
  noteEffect(template: string, step: Transition): void {
    const group = this.#group(template);
    group.effect ??= effectOf(step);
    group.differs ||= group.effect !== effectOf(step);
  }

  /** A control that was sound on an earlier page and has a fault on this one casts doubt on its whole region. */
  noteFault(region: string, identity: string): void {
    if (this.#lessons.has(lessonOf(region, identity))) this.#group(region).differs = true;
  }

  /** A widget elsewhere has the same items, as when one editor's toolbar is in the page and in a dialog. */
  #isCopy(state: State, widget: NodeFacts): boolean {
    const known = this.#copies.get(widget);
    if (known !== undefined) return known;
    const items = subtree(state, widget.id).filter((node) => isControl(node) && node.name);
    const { names: places } = this.#group(hash(`items ${widget.role} ${items.map(({ name }) => name)}`));
    if (places.length === 0) places.push(widget.place);
    const isCopy = items.length >= ITEMS_OF_COMPONENT && places[0] !== widget.place;
    this.#copies.set(widget, isCopy);
    return isCopy;
  }

  #group(key: string): Frontier["groups"][string] {
    this.#frontier.groups[key] ??= { names: [] };
    return this.#frontier.groups[key];
  }

  #regionOf(state: State, node: NodeFacts): string | undefined {
    const root = closest(state, node.id, ({ role }) => SHARED_ROLES.has(role));
    if (!root || closest(state, root.id, ({ role }) => role === "main")) return undefined;
    const known = this.#regions.get(state) ?? new Map<NodeId, string>();
    this.#regions.set(state, known);
    if (!known.has(root.id)) {
      const controls = subtree(state, root.id).filter(({ focusable }) => focusable);
      known.set(root.id, hash(String(controls.map(({ signature }) => signature))));
    }
    return known.get(root.id);
  }
}
