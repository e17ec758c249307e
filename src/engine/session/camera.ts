/** Snapshots of the page, and where its elements are. */

import type { Snapshot } from "../../core/findings/evidence.ts";
import type { Point } from "../../core/protocol/observer.ts";
import type { NodeId, Rect } from "../../core/trace/node.ts";
import type { State } from "../../core/trace/state.ts";
import { allNodes, nodeAt } from "../../core/trace/tree.ts";
import type { PageLink } from "./page-link.ts";
import { focusView, viewOf } from "./timeline.ts";

const JPEG_QUALITY = 0.6;

async function masked(picture: string, masks: Rect[], viewportWidth: number): Promise<string> {
  const bitmap = await createImageBitmap(await (await fetch(picture)).blob());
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

export class Camera {
  readonly #link: PageLink;
  readonly #shoot: (() => Promise<string | undefined>) | undefined;

  /** Without `shoot`, snapshots have roles, names and states, and no picture. */
  constructor(link: PageLink, shoot?: () => Promise<string | undefined>) {
    this.#link = link;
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

  async snapshot(state: State, target?: NodeId): Promise<Snapshot> {
    const node = nodeAt(state, target);
    const rect = node && node.parent !== undefined ? await this.rectOf(node.id) : undefined;
    return { ...wordsOnly(state), screenshot: await this.picture(state), target: node && viewOf(state, node, rect) };
  }

  protected async picture(state: State): Promise<string | undefined> {
    const picture = await this.#shoot?.();
    if (!picture) return undefined;
    const roots = allNodes(state).filter(
      (node) => node.parent === undefined || nodeAt(state, node.parent)?.tag === "iframe",
    );
    const masks: Rect[] = [];
    for (const { id } of roots) {
      const own = await this.#link.portOf(id)?.call("masks");
      // With the document gone, nobody can say what the picture shows.
      if (!own) return undefined;
      for (const mask of own) masks.push((await this.inTopViewport(id, mask)) ?? mask);
    }
    return masks.length > 0 ? masked(picture, masks, state.page.viewport.width) : picture;
  }
}

export const wordsOnly = (state: State): Snapshot => ({ viewport: state.page.viewport, focus: focusView(state) });
