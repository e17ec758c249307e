/** Joins the observations of a page's frames into one, with each frame's document under its `<iframe>`. */
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { addressChangeOf, type Observation, type PageEvent, type PageFacts } from "../../core/trace/observation.ts";
import { areaOf } from "../../core/trace/rect.ts";

interface Framed {
  /** The indices that lead to its window. */
  path: string;
  isRedacted: boolean;
  nodes: Map<NodeId, NodeFacts>;
  root?: NodeId;
  /** Its `<iframe>`, while that is rendered. */
  holder?: NodeId;
  last?: Observation;
  /** An element in it had focus, and focus has not left the frame since. */
  heldFocus?: boolean;
}

/** A rendered `<iframe>`, and whether an observer reports from its document. */
export interface PageFrame {
  node: NodeFacts;
  isEntered: boolean;
}

/** A frame with this share of the window holds the page's content. A smaller one may be an advertisement or a chat's button. */
const CONTENT_SHARE = 0.25;

function addressEventsOf({ last, heldFocus, isRedacted }: Framed, { page, events, afterMs }: Observation): PageEvent[] {
  const tookAction = heldFocus || events.some(({ type }) => type === "click");
  const change = last && tookAction && addressChangeOf(last.page, page);
  const url = page.url.startsWith("data:") ? undefined : page.url;
  return change ? [{ type: "frame-address", atMs: afterMs, ...change, url, redacted: isRedacted || undefined }] : [];
}

