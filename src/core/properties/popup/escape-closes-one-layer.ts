import { next } from "../../ltl/formula.ts";
import { pageKey } from "../../model/keys.ts";
import { hasControls, isModal, isOpen, isTooltip } from "../../model/layers.ts";
import { stepDomain } from "../../model/vocabulary.ts";
import { describe, describeLayer } from "../../trace/describe.ts";
import { isInside, isLoadingOverlay, type OpenLayer } from "../../trace/layers.ts";
import { isField, takesText } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** The user is at work in it, or in the control that it belongs to. A hint or a notice that merely shows is not in use. */
function isInUse(state: State, layer: OpenLayer): boolean {
  const focus = focused(state);
  if (!focus || isLoadingOverlay(layer)) return false;
  if (isInside(state, layer, focus.id)) return true;
  if (focus.id !== layer.invoker?.node.id) return false;
  const isItsControl = focus.states.expanded === "true" || focus.tag === "input";
  return layer.kind === "menu" || layer.kind === "listbox" || (isItsControl && hasControls(state, layer));
}

/** The top layer, and the nearest dialog under it, where a control in that dialog opened what lies over it. */
const escapesOverDialogs = stepDomain("escapesOverDialogs", (step) => {
  const { before } = step;
  const layers = pageKey(step) === "Escape" ? before.layers.filter((layer) => !isTooltip(layer)) : [];
  const at = layers.slice(0, -1).findLastIndex((layer) => isModal(layer) || layer.kind === "dialog");
  const [dialog, above, inner] = [layers[at], layers[at + 1], layers.at(-1)];
  const opener = above?.invoker?.node;
  if (!dialog || !inner || !opener || !isInside(before, dialog, opener.id) || !isInUse(before, inner)) return [];
  return [{ dialog, inner, opener }];
});

export const escapeClosesOneLayer = property({
  id: "escape-closes-one-layer",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1"],
  pattern: "dialog-modal",
  title: "Escape in a popup leaves its dialog open",
  problem: "Escape closes the dialog along with its popup",
  severity: "serious",
  causes: ["key-listener", "focus"],
  harm: "The user only meant to put a list or menu away, and loses the dialog with all that they had entered in it.",
  fix: "Let the topmost layer use up the key: stop its propagation, and call preventDefault() inside a native <dialog>.",
  example:
    "if (event.key === 'Escape' && isOpen) {\n  event.preventDefault();\n  event.stopPropagation();\n  closeList();\n}",
  appliesTo: escapesOverDialogs,
  expects: ({ dialog }) => next(isOpen(dialog)),
  exceptions: {
    palette: {
      reason: "The dialog is a search box with its results, as a command palette is, so the two are one layer.",
      applies: ({ dialog, inner, opener }, { before }) =>
        takesText(opener) &&
        !inner.covers &&
        !subtree(before, dialog.wrapper).some(
          (node) => node.id !== opener.id && node.tabbable && (isField(node) || node.submits),
        ),
    },
  },
  target: ({ opener }) => opener,
  explain: ({ dialog, inner, opener }) =>
    `One Escape in ${describeLayer(inner)} of ${describe(opener)} also closed ${describeLayer(dialog)}, which should have stayed open.`,
});
