/** Fields and the guidance that goes with them. */

import { eventsOf } from "../trace/change.ts";
import { mayRepeat } from "../trace/make-pseudonyms.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import { CHECKABLE_ROLES, isField, isGroup } from "../trace/roles.ts";
import { focused, type State, type Transition } from "../trace/state.ts";
import { allNodes, closest, compareOrder, contains, isExposed, lineage, subtree } from "../trace/tree.ts";
import { focusMoved } from "./focus.ts";
import { areOneAnswer, isBoundary, marksSection } from "./widgets.ts";

export const isInvalid = ({ states, field }: NodeFacts): boolean =>
  states.invalid === "true" || field?.refused === true;

/** The field that the text sits beside: the only one in the nearest wrapper with any, or else the one just before it. */
export function fieldBeside(state: State, text: NodeId): NodeFacts | undefined {
  for (const wrapper of lineage(state, text)) {
    const inside = subtree(state, wrapper.id);
    const controls = inside.filter((node) => (isField(node) || node.submits) && isExposed(state, node.id));
    const fields = controls.filter(isField);
    if (fields.length === 0 && (isBoundary(wrapper) || inside.some(marksSection))) return undefined;
    if (fields.length === 0) continue;
    if (areOneAnswer(fields)) return fields[0];
    const previous = controls.findLast(({ id }) => compareOrder(state, id, text) < 0);
    return previous && isField(previous) ? previous : undefined;
  }
  return undefined;
}

/** The field and the groups round it, whose names and descriptions are all read out with it. */
export const withItsGroups = (state: State, field: NodeFacts): NodeFacts[] =>
  lineage(state, field.id).filter((node) => node.id === field.id || isGroup(node));

const squeeze = (text: string): string => text.replace(/\s/g, "").toLowerCase();

/** Spaces do not count, because text that is split over nodes is joined in more than one way. */
export const says = (speech: string, text: string): boolean =>
  squeeze(speech).includes(squeeze(text)) || mayRepeat(speech, text);

export const isReadWith = ({ name, description = "" }: NodeFacts, text: string): boolean =>
  says(name + description, text);

/**
 * The browser shows its own bubble on the first field whose `invalid` event was not cancelled, and focuses it. A custom
 * element gets the event, and the input inside it the focus.
 */
export function showsBrowserMessage({ observation, after, trail }: Transition): boolean {
  const visited = [...trail, after.focus?.node];
  return eventsOf(observation, "invalid").some(
    ({ node, prevented }) => !prevented && visited.some((id) => contains(after, node, id)),
  );
}

/** Focus went to something new that is not a field: an error summary, say. */
export function focusesSummary(step: Transition): boolean {
  const focus = focused(step.after);
  if (!focus || !focusMoved(step) || isField(focus)) return false;
  return step.gained.some(({ node }) => contains(step.after, focus.parent, node));
}

/** Short words are particles in most scripts, but a whole name of two characters is usual in Chinese and Japanese. */
function wordsOfName({ name }: NodeFacts): string[] {
  return name.match(/[\p{L}\p{N}]{3,}/gu) ?? name.match(/[\p{L}\p{N}]{2}/gu) ?? [];
}

/** An announcement, or a summary that took focus, names the field or links to it. */
export function summaryNames(step: Transition, field: NodeFacts): boolean {
  const isFocused = focusesSummary(step);
  if (isFocused && allNodes(step.after).some(({ target }) => target === field.id)) return true;
  const words = withItsGroups(step.after, field).flatMap(wordsOfName);
  const told = [...step.announcements, ...(isFocused ? step.gained : [])];
  return told.some(({ text }) => words.some((word) => says(text, word)));
}

/**
 * One announced error is about all the fields of a group or a form at once, and singles out none of them: the boxes of a
 * code, the ends of a range, or a login's name and password. A form's fields are separate answers, so an empty one has
 * an error of its own.
 */
export function refusedTogether(step: Transition, field: NodeFacts): boolean {
  const { after, announcements, gained } = step;
  const fieldsIn = ({ id }: NodeFacts): NodeFacts[] =>
    subtree(after, id).filter((node) => isField(node) && isExposed(after, node.id));
  const whole = closest(after, field.id, (node) => isGroup(node) || isBoundary(node));
  if (!whole) return false;
  const isOptionBeside = ({ role, states }: NodeFacts): boolean =>
    !isGroup(whole) && CHECKABLE_ROLES.has(role) && !states.invalid;
  const fields = fieldsIn(whole).filter((each) => !isOptionBeside(each));
  if (!fields.every((each) => each.states.invalid && !summaryNames(step, each))) return false;
  const isOneEntry = fields.length > 1 && fields.every((each) => each.field?.filled !== false);
  const [error, ...others] = announcements.filter(
    ({ node }) => isOneEntry || (isGroup(whole) && closest(after, node, isGroup)?.id === whole.id),
  );
  if (!error || others.length > 0 || !gained.every(({ text }) => says(error.text, text))) return false;
  const box = closest(after, error.node, (node) => fieldsIn(node).length > 0);
  return box === undefined || fields.every(({ id }) => contains(after, box.id, id));
}
