/** The nodes of the trace: which elements have one, and which of those must be read again. */
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { CONTROL_ROLES, DIALOG_ROLES, NAMED_BY_CONTENT } from "../../core/trace/roles.ts";
import { factsOf, isNotable, type Surroundings } from "./facts.ts";
import { flatParent, tokens } from "./flat-tree.ts";
import type { Diff, Entry, Mirror } from "./mirror.ts";
import { isInertRoot, roleOf } from "./role.ts";
import { type Placement, placementOf } from "./signature.ts";

interface Tracked extends Placement {
  id: NodeId;
  facts?: NodeFacts;
  /** The facts as last sent. */
  sent?: string;
  quoted?: true;
}

const REFERENCES = ["labelledby", "describedby", "errormessage", "controls", "owns", "activedescendant"].map(
  (name) => `aria-${name}`,
);

/** How far up a change can alter a name that is computed from content. */
const NAME_REACH = 10;

/** Entries that have gone are kept for a while, so that a finding can still describe its target. */
const REMEMBERED_ENTRIES = 3_000;

export class Model {
  /** Entries with the markup of a dialog, and of the main content. */
  readonly dialogs = new Set<Entry>();
  readonly mains = new Set<Entry>();
  readonly #ids = new WeakMap<Element, NodeId>();
  readonly #entries = new Map<NodeId, Entry>();
  readonly #gone = new Map<NodeId, Entry>();
  readonly #tracked = new WeakMap<Entry, Tracked>();
  /** By the DOM id that they refer to. */
  readonly #referrers = new Map<string, Set<Entry>>();
  readonly #stale = new Set<Entry>();
  readonly #changed = new Map<NodeId, NodeFacts>();
  readonly #removed = new Set<NodeId>();
  readonly #mirror: Mirror;
  readonly around: Surroundings;
  readonly #top: Placement;
  #nextId: NodeId;

  constructor(mirror: Mirror, firstId: NodeId, around: Omit<Surroundings, "idOf">) {
    this.#mirror = mirror;
    this.#nextId = firstId;
    this.around = { ...around, idOf: (element) => this.idOf(element) };
    this.#top = { place: window === window.top ? "" : "frame", repeated: false };
  }

