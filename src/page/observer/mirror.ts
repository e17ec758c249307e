/** A copy of the rendered tree, kept current by visiting only the parts that may have changed. */

import { MAX_DEPTH, MAX_ELEMENTS } from "../../core/protocol/observer-limits.ts";
import { isCustom, matches, tagOf } from "./builtin.ts";
import { isClippedAway } from "./clip.ts";
import { flatChildren, flatClosest, flatParent, OVERLAY_TAG, shadowOf } from "./flat-tree.ts";
import { tidy } from "./name.ts";

/** `unpainted`: transparent, clipped away or collapsed to no size, but still exposed. `invisible`: `visibility: hidden`. What has no box has no entry. */
export type Presence = "shown" | "unpainted" | "invisible";

export interface Entry {
  element: Element;
  parent?: Entry;
  children: Entry[];
  presence: Presence;
  /** Its own text nodes, while it is shown. */
  text: string;
  shadow: ShadowRoot | null;
  dropped?: true;
  /** It showed text, its own or inside it, when the document was first read. */
  hadText?: boolean;
}

/** What some visits found. */
export class Diff {
  readonly built: Entry[] = [];
  readonly dropped: Entry[] = [];
  /** Every entry that came into sight, or left it. */
  readonly appeared = new Set<Entry>();
  readonly vanished = new Set<Entry>();
  /** Entries whose presence or list of children differs. */
  readonly reshaped = new Set<Entry>();
  /** Entries that have the same children in another order. */
  readonly shuffled: Entry[] = [];
  readonly texts: { entry: Entry; from: string; to: string }[] = [];
  readonly visited = new Set<Entry>();
  /**
   * While background changes are read, the elements that the action changed. None of them is visited, given an entry or
   * dropped, so that the action's changes are still there to be found afterwards.
   */
  readonly deferred: ReadonlySet<Element>;

  constructor(deferred: ReadonlySet<Element> = new Set()) {
    this.deferred = deferred;
  }
}

const NEVER_RENDERED = new Set(["head", "script", "style", "template", "link", "meta", "noscript", OVERLAY_TAG]);
const FOLDING_TAGS = new Set(["div", "section", "ul", "ol", "nav", "aside", "form", "dd", "p", "fieldset", "article"]);
const SVG_WITH_CONTENT = "a,[role],[tabindex],text,foreignObject";

const isPicture = (element: Element): boolean =>
  element.localName === "svg" && !element.querySelector(SVG_WITH_CONTENT);

/** A script can put elements into a `<script>` and display it. */
const isNeverRendered = (element: Element): boolean =>
  NEVER_RENDERED.has(tagOf(element)) && !(element instanceof HTMLScriptElement && element.firstElementChild);

/** Padding that is deeper than this gives a frame its proportions. */
const DEEPEST_PADDING_PX = 32;

/** It has no height but its upper padding, so its content begins where it is cut off. A picture may stand in for that. */
function isOnlyPadding(element: Element): boolean {
  const { clientHeight } = element;
  if (clientHeight > DEEPEST_PADDING_PX || element.scrollHeight <= clientHeight) return false;
  const { paddingTop, overflowY, backgroundImage } = getComputedStyle(element);
  return (
    clientHeight <= Math.round(Number.parseFloat(paddingTop)) && overflowY !== "visible" && backgroundImage === "none"
  );
}

function isFolded(element: Element): boolean {
  if (!FOLDING_TAGS.has(tagOf(element))) return false;
  if (isClippedAway(element)) return true;
  if (element.clientHeight > 0 && element.clientWidth > 0) return isOnlyPadding(element);
  const { overflowX, overflowY, display } = getComputedStyle(element);
  return display !== "inline" && (element.clientHeight === 0 ? overflowY : overflowX) !== "visible";
}

function escapesClip(element: Element, parent: Entry): boolean {
  const { position } = getComputedStyle(element);
  if (position !== "absolute" || !(element instanceof HTMLElement)) return position === "fixed";
  let holder: Entry | undefined = parent;
  while (holder && holder.element !== element.offsetParent) holder = holder.parent;
  return holder?.presence !== "unpainted";
}

function presenceOf(element: Element, parent: Entry | undefined): Presence | undefined {
  if (element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) {
    return (parent?.presence === "unpainted" && !escapesClip(element, parent)) || isFolded(element)
      ? "unpainted"
      : "shown";
  }
  if (element.checkVisibility())
    return element.checkVisibility({ visibilityProperty: true }) ? "unpainted" : "invisible";
  // These have no box, and are exposed all the same.
  if (matches(element, "area[href],canvas *,select option[aria-selected],optgroup")) return parent?.presence;
  const { display, visibility } = getComputedStyle(element);
  if (display !== "contents" || matches(element, "details:not([open]) > :not(summary)")) return undefined;
  if (visibility !== "visible") return "invisible";
  return parent?.presence === "unpainted" ? "unpainted" : "shown";
}

