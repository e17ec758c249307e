/** Regions that a control shows and hides. */

import { quote } from "../trace/describe.ts";
import { layerOf } from "../trace/layers.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import type { Transition } from "../trace/state.ts";
import { contains } from "../trace/tree.ts";
import { changesOutside } from "./effect.ts";
import { stopsBetween } from "./focus.ts";
import { counterpartOf } from "./keys.ts";
import { isModal } from "./layers.ts";

/** A region this few Tab stops from its control is next to it. */
const NEARBY_STOPS = 5;

export interface Toggled {
  /** What it reads as. */
  text: string;
  open: boolean;
}

/** Where the control was rendered again with all round it, only the text that came or went shows what it toggled. */
function toggledText({ gained, lost }: Transition): Toggled | undefined {
  const [came, went] = [gained[0], lost[0]];
  if (came && !went) return { text: came.text, open: true };
  return went && !came ? { text: went.text, open: false } : undefined;
}

/** The region next to the control that the step showed or, failing that, hid. Modals and toasts are not regions. */
export function toggledBeside(step: Transition, control: NodeFacts): Toggled | undefined {
  const { after } = step;
  if (!counterpartOf(step, control) || [...step.opened, ...step.closed].some(isModal)) return undefined;
  if (!after.nodes.has(control.id)) return toggledText(step);
  const isNear = (id: NodeId | undefined): boolean =>
    id !== undefined &&
    after.nodes.has(id) &&
    (contains(after, id, control.id) || stopsBetween(after, control.id, id) <= NEARBY_STOPS);
  const isInNewLayer = (id: NodeId): boolean =>
    step.opened.some((layer) => layerOf(after, id) === layer || contains(after, id, layer.node));
  const { shown, hidden } = changesOutside(step, control);
  // A popup is beside its control on screen, wherever a portal has put its markup.
  const came = shown.find(({ node, floating }) => isInNewLayer(node) || (!floating && isNear(node)));
  if (came) return { text: came.text, open: true };
  const went = shown.length === 0 ? hidden.find(({ parent }) => isNear(parent)) : undefined;
  return went && { text: went.text, open: false };
}

export const describeRegion = ({ text }: Toggled): string => (text ? `the content ${quote(text)}` : "its content");
