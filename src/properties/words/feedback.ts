/** What an action did, and what a screen-reader user learns of it. */
import { eventsOf } from "../../trace/change.ts";
import { layerOf } from "../../trace/layers.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import type { EventOf } from "../../trace/observation.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { contains } from "../../trace/tree.ts";
import { focusMoved } from "./focus.ts";
import { isTooltip, opensOrClosesLayer } from "./layers.ts";
import { outcomeAtom } from "./vocabulary.ts";

/** A new document came, or would have but for the guards. */
export const leavesPage = ({ action, observation }: Transition): boolean =>
  (observation.keyframe === true && !("load" in action)) ||
  observation.effects.some(({ kind }) => kind === "navigation");

export const changesUrl = ({ before, after }: Transition): boolean => before.page.url !== after.page.url;

const inTooltip = (state: State, id: NodeId | undefined): boolean =>
  state.layers.some(
    (layer) => isTooltip(layer) && (contains(state, layer.wrapper, id) || contains(state, id, layer.node)),
  );

const hasSubstance = ({ text, controls }: { text: string; controls: number }): boolean => text !== "" || controls > 0;

export interface Elsewhere {
  shown: EventOf<"shown">[];
  hidden: EventOf<"hidden">[];
  gained: EventOf<"text-gained">[];
}

/** Text and controls that came or went outside the control. Tooltips, ripples and icons are not among them. */
export function changesOutside({ before, after, shown, hidden, gained }: Transition, control?: NodeFacts): Elsewhere {
  const isOutside = (state: State, id: NodeId | undefined): boolean =>
    !contains(state, control?.id, id) && !inTooltip(state, id);
  return {
    shown: shown.filter((event) => hasSubstance(event) && isOutside(after, event.node)),
    hidden: hidden.filter((event) => hasSubstance(event) && isOutside(before, event.node ?? event.parent)),
    gained: gained.filter((event) => event.visible && isOutside(after, event.node)),
  };
}

export const isInNewLayer = ({ after, opened }: Transition, id: NodeId): boolean =>
  opened.some((layer) => layerOf(after, id) === layer || contains(after, id, layer.node));

/** The name, state or value of the control changed, or a state of the cell or item that holds it. */
export function controlChanged({ before, after, altered }: Transition, control: NodeFacts): boolean {
  const twin = after.nodes.has(control.id) ? undefined : focused(after);
  if (
    twin?.place === control.place &&
    (twin.name !== control.name || JSON.stringify(twin.states) !== JSON.stringify(control.states))
  ) {
    return true;
  }
  return altered.some(({ from, to }) => {
    if (to.id === control.id || to.id === before.focus?.node) return true;
    const isNear =
      to.id === control.parent ||
      to.parent === control.id ||
      (/header$/.test(to.role) && contains(after, to.id, control.id));
    return isNear && JSON.stringify(from.states) !== JSON.stringify(to.states);
  });
}

export const isAnnounced = ({ announcements }: Transition): boolean =>
  announcements.some(({ unreliable }) => !unreliable);

/** The only feedback is a polite region that arrived already filled, which only some screen readers speak. */
export const mayBeAnnounced = ({ announcements }: Transition): boolean => announcements.length > 0;

export const givesFeedback = (step: Transition, control: NodeFacts): boolean =>
  focusMoved(step) || controlChanged(step, control) || isAnnounced(step) || step.observation.effects.length > 0;

export const feedback = outcomeAtom("feedback", givesFeedback);

/** Something came of the action for certain. Hover, focus and background do not count. */
export function surelyActs(step: Transition, control?: NodeFacts): boolean {
  const { before, after, observation, altered, lost, closed } = step;
  const { shown, hidden, gained } = changesOutside(step, control);
  const statesChange = altered.some(
    ({ from, to }) =>
      from.field?.version !== to.field?.version || JSON.stringify(from.states) !== JSON.stringify(to.states),
  );
  return (
    shown.length + hidden.length + gained.length > 0 ||
    step.gained.some(({ node, visible }) => visible && contains(after, control?.id, node)) ||
    (lost.length > 0 && closed.length === 0) ||
    (statesChange && !observation.events.some(({ background }) => background)) ||
    opensOrClosesLayer(step) ||
    leavesPage(step) ||
    before.page.url.replace(/#$/, "") !== after.page.url.replace(/#$/, "") ||
    observation.effects.some(({ kind }) => kind !== "blocked-write")
  );
}

/** Anything at all may have come of it. */
export function mayAct(step: Transition, control?: NodeFacts): boolean {
  const { observation, after } = step;
  const kinds = ["text-gained", "text-lost", "announcement", "submit", "invalid", "edit", "media"] as const;
  const restyles = eventsOf(observation, "restyle").length > 0 && eventsOf(observation, "click").length > 0;
  return (
    surelyActs(step, control) ||
    focusMoved(step) ||
    changesUrl(step) ||
    restyles ||
    step.altered.length + observation.effects.length > 0 ||
    after.focus?.pickerOpen === true ||
    after.page.fullscreen !== step.before.page.fullscreen ||
    kinds.some((kind) => eventsOf(observation, kind).length > 0)
  );
}