const presenceNow = ({ element, parent }: Entry): Presence | false | undefined =>
  parent ? element.isConnected && presenceOf(element, parent) : "shown";

function depthOf(entry: Entry): number {
  let depth = 0;
  for (let above = entry.parent; above; above = above.parent) depth++;
  return depth;
}

export class Mirror {
  root: Entry | undefined;
  size = 0;
  textLength = 0;
  textBlocks = 0;
  cut = false;
  readonly #entries = new WeakMap<Element, Entry>();
  readonly #onShadow: (root: ShadowRoot) => void;
  readonly #recorded: (element: Element, text: string) => string;

  /** `recorded` gives what may be kept of an element's own text. */
  constructor(onShadow: (root: ShadowRoot) => void, recorded: (element: Element, text: string) => string) {
    this.#onShadow = onShadow;
    this.#recorded = recorded;
  }

  entryOf(element: Element | null | undefined): Entry | undefined {
    return element ? this.#entries.get(element) : undefined;
  }

  /** The entry of the node or of its nearest rendered ancestor. */
  nearest(node: Node): Entry | undefined {
    let element = node instanceof ShadowRoot ? node.host : node instanceof Element ? node : flatParent(node);
    while (element && !this.#entries.has(element)) element = flatParent(element);
    return this.entryOf(element);
  }

  /** Starts again if the page has replaced its root element. */
  ensureRoot(diff: Diff): void {
    if (this.root?.element === document.documentElement) return;
    if (this.root) this.#drop(this.root, diff);
    this.root = document.documentElement ? this.#create(document.documentElement, undefined, "shown") : undefined;
    if (this.root) this.#build([this.root], diff, 0);
    for (const entry of diff.built.toReversed()) {
      entry.hadText ||= entry.text !== "";
      if (entry.hadText && entry.parent) entry.parent.hadText = true;
    }
  }

  /** Visits the entry and up to `budget` of its descendants, nearest first. What has changed is always read whole. */
  sweep(start: Entry, budget: number, diff: Diff): void {
    const queue = [start];
    for (const entry of queue) {
      if (diff.deferred.has(entry.element)) continue;
      this.visit(entry, diff);
      if (entry.dropped) continue;
      for (const child of entry.children) {
        if (queue.length > budget) break;
        // Listing a long row of children again would cost more than the whole budget.
        if (child.children.length <= budget) queue.push(child);
      }
    }
  }

  /** Reads an element that has no entry, if it has come into sight under a deferred one. The rest of that stays unread. */
  admit(element: Element, parent: Entry, diff: Diff): void {
    const child = flatClosest(element, (each) => flatParent(each) === parent.element);
    const depth = depthOf(parent);
    const fresh =
      child && !diff.deferred.has(child) && !isPicture(parent.element) && this.#createIn(parent, child, depth);
    if (!fresh) return;
    const nodes = flatChildren(parent.element, parent.shadow);
    const later = new Set(nodes.slice(nodes.indexOf(child)));
    const index = parent.children.findIndex((sibling) => later.has(sibling.element));
    parent.children = parent.children.toSpliced(index < 0 ? parent.children.length : index, 0, fresh);
    diff.reshaped.add(parent);
    this.#build([fresh], diff, depth + 1);
  }

  visit(entry: Entry, diff: Diff, again = false): void {
    if (entry.dropped || (diff.visited.has(entry) && !again)) return;
    diff.visited.add(entry);
    const presence = presenceNow(entry);
    if (!presence) {
      this.#detachWithRegion(entry, diff);
      return;
    }
    const changed = presence !== entry.presence;
    if (changed) {
      if (entry.presence === "shown") diff.vanished.add(entry);
      if (presence === "shown") diff.appeared.add(entry);
      diff.reshaped.add(entry);
      entry.presence = presence;
    }
    if (!entry.shadow && isCustom(entry.element)) this.#openShadow(entry);
    const depth = depthOf(entry);
    this.#build(this.#fill(entry, diff, depth), diff, depth + 1);
    if (changed) for (const child of entry.children) this.visit(child, diff, true);
  }

  #openShadow(entry: Entry): void {
    entry.shadow = shadowOf(entry.element);
    if (entry.shadow) this.#onShadow(entry.shadow);
  }

