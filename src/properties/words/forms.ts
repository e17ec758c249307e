/** Fields and the guidance that goes with them. */

import { eventsOf } from "../../trace/change.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { isField } from "../../trace/roles.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { contains, isExposed, lineage, subtree } from "../../trace/tree.ts";
import { focusMoved } from "./focus.ts";

/** Error text sits within this many ancestors of its field. */
const ERROR_HEIGHT = 4;

export const isInvalid = ({ states, field }: NodeFacts): boolean =>
  states.invalid === "true" || field?.refused === true;

/** The field that the text sits beside: the nearest ancestor with any field has only this one, or one group. */
export function fieldBeside(state: State, id: NodeId): NodeFacts | undefined {
  for (const holder of lineage(state, id).slice(0, ERROR_HEIGHT)) {
    const fields = subtree(state, holder.id).filter((node) => isField(node) && isExposed(state, node.id));
    const [first] = fields;
    if (first)
      return fields.every(
        (field) => field.role === first.role && (fields.length === 1 || /radio|checkbox|spinbutton/.test(field.role)),
      )
        ? first
        : undefined;
  }
  return undefined;
}

/** All that is read out with the field: its name and description, and those of its group. */
export const wordsOf = (state: State, field: NodeFacts): string =>
  lineage(state, field.id)
    .filter((node) => node.id === field.id || /group$/.test(node.role))
    .map(({ name, description }) => `${name} ${description ?? ""}`)
    .join(" ");

/** The browser shows its own bubble on the first field whose `invalid` event was not cancelled, and focuses it. */
export const showsBrowserMessage = ({ observation, after }: Transition): boolean =>
  eventsOf(observation, "invalid").some(({ node, prevented }) => !prevented && node === after.focus?.node);

/** Focus went to something new that is not a field: an error summary, say. */
export function focusesSummary(step: Transition): boolean {
  const focus = focused(step.after);
  if (!focus || !focusMoved(step) || isField(focus)) return false;
  return step.gained.some(
    ({ node }) => contains(step.after, focus.id, node) || contains(step.after, focus.parent, node),
  );
}
