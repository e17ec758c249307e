/** What the steps that apply a condition measured. */

import { conditionOf } from "../trace/action.ts";
import { describe, quote } from "../trace/describe.ts";
import type { OpenLayer } from "../trace/layers.ts";
import type { Loss } from "../trace/measured.ts";
import type { NodeFacts } from "../trace/node.ts";
import { isControl } from "../trace/roles.ts";
import type { State, Transition } from "../trace/state.ts";
import { nodeAt } from "../trace/tree.ts";
import { isModal, topLayer } from "./layers.ts";
import { outcomeAtom } from "./vocabulary.ts";

/** A banner that came by itself is part of the page. */
export function layerInUse(state: State): OpenLayer | undefined {
  const layer = topLayer(state);
  return layer && (isModal(layer) || layer.openedBy !== "itself") ? layer : undefined;
}

/** What a condition is checked on: the layer in use, or else the document. */
export const sceneOf = (state: State): NodeFacts | undefined => nodeAt(state, layerInUse(state)?.node ?? state.root);

export interface Measurement {
  element: NodeFacts;
  loss: Loss | undefined;
}

/** Each element that has lost something under the condition, and the scene itself, which stands for all the rest. */
export function layoutUnder(condition: "zoom" | "spacing", { action, after, observation }: Transition): Measurement[] {
  const [losses, scene] = [observation.measured?.losses, sceneOf(after)];
  if (conditionOf(action) !== condition || !losses || !scene) return [];
  const lost = losses.flatMap((loss) => {
    const element = nodeAt(after, loss.node);
    return element ? [{ element, loss }] : [];
  });
  const isRestWhole = losses.every(({ node, excuse }) => excuse && node !== scene.id);
  return isRestWhole ? [...lost, { element: scene, loss: undefined }] : lost;
}

export const isWhole = outcomeAtom("isWhole", ({ observation }, element: NodeFacts) =>
  observation.measured?.losses?.every(({ node }) => node !== element.id),
);

/** `the text "Opening hours"`, where the element's role would tell a reader nothing. */
export const describeContent = (node: NodeFacts | undefined): string =>
  node?.text && !node.name && !isControl(node) ? `the text ${quote(node.text)}` : describe(node);