  #create(element: Element, parent: Entry | undefined, presence: Presence): Entry {
    const entry: Entry = { element, parent, children: [], presence, text: "", shadow: null };
    this.#entries.set(element, entry);
    this.size++;
    return entry;
  }

  /** Nothing for a child that has no box, or that is past the limits. */
  #createIn(parent: Entry, child: Element, depth: number): Entry | undefined {
    const presence = isNeverRendered(child) ? undefined : presenceOf(child, parent);
    if (!presence) return undefined;
    if (this.size < MAX_ELEMENTS && depth < MAX_DEPTH) return this.#create(child, parent, presence);
    this.cut = true;
    return undefined;
  }

  /** Reads new entries and all below them, in reading order. Recursion would overflow the stack on a deep page. */
  #build(created: Entry[], diff: Diff, firstDepth: number): void {
    const stack = created.toReversed().map((entry) => ({ entry, depth: firstDepth }));
    for (let next = stack.pop(); next; next = stack.pop()) {
      const { entry, depth } = next;
      diff.built.push(entry);
      diff.visited.add(entry);
      if (entry.presence === "shown") diff.appeared.add(entry);
      this.#openShadow(entry);
      for (const child of this.#fill(entry, diff, depth).reverse()) stack.push({ entry: child, depth: depth + 1 });
    }
  }

  /** Returns the children that are new, and still to be read. */
  #fill(entry: Entry, diff: Diff, depth: number): Entry[] {
    const { element } = entry;
    const children: Entry[] = [];
    const created: Entry[] = [];
    let text = "";
    for (const child of isPicture(element) ? [] : flatChildren(element, entry.shadow)) {
      if (child instanceof Text) text += `${child.data} `;
      if (!(child instanceof Element)) continue;
      const known = this.#entries.get(child);
      if (known?.parent === entry) {
        children.push(known);
        continue;
      }
      if (diff.deferred.has(child) && !diff.appeared.has(entry)) continue;
      if (known) this.#detach(known, diff);
      const fresh = this.#createIn(entry, child, depth);
      if (!fresh) continue;
      children.push(fresh);
      created.push(fresh);
    }
    if (children.length !== entry.children.length || children.some((child, i) => child !== entry.children[i])) {
      const kept = new Set(children);
      for (const old of entry.children) if (!kept.has(old)) this.#drop(old, diff);
      if (kept.size === entry.children.length && entry.children.every((old) => kept.has(old)))
        diff.shuffled.push(entry);
      entry.children = children;
      diff.reshaped.add(entry);
    }
    const isRead = entry.presence === "shown" && !matches(element, "textarea,details:not([open]),video,audio,iframe");
    const own = isRead ? tidy(text) : "";
    this.#setText(entry, own && this.#recorded(element, own), diff);
    return created;
  }

  #setText(entry: Entry, text: string, diff: Diff): void {
    if (text === entry.text) return;
    diff.texts.push({ entry, from: entry.text, to: text });
    this.textLength += text.length - entry.text.length;
    this.textBlocks += Number(text !== "") - Number(entry.text !== "");
    entry.text = text;
  }

  /** If a region round the entry has gone too, the region is dropped, so that it is reported with all its content. */
  #detachWithRegion(entry: Entry, diff: Diff): void {
    let region = entry;
    while (region.parent && !presenceNow(region.parent)) region = region.parent;
    const changed = region.element.isConnected ? region : region.parent;
    if (changed && !diff.deferred.has(changed.element)) this.#detach(region, diff);
  }

  #detach(entry: Entry, diff: Diff): void {
    const { parent } = entry;
    if (parent) {
      parent.children = parent.children.filter((child) => child !== entry);
      diff.reshaped.add(parent);
    }
    this.#drop(entry, diff);
  }

  #drop(root: Entry, diff: Diff): void {
    for (const entry of within(root)) if (!entry.dropped) this.#dropOne(entry, diff);
  }

  #dropOne(entry: Entry, diff: Diff): void {
    entry.dropped = true;
    this.#entries.delete(entry.element);
    this.size--;
    diff.dropped.push(entry);
    if (entry.presence === "shown") diff.vanished.add(entry);
    this.#setText(entry, "", diff);
  }
}

/** The entry and its descendants in reading order, for as long as the caller goes on. */
export function* within(entry: Entry): Generator<Entry> {
  const stack = [entry];
  for (let next = stack.pop(); next; next = stack.pop()) {
    yield next;
    for (let i = next.children.length - 1; i >= 0; i--) stack.push(next.children[i] as Entry);
  }
}

export function above(entry: Entry | undefined, test: (entry: Entry) => unknown): Entry | undefined {
  for (let next = entry; next; next = next.parent) if (test(next)) return next;
  return undefined;
}

export const holds = (outer: Entry, inner: Entry | undefined): boolean =>
  above(inner, (entry) => entry === outer) !== undefined;

export function findWithin(entry: Entry, test: (entry: Entry) => unknown, limit = 2_000): Entry | undefined {
  let seen = 0;
  for (const inner of within(entry)) {
    if (test(inner)) return inner;
    if (++seen > limit) break;
  }
  return undefined;
}
