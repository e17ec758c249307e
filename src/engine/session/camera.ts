/** Snapshots of the page, and where its elements are. */

import type { AuthoredMarkup } from "../../core/findings/component-source.ts";
import type { Snapshot } from "../../core/findings/evidence.ts";
import type { Point } from "../../core/protocol/observer.ts";
import type { NodeFacts, NodeId, Rect } from "../../core/trace/node.ts";
import { overlap } from "../../core/trace/rect.ts";
import { focused, type State } from "../../core/trace/state.ts";
import { nodeAt } from "../../core/trace/tree.ts";
import type { RunSecrets } from "../driver/context.ts";
import type { PageLink } from "./page-link.ts";
import { bitmapOf } from "./pixels.ts";
import { focusView, viewOf } from "./timeline.ts";

const JPEG_QUALITY = 0.6;

async function masked(picture: string, masks: Rect[], viewportWidth: number): Promise<string> {
  const bitmap = await bitmapOf(picture);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.drawImage(bitmap, 0, 0);
  pen.scale(bitmap.width / viewportWidth, bitmap.width / viewportWidth);
  pen.fillStyle = "#555";
  for (const { x, y, width, height } of masks) pen.fillRect(x, y, width, height);
  const blob = await canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
}

/** Another load gives the same id to another element. */
const keyOf = ({ id, signature, name }: NodeFacts): string => `${id} ${signature} ${name}`;

export class Camera {
  readonly #link: PageLink;
  readonly #secrets: RunSecrets;
  readonly #shoot: (() => Promise<string | undefined>) | undefined;
  readonly #earlierSelectors = new Map<string, string>();
  #last: { state: State; picture: Promise<string | undefined> } | undefined;

  /** Without `shoot`, snapshots have roles, names and states, and no picture. */
  constructor(link: PageLink, secrets: RunSecrets, shoot?: () => Promise<string | undefined>) {
    this.#link = link;
    this.#secrets = secrets;
    this.#shoot = shoot;
  }

  /** From the coordinates of the node's own frame to those of the top viewport. */
  async inTopViewport<P extends Point>(node: NodeId, point: P | undefined): Promise<P | undefined> {
    const holder = this.#link.holderOf(node);
    const frame = holder === undefined || !point ? undefined : await this.rectOf(holder);
    return point && frame ? { ...point, x: point.x + frame.x, y: point.y + frame.y } : point;
  }

  async rectOf(node: NodeId): Promise<Rect | undefined> {
    return this.inTopViewport(node, await this.#link.portOf(node)?.call("rect", node));
  }

  async selectorOf(node: NodeId): Promise<string> {
    const holder = this.#link.holderOf(node);
    const own = (await this.#link.portOf(node)?.call("selector", node)) ?? "";
    return holder === undefined ? own : `${await this.selectorOf(holder)} >>> ${own}`;
  }

  /** As it was at the last snapshot that had the node as its focus or target. It outlasts the element. */
  earlierSelectorOf(node: NodeFacts): string | undefined {
    return this.#earlierSelectors.get(keyOf(node));
  }

  /** Of the node or, with a selector, of that element in the node's document. */
  async markupOf(node: NodeId, selector?: string): Promise<AuthoredMarkup | undefined> {
    const markup = await this.#link.portOf(node)?.call("markup", selector ?? node);
    const holder = this.#link.holderOf(node);
    if (holder === undefined || !markup?.shortSelector) return markup;
    const frame = (await this.markupOf(holder))?.shortSelector ?? "iframe";
    return { ...markup, shortSelector: `${frame} >>> ${markup.shortSelector}` };
  }

  /** Of the top document's nodes. */
  async rectsInView(state: State): Promise<Map<NodeId, Rect>> {
    const port = state.root === undefined ? undefined : this.#link.portOf(state.root);
    return new Map(await port?.call("rectsInView", [...state.nodes.keys()]));
  }

  async snapshot(state: State, target?: NodeId): Promise<Snapshot> {
    const node = nodeAt(state, target);
    const rect = node && node.parent !== undefined ? await this.rectOf(node.id) : undefined;
    await this.noteSelectors([focused(state) ?? [], node ?? []].flat());
    return { ...wordsOnly(state), screenshot: await this.picture(state), target: node && viewOf(state, node, rect) };
  }

  protected async noteSelectors(nodes: readonly NodeFacts[]): Promise<void> {
    for (const node of new Set(nodes)) {
      const selector = await this.selectorOf(node.id);
      if (selector) this.#earlierSelectors.set(keyOf(node), selector);
    }
  }

  /** One picture serves all the findings of a state. */
  protected picture(state: State): Promise<string | undefined> {
    if (this.#last?.state !== state) this.#last = { state, picture: this.#take(state) };
    return this.#last.picture;
  }

  async #take(state: State): Promise<string | undefined> {
    const picture = await this.#shoot?.();
    const masks = picture ? await this.#masksIn(state, state.root) : undefined;
    // With the document gone, nobody can say what the picture shows.
    if (!picture || !masks) return undefined;
    return masks.length > 0 ? masked(picture, masks, state.page.viewport.width) : picture;
  }

  /** In the viewport of the document with this root. A frame that has no observer is masked whole. */
  async #masksIn(state: State, root: NodeId | undefined): Promise<Rect[] | undefined> {
    const masks = root === undefined ? undefined : await this.#link.portOf(root)?.call("masks", this.#secrets.texts);
    for (const { node, box, shown, scale } of masks?.frames ?? []) {
      const innerRoot = nodeAt(state, node)?.children.find((child) => this.#link.holderOf(child) === node);
      const inner = (await this.#masksIn(state, innerRoot))?.map(({ x, y, width, height }) =>
        overlap({ x: box.x + x * scale, y: box.y + y * scale, width: width * scale, height: height * scale }, shown),
      );
      masks?.rects.push(...(inner ?? [shown]));
    }
    return masks?.rects;
  }
}

export const wordsOnly = (state: State): Snapshot => ({ viewport: state.page.viewport, focus: focusView(state) });
