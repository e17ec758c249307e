import { isActivation } from "../trace/action.ts";
import { isInside, isPopup, isSameLayer, type OpenLayer } from "../trace/layers.ts";
import { isDialog, isField } from "../trace/roles.ts";
import type { State, Transition } from "../trace/state.ts";
import { contains, subtree } from "../trace/tree.ts";
import { isProbe } from "./keys.ts";
import { stateAtom, stepDomain } from "./vocabulary.ts";

export const isModal = ({ kind }: OpenLayer): boolean => kind === "modal";

export const isTooltip = ({ kind }: OpenLayer): boolean => kind === "tooltip";

/** A tooltip is only read, and takes no keys. */
export const isOperablePopup = (layer: OpenLayer): boolean => isPopup(layer) && !isTooltip(layer);

/**
 * The layer is what its invoker opens. A context menu, or what a shortcut of the page brings, only happened to open while
 * that had focus. A field may open its list on any other key.
 */
export function isInvokersOwn({ invoker, openedBy, openingKey = "" }: OpenLayer): boolean {
  if (!invoker || /^(Shift\+F10|ContextMenu)$/.test(openingKey)) return false;
  return openedBy !== "key" || isField(invoker.node) || /^(Enter|Space|(Alt\+)?Arrow\w+)$/.test(openingKey);
}

/** The layer that the user is at work in, whatever tooltip is showing over it. */
export const topLayer = ({ layers }: State): OpenLayer | undefined => layers.findLast((layer) => !isTooltip(layer));

/** No layer is in use. The page as a whole is judged only then, because libraries hide it behind their layers. */
export const isAtRest = (state: State): boolean =>
  state.layers.every((layer) => isTooltip(layer) || (layer.kind === "dialog" && layer.openedBy === "itself"));

export const showsProgress = (state: State, layer: OpenLayer): boolean =>
  subtree(state, layer.wrapper).some(({ role, states }) => role === "progressbar" || states.busy);

export const hasControls = (state: State, layer: OpenLayer): boolean =>
  subtree(state, layer.wrapper).some((node) => node.focusable && node.role !== "generic" && !isDialog(node));

/** Text with no controls, over a page that is still at work, is a loading overlay. */
const isWaitingNotice = ({ after, observation }: Transition, layer: OpenLayer): boolean =>
  observation.pending === true && !isDialog(layer.facts) && !hasControls(after, layer);

const opensAsModal = (step: Transition, layer: OpenLayer): boolean =>
  isModal(layer) && !isProbe(step) && !isWaitingNotice(step, layer);

export const openingDialogs = stepDomain("openingDialogs", (step) =>
  step.opened.filter((layer) => opensAsModal(step, layer)).map((dialog) => ({ dialog, earlier: step.before })),
);

/** A window in the middle of the page, or a drawer over it, that has no backdrop and no role. */
export const isBarePanel = ({ kind, facts }: OpenLayer): boolean => kind === "dialog" && !isDialog(facts);

/** A panel that is announced and leaves focus where it was is a notice, such as that of a basket. */
const opensAsPanel = ({ action, announcements, after }: Transition, layer: OpenLayer): boolean =>
  isBarePanel(layer) &&
  isActivation(action) &&
  (announcements.every(({ unreliable }) => unreliable) || isInside(after, layer, after.focus?.node));

/** The modals that open, and the bare panels that a control opens. */
export const openingDialogsAndPanels = stepDomain("openingDialogsAndPanels", (step) =>
  step.opened.filter((layer) => opensAsModal(step, layer) || opensAsPanel(step, layer)).map((dialog) => ({ dialog })),
);

export const isOpen = stateAtom("isOpen", (state, layer: OpenLayer) =>
  state.layers.some((open) => isSameLayer(open, layer)),
);

/** The layer that took focus during the step, if a timer or a message that is older than the action may have opened it. */
export function intruderIn({ opened, after, observation }: Transition): OpenLayer | undefined {
  const cameUnasked = ({ node }: OpenLayer): boolean =>
    observation.events.some((event) => event.type === "shown" && event.background && contains(after, event.node, node));
  return opened.find((layer) => isInside(after, layer, after.focus?.node) && cameUnasked(layer));
}

export const opensOrClosesLayer = ({ opened, closed }: Transition): boolean => ![...opened, ...closed].every(isTooltip);
