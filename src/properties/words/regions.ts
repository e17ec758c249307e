/** Regions that a control shows and hides. */

import { quote } from "../../trace/describe.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import type { Transition } from "../../trace/state.ts";
import { contains } from "../../trace/tree.ts";
import { changesOutside, isInNewLayer } from "./feedback.ts";
import { stopsBetween } from "./focus.ts";
import { isModal } from "./layers.ts";

/** A region this few Tab stops from its control is next to it. */
const NEARBY_STOPS = 5;

export interface Toggled {
  /** What it reads as. */
  text: string;
  open: boolean;
}

/** The region next to the control that the step showed or, failing that, hid. Layers and messages are not regions. */
export function toggledBeside(step: Transition, control: NodeFacts): Toggled | undefined {
  const { after } = step;
  if (!after.nodes.has(control.id) || [...step.opened, ...step.closed].some(isModal)) return undefined;
  const isNear = (id: NodeId | undefined): boolean =>
    id !== undefined &&
    after.nodes.has(id) &&
    (contains(after, id, control.id) || stopsBetween(after, control.id, id) <= NEARBY_STOPS);
  const { shown, hidden } = changesOutside(step, control);
  const came = shown.find(({ node, floating }) => (!floating || isInNewLayer(step, node)) && isNear(node));
  if (came) return { text: came.text, open: true };
  const went = shown.length === 0 ? hidden.find(({ parent }) => isNear(parent)) : undefined;
  return went && { text: went.text, open: false };
}

export const describeRegion = ({ text }: Toggled): string => (text ? `the content ${quote(text)}` : "its content");
