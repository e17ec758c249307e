/** Modals and popups as they open and close. */
import { isInside, type OpenLayer } from "../../trace/layers.ts";
import type { State, Transition } from "../../trace/state.ts";
import { isProbe } from "./keys.ts";
import { outcomeAtom, stateAtom, stepDomain } from "./vocabulary.ts";

export const isModal = ({ kind }: OpenLayer): boolean => kind === "modal";

export const isTooltip = ({ kind }: OpenLayer): boolean => kind === "tooltip";

/** Page-level properties rest while a layer is open, because good libraries hide the rest of the page meanwhile. */
export const isAtRest = (state: State): boolean =>
  state.layers.every((layer) => isTooltip(layer) || (layer.kind === "dialog" && layer.openedBy === "itself"));

export const openingDialogs = stepDomain("openingDialogs", (step) =>
  isProbe(step) ? [] : step.opened.filter(isModal).map((dialog) => ({ dialog })),
);

export const isOpen = stateAtom("isOpen", (state, layer: OpenLayer) =>
  state.layers.some(({ node, wrapper, kind }) => kind !== "veil" && (node === layer.node || wrapper === layer.wrapper)),
);

export const opensOrClosesLayer = ({ opened, closed }: Transition): boolean => ![...opened, ...closed].every(isTooltip);

/** Escape had something nearer to do: it closed an inner popup, cleared or left a field, or asked to confirm. */
export const escapeWasSpent = outcomeAtom("escapeWasSpent", (step, layer: OpenLayer) => {
  const { before, after, closed, opened, shown, hidden, altered, observation } = step;
  const asksToConfirm =
    opened.some((each) => !isTooltip(each)) || observation.effects.some(({ kind }) => kind === "browser-dialog");
  const changesInside =
    shown.some(({ node, text }) => text !== "" && isInside(after, layer, node)) ||
    hidden.some(({ parent, text, controls }) => (text !== "" || controls > 0) && isInside(before, layer, parent));
  const editsField = altered.some(
    ({ from, to }) =>
      from.field?.version !== to.field?.version ||
      (from.states.expanded === "true" && to.states.expanded !== "true" && isInside(after, layer, to.id)),
  );
  return closed.length > 0 || asksToConfirm || changesInside || editsField || before.page.fullscreen === true;
});
