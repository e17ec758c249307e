/** Modals and popups as they open and close. */
import { compositeOf } from "../trace/composite.ts";
import { isInside, isPopup, isSameLayer, type OpenLayer } from "../trace/layers.ts";
import { isDialog, takesText } from "../trace/roles.ts";
import { focused, type State, type Transition } from "../trace/state.ts";
import { subtree } from "../trace/tree.ts";
import { isProbe } from "./keys.ts";
import { outcomeAtom, stateAtom, stepDomain } from "./vocabulary.ts";

export const isModal = ({ kind }: OpenLayer): boolean => kind === "modal";

export const isTooltip = ({ kind }: OpenLayer): boolean => kind === "tooltip";

/** A tooltip is only read, and takes no keys. */
export const isOperablePopup = (layer: OpenLayer): boolean => isPopup(layer) && !isTooltip(layer);

/** The layer that the user is at work in, whatever tooltip is showing over it. */
export const topLayer = ({ layers }: State): OpenLayer | undefined => layers.findLast((layer) => !isTooltip(layer));

/** Page-level properties rest while a layer is open, because good libraries hide the rest of the page meanwhile. */
export const isAtRest = (state: State): boolean =>
  state.layers.every((layer) => isTooltip(layer) || (layer.kind === "dialog" && layer.openedBy === "itself"));

export const showsProgress = (state: State, layer: OpenLayer): boolean =>
  subtree(state, layer.wrapper).some(({ role, states }) => role === "progressbar" || states.busy);

export const hasControls = (state: State, layer: OpenLayer): boolean =>
  subtree(state, layer.wrapper).some((node) => node.focusable && node.role !== "generic" && !isDialog(node));

/** Words over the page while it is at work are a loading veil, however many they are. */
const isWaitingNotice = ({ after, observation }: Transition, layer: OpenLayer): boolean =>
  observation.pending === true && !isDialog(layer.facts) && !hasControls(after, layer);

export const openingDialogs = stepDomain("openingDialogs", (step) =>
  step.opened
    .filter((layer) => isModal(layer) && !isProbe(step) && !isWaitingNotice(step, layer))
    .map((dialog) => ({ dialog, earlier: step.before })),
);

export const isOpen = stateAtom("isOpen", (state, layer: OpenLayer) =>
  state.layers.some((open) => isSameLayer(open, layer)),
);

export const opensOrClosesLayer = ({ opened, closed }: Transition): boolean => ![...opened, ...closed].every(isTooltip);

const asksToConfirm = ({ opened, observation }: Transition): boolean =>
  !opened.every(isTooltip) || observation.effects.some(({ kind }) => kind === "browser-dialog");

const changesContent = ({ before, after, shown, hidden }: Transition, layer: OpenLayer): boolean =>
  shown.some(({ node, text }) => text !== "" && isInside(after, layer, node)) ||
  hidden.some(({ parent, text, controls }) => (text !== "" || controls > 0) && isInside(before, layer, parent));

const editsField = ({ altered }: Transition): boolean =>
  altered.some(({ from, to }) => from.field?.version !== to.field?.version);

const collapsesPart = ({ after, altered }: Transition, layer: OpenLayer): boolean =>
  altered.some(
    ({ from, to }) => from.states.expanded === "true" && to.states.expanded !== "true" && isInside(after, layer, to.id),
  );

/** Focus stepped out of an editor, or out of a cell's control, and stayed in the layer. */
function leavesEditing({ before, after }: Transition, layer: OpenLayer): boolean {
  const [from, to] = [focused(before), focused(after)];
  if (!from || !to || from.id === to.id || !isInside(before, layer, from.id) || !isInside(after, layer, to.id))
    return false;
  return takesText(from) || compositeOf(before, from.id) !== undefined;
}

/** Escape had something nearer to do: it closed an inner popup, cleared or left a field, or asked to confirm. */
export const escapeWasSpent = outcomeAtom(
  "escapeWasSpent",
  (step, layer: OpenLayer) =>
    step.closed.length > 0 ||
    step.before.page.fullscreen === true ||
    [asksToConfirm, changesContent, editsField, collapsesPart, leavesEditing].some((did) => did(step, layer)),
);