  /** From now on the element has a node whenever it is rendered. */
  idOf(element: Element): NodeId {
    const id = this.#ids.get(element) ?? this.#nextId++;
    this.#ids.set(element, id);
    const entry = this.#mirror.entryOf(element);
    if (entry && !this.#tracked.has(entry)) this.#track(entry, id);
    return id;
  }

  /** The same, for an element that a message may have to quote. */
  quote(entry: Entry): NodeId {
    const id = this.idOf(entry.element);
    const tracked = this.#tracked.get(entry);
    if (tracked && !tracked.quoted) this.#stale.add(entry);
    if (tracked) tracked.quoted = true;
    return id;
  }

  quoteElement(element: Element): NodeId {
    const entry = this.#mirror.entryOf(element);
    return entry ? this.quote(entry) : this.idOf(element);
  }

  knownId(element: Element | undefined): NodeId | undefined {
    return element && this.#ids.get(element);
  }

  entryAt(id: NodeId): Entry | undefined {
    return this.#entries.get(id) ?? this.#gone.get(id);
  }

  factsAt(entry: Entry | undefined): NodeFacts | undefined {
    return entry && this.#tracked.get(entry)?.facts;
  }

  /** The facts that an element has or would have, without giving it a node. */
  peek(entry: Entry): Omit<NodeFacts, "id" | "parent" | "children"> {
    const placed = (each: Entry): Placement => {
      const role = roleOf(each.element);
      const parent = (): Placement => (each.parent ? placed(each.parent) : this.#top);
      return this.#tracked.get(each) ?? placementOf(each, role, CONTROL_ROLES.has(role), parent());
    };
    return this.factsAt(entry) ?? factsOf(entry, roleOf(entry.element), placed(entry), false, this.around);
  }

  /** The element itself has changed. */
  touch(entry: Entry | undefined): void {
    if (!entry || entry.dropped) return;
    if (this.#tracked.has(entry)) this.#stale.add(entry);
    else if (this.#deserves(entry)) this.idOf(entry.element);
  }

  /** Its content has changed, and so may the names and descriptions that are made from it. */
  touchContent(element: Element): void {
    let holder: Element | null = element;
    for (let height = 0; holder && height < NAME_REACH; height++, holder = flatParent(holder)) {
      const entry = this.#mirror.entryOf(holder);
      const facts = this.factsAt(entry);
      if (facts && (NAMED_BY_CONTENT.has(facts.role) || facts.field || facts.text || height < 2)) this.touch(entry);
      if (holder instanceof HTMLLabelElement) this.touch(this.#mirror.entryOf(holder.control));
      this.#touchReferrers(holder);
    }
  }

  apply(diff: Diff): void {
    for (const entry of diff.dropped) this.#forget(entry);
    for (const element of this.around.clickCandidates.survey(diff.built)) this.touch(this.#mirror.entryOf(element));
    const built = new Set(diff.built);
    for (const entry of built) {
      this.touch(entry);
      this.#touchReferrers(entry.element);
      if (entry.element instanceof HTMLLabelElement) this.touch(this.#mirror.entryOf(entry.element.control));
    }
    for (const entry of [...diff.reshaped, ...diff.texts.map((text) => text.entry)]) {
      if (!built.has(entry) && !entry.dropped) this.touchContent(entry.element);
    }
    // A modal dialog escapes its inert ancestors.
    for (const entry of [...built, ...diff.dropped].filter(({ element }) => element instanceof HTMLDialogElement))
      for (let outer = entry.parent; outer; outer = outer.parent) this.touch(outer);
    for (const entry of diff.visited) {
      const facts = built.has(entry) ? undefined : this.factsAt(entry);
      // Native states change with no mutation of the element itself.
      const isStateful = facts?.native && (facts.states.expanded ?? facts.doubled ?? facts.states.disabled);
      // So does inertness that a style gives.
      if (facts && isInertRoot(entry.element) !== (facts.hides === "inert")) this.touch(entry);
      if (isStateful || (facts?.field && this.around.fields.hasChanged(entry.element))) this.touch(entry);
    }
  }

  /** Reads what is stale. Reading one node can bring others in, through its references. */
  refresh(): void {
    for (const entry of this.#stale) {
      this.#stale.delete(entry);
      const tracked = this.#tracked.get(entry);
      if (tracked && !entry.dropped) this.#read(entry, tracked);
    }
  }

  take(): { nodes: NodeFacts[]; removed: NodeId[] } {
    this.refresh();
    const delta = { nodes: [...this.#changed.values()], removed: [...this.#removed] };
    this.#changed.clear();
    this.#removed.clear();
    return delta;
  }

  #deserves({ element, parent }: Entry): boolean {
    const { clickCandidates } = this.around;
    const isCandidate = [clickCandidates, clickCandidates.draggable, clickCandidates.guesses].some((each) =>
      each.has(element),
    );
    return !parent || this.#ids.has(element) || isCandidate || isNotable(element);
  }

  #placed(entry: Entry, role: string): Placement {
    const parent = entry.parent && this.#tracked.get(entry.parent);
    return placementOf(entry, role, CONTROL_ROLES.has(role), parent ?? this.#top);
  }

  #track(entry: Entry, id: NodeId): void {
    // From the top down, so that a deep page does not make a deep stack.
    const untracked: Entry[] = [];
    for (let above = entry.parent; above && !this.#tracked.has(above); above = above.parent) untracked.push(above);
    for (const { element } of untracked.reverse()) this.idOf(element);
    if (entry.parent) this.#stale.add(entry.parent);
    this.#tracked.set(entry, { id, ...this.#placed(entry, roleOf(entry.element)) });
    this.#entries.set(id, entry);
    this.#removed.delete(id);
    this.#stale.add(entry);
  }

  #forget(entry: Entry): void {
    this.#touchReferrers(entry.element);
    const id = this.#tracked.get(entry)?.id;
    if (id === undefined) return;
    this.dialogs.delete(entry);
    this.mains.delete(entry);
    for (const domId of this.#referencesOf(entry.element)) {
      const referrers = this.#referrers.get(domId);
      if (referrers?.delete(entry) && referrers.size === 0) this.#referrers.delete(domId);
    }
    if (this.#entries.get(id) !== entry) return;
    this.#entries.delete(id);
    this.#changed.delete(id);
    this.#removed.add(id);
    this.#gone.set(id, entry);
    if (this.#gone.size > REMEMBERED_ENTRIES) this.#gone.delete(this.#gone.keys().next().value as NodeId);
  }

  #referencesOf(element: Element): string[] {
    return REFERENCES.flatMap((attribute) => tokens(element.getAttribute(attribute)));
  }

  #touchReferrers(element: Element): void {
    const domId = element.getAttribute("id");
    for (const referrer of (domId && this.#referrers.get(domId)) || []) this.touch(referrer);
  }

  #read(entry: Entry, tracked: Tracked): void {
    const role = roleOf(entry.element);
    if (tracked.facts && tracked.facts.role !== role) Object.assign(tracked, this.#placed(entry, role));
    const own = factsOf(entry, role, tracked, tracked.quoted ?? false, this.around);
    const facts: NodeFacts = {
      id: tracked.id,
      parent: entry.parent && this.#tracked.get(entry.parent)?.id,
      children: entry.children.flatMap((child) => this.#tracked.get(child)?.id ?? []),
      ...own,
    };
    // A control that shows its own value or state as its name is still the same control when that changes.
    const { haspopup, expanded, pressed } = facts.states;
    if (
      tracked.facts?.name &&
      tracked.facts.role === role &&
      (haspopup ?? expanded ?? pressed ?? role === "combobox")
    ) {
      facts.signature = tracked.facts.signature;
    }
    for (const domId of this.#referencesOf(entry.element)) {
      this.#referrers.set(domId, (this.#referrers.get(domId) ?? new Set()).add(entry));
    }
    this.dialogs[DIALOG_ROLES.has(role) || entry.element.localName === "dialog" ? "add" : "delete"](entry);
    this.mains[role === "main" ? "add" : "delete"](entry);
    tracked.facts = facts;
    const sent = JSON.stringify(facts);
    if (sent !== tracked.sent) this.#changed.set(tracked.id, facts);
    tracked.sent = sent;
  }
}
