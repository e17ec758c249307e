import type { Plan } from "../../core/protocol/frontier.ts";
import type { Locator } from "../../core/trace/action.ts";
import { topModal } from "../../core/trace/layers.ts";
import { locate } from "../../core/trace/locate.ts";
import type { NodeId } from "../../core/trace/node.ts";
import { focused } from "../../core/trace/state.ts";
import type { JudgedStep } from "../session/recorder.ts";
import { focusLocator } from "../session/witness.ts";
import { planOf } from "./plan.ts";
import {
  concludes,
  editsOfForm,
  effectiveSteps,
  including,
  layersInUse,
  MOST_ACTIONS,
  prerequisites,
  stepAt,
  withEdits,
} from "./prerequisites.ts";

const routeThrough = (trail: JudgedStep[], needed: Set<number>): Plan =>
  planOf(trail, withEdits(trail, needed, Math.max(0, ...needed)));

/** How to get from a load to the page itself, where it opens with a modal, such as a welcome or a consent wall. */
export function routeToPage(trail: JudgedStep[]): Plan {
  const uncovering = trail.findIndex(({ step }) => !topModal(step.after));
  return routeThrough(trail, including(trail, uncovering > 0 ? [uncovering] : []));
}

/** How to bring back these nodes of the trail's last state or, with none, its layers or else the page. */
export function routeOf(trail: JudgedStep[], nodes: NodeId[]): Plan {
  const last = trail.length - 1;
  const wanted = nodes.length > 0 ? nodes : layersInUse(stepAt(trail, last).after);
  return wanted.length > 0 ? routeThrough(trail, prerequisites(trail, last, wanted, new Set())) : routeToPage(trail);
}

/** How to bring back the trail's last state as far as the focused element goes: what shows it, and its form's edits. */
export function planToReturn(trail: JudgedStep[]): Plan {
  const last = trail.length - 1;
  const { after } = stepAt(trail, last);
  const needed = prerequisites(trail, last, [after.focus?.node, ...layersInUse(after)], new Set());
  const unfinished = last > 0 && !concludes(stepAt(trail, last)) ? [last] : [];
  const edits = editsOfForm(trail, last + 1, after, focused(after));
  return [
    ...planOf(trail, including(trail, [...unfinished, ...edits], needed)),
    { at: focusLocator(after), actions: [] },
  ];
}

/** How to bring back an element of the trail's last state, with the actions before that it does not plainly need. */
export function longRouteOf(trail: JudgedStep[], at: Locator): Plan {
  const last = trail.length - 1;
  const needed = prerequisites(trail, last, [locate(stepAt(trail, last).after, at)?.id], new Set());
  return routeThrough(trail, including(trail, effectiveSteps(trail, trail.length).slice(-MOST_ACTIONS), needed));
}
