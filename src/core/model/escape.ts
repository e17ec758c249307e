/** What Escape may do in a layer, other than close it. */
import { compositeOf } from "../trace/composite.ts";
import { isInside, type OpenLayer } from "../trace/layers.ts";
import { takesText } from "../trace/roles.ts";
import { focused, type Transition } from "../trace/state.ts";
import { effectOf, hasSubstance } from "./effect.ts";

const changesContent = ({ before, after, shown, hidden }: Transition, layer: OpenLayer): boolean =>
  shown.some(({ node, text }) => text !== "" && isInside(after, layer, node)) ||
  hidden.some((event) => hasSubstance(event) && isInside(before, layer, event.parent));

const collapsesPart = ({ after, altered }: Transition, layer: OpenLayer): boolean =>
  altered.some(
    ({ from, to }) => from.states.expanded === "true" && to.states.expanded !== "true" && isInside(after, layer, to.id),
  );

/** A list gave up its selection, or an item that a key had picked up was put down. */
const releasesItem = ({ after, altered }: Transition, layer: OpenLayer): boolean =>
  altered.some(
    ({ from, to }) =>
      (["selected", "pressed"] as const).some((name) => from.states[name] === "true" && to.states[name] !== "true") &&
      isInside(after, layer, to.id) &&
      // The list of a combobox should close at once, whatever becomes of its highlight.
      layer.kind !== "listbox",
  );

/** Focus stepped out of an editor, or out of a cell's control, and stayed in the layer. */
function leavesEditing({ before, after }: Transition, layer: OpenLayer): boolean {
  const [from, to] = [focused(before), focused(after)];
  if (!from || !to || from.id === to.id || !isInside(before, layer, from.id) || !isInside(after, layer, to.id))
    return false;
  return takesText(from) || compositeOf(before, from.id) !== undefined;
}

export const ESCAPE_WAS_SPENT =
  "Escape did something else first: it closed an inner popup, cleared or left a field, cleared a selection, cancelled a move, or asked to confirm.";

export function escapeWasSpent(step: Transition, layer: OpenLayer): boolean {
  const { layers, value, browser, speech } = effectOf(step);
  const leavesMode = step.closed.length > 0 || step.before.page.fullscreen === true;
  const changesLayer = [changesContent, collapsesPart, releasesItem, leavesEditing].some((did) => did(step, layer));
  // A list may tell that a move was cancelled, and change nothing in its markup.
  const isAnswered = step.prevented && speech === true;
  return layers || browser || isAnswered || value !== false || leavesMode || changesLayer;
}

export const keyHint = {
  reason: "Text near the control names a key combination, which may be the way out that WCAG 2.1.2 allows.",
  applies: (_: unknown, { after }: Transition): boolean => after.focus?.keyHint === true,
  review: true,
} as const;