/** The frame's document, under its `<iframe>`. A frame's query often holds who the user is, and is left out. */
function rootUnder(holder: NodeFacts, root: NodeFacts, { last, isRedacted }: Framed): NodeFacts {
  const url = /^(https?|file):/.test(last?.page.url ?? "") ? last?.page.url.replace(/[?#].*/, "") : undefined;
  return { ...root, parent: holder.id, documentUrl: url, redacted: isRedacted || undefined };
}

export class FrameMerge {
  readonly #frames = new Map<number, Framed>();
  readonly #holders = new Map<NodeId, NodeFacts>();
  /** The time that was skipped in a frame while that had focus, and so not in the top document. */
  #skippedMs = 0;

  get frames(): PageFrame[] {
    const linked = new Set([...this.#frames.values()].map(({ holder }) => holder));
    return [...this.#holders.values()].map((node) => ({ node, isEntered: linked.has(node.id) }));
  }

  /** The keys of the frames that hold the page's content, and have timers. */
  timedContentIn(page: PageFacts): number[] {
    return [...this.#frames].flatMap(([key, { holder, last }]) =>
      holder !== undefined &&
      last?.page.hasTimers &&
      areaOf(last.page.viewport) >= CONTENT_SHARE * areaOf(page.viewport)
        ? [key]
        : [],
    );
  }

  add(key: number, path: string, isRedacted: boolean): void {
    this.#frames.set(key, { path, isRedacted, nodes: new Map() });
  }

  holderOf(key: number): NodeId | undefined {
    return this.#frames.get(key)?.holder;
  }

  isHolder(id: NodeId | undefined): boolean {
    return id !== undefined && [...this.#frames.values()].some(({ holder }) => holder === id);
  }

  /** `inner` has the frames that answered, `gone` those whose document has left. */
  merge(top: Observation, inner: Map<number, Observation>, gone: number[]): Observation {
    this.#noteHolders(top);
    if (this.#frames.size === 0) return { ...top, page: this.#pageWith(top.page) };
    const nodes = new Map(top.nodes.map((node) => [node.id, node]));
    const [removed, events, effects] = [[...top.removed], [...top.events], [...top.effects]];
    // Outer frames first, so that an inner one finds its holder.
    for (const [key, frame] of [...this.#frames].sort(([, a], [, b]) => a.path.length - b.path.length)) {
      const [observation, wasLinked] = [inner.get(key), frame.holder !== undefined];
      if (observation) events.push(...addressEventsOf(frame, observation));
      if (observation) this.#absorb(frame, observation);
      // For whoever is in the frame, that is a page load.
      const hasNavigated = gone.includes(key) && frame.heldFocus && this.#holders.has(frame.holder ?? -1);
      if (hasNavigated) effects.push({ kind: "navigation", url: "", held: false });
      const holder = gone.includes(key) ? undefined : this.#holderFor(frame);
      frame.holder = holder?.id;
      if (gone.includes(key)) this.#frames.delete(key);
      if (!holder || frame.root === undefined) {
        if (wasLinked) removed.push(...frame.nodes.keys());
        continue;
      }
      const changed = wasLinked ? (observation?.nodes ?? []) : frame.nodes.values();
      for (const node of changed) nodes.set(node.id, node.id === frame.root ? rootUnder(holder, node, frame) : node);
      if (!wasLinked || nodes.has(holder.id)) nodes.set(holder.id, { ...holder, children: [frame.root] });
      removed.push(...(observation?.removed ?? []));
      events.push(...(observation?.events ?? []));
    }
    const page = this.#pageWith(top.page);
    return { ...top, ...this.#focusThrough(top), page, nodes: [...nodes.values()], removed, events, effects };
  }

  /** A page has the sounds of its frames and the timers of its content's, and its clock counts the time that was skipped in frames. */
  #pageWith(page: PageFacts): PageFacts {
    const inner = [...this.#frames.values()].flatMap(({ holder, last }) => (holder !== undefined && last?.page) || []);
    const sounding = [page, ...inner].flatMap((each) => each.sounding ?? []);
    return {
      ...page,
      sounding: sounding.length > 0 ? sounding : undefined,
      hasTimers: page.hasTimers || this.timedContentIn(page).length > 0 || undefined,
      clockMs: page.clockMs && page.clockMs + this.#skippedMs,
    };
  }

  #noteHolders({ nodes, removed }: Observation): void {
    for (const id of removed) this.#holders.delete(id);
    for (const node of nodes) if (node.tag === "iframe") this.#holders.set(node.id, node);
  }

  #absorb(frame: Framed, observation: Observation): void {
    for (const id of observation.removed) frame.nodes.delete(id);
    for (const node of observation.nodes) frame.nodes.set(node.id, node);
    frame.root = observation.nodes.find(({ parent }) => parent === undefined)?.id ?? frame.root;
    if (frame.heldFocus) this.#skippedMs += (observation.page.skippedMs ?? 0) - (frame.last?.page.skippedMs ?? 0);
    frame.last = observation;
    this.#noteHolders(observation);
  }

  #holderFor({ holder, path }: Framed): NodeFacts | undefined {
    return this.#holders.get(holder ?? -1) ?? [...this.#holders.values()].find(({ frame }) => frame === path);
  }

  /** A frame's layers block only the frame, so they count only while focus is in it. */
  #focusThrough(top: Observation): Pick<Observation, "focus" | "layers" | "pending" | "beganInterval" | "afterMs"> {
    let { focus, layers, pending, beganInterval, afterMs } = top;
    const entered = new Set<Framed>();
    for (const _ of this.#frames) {
      const outer = focus;
      const frame = outer && [...this.#frames.values()].find(({ holder }) => holder === outer.node);
      const last = frame?.last;
      if (!outer || !frame || !last) break;
      entered.add(frame);
      layers = [...layers, ...last.layers.map((layer) => ({ ...layer, native: undefined }))];
      pending ??= last.pending;
      beganInterval ??= last.beganInterval;
      // A document hears only of the keys that go to it.
      afterMs = Math.min(afterMs, last.afterMs);
      // A frame with nothing to focus is a stop itself. One whose element has lost focus has it nowhere.
      if (!last.focus && frame.heldFocus) focus = undefined;
      if (!last.focus) break;
      frame.heldFocus = true;
      const { x, y, width, height } = last.focus.rect;
      const rect = { x: x + outer.rect.x, y: y + outer.rect.y, width, height };
      focus = { ...last.focus, rect, visible: last.focus.visible && outer.visible };
    }
    for (const frame of this.#frames.values()) frame.heldFocus &&= entered.has(frame);
    return { focus, layers, pending, beganInterval, afterMs };
  }
}
