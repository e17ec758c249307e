/** What an action did, and what a screen-reader user learns of it. */
import { causedEvents, eventsOf, type NodeChange } from "../trace/change.ts";
import { activeItem } from "../trace/composite.ts";
import { layerOf } from "../trace/layers.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import type { EventOf, PageEvent } from "../trace/observation.ts";
import type { State, Transition } from "../trace/state.ts";
import { closest, contains, nodeAt } from "../trace/tree.ts";
import { focusMoved } from "./focus.ts";
import { isTooltip, opensOrClosesLayer } from "./layers.ts";
import { outcomeAtom } from "./vocabulary.ts";

/** A new document came, or would have but for the guards. */
export const leavesPage = ({ action, observation }: Transition): boolean =>
  (observation.keyframe === true && !("load" in action)) ||
  observation.effects.some(({ kind }) => kind === "navigation");

export const opensWindow = ({ observation }: Transition): boolean =>
  observation.effects.some(({ kind }) => kind === "window");

const addressOf = ({ page }: State): string => page.url.replace(/#$/, "");

/** The bare "#" that a placeholder link leaves behind is no new address. */
export const changesUrl = ({ before, after }: Transition): boolean => addressOf(before) !== addressOf(after);

const inTooltip = (state: State, id: NodeId | undefined): boolean =>
  state.layers.some(
    (layer) => isTooltip(layer) && (contains(state, layer.wrapper, id) || contains(state, id, layer.node)),
  );

export const hasSubstance = ({ text, controls }: { text: string; controls: number }): boolean =>
  text !== "" || controls > 0;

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

/** The control after the step: itself, or the focused node that a re-render put in its place. */
export function counterpartOf({ after }: Transition, control: NodeFacts): NodeFacts | undefined {
  const item = activeItem(after, after.focus?.node);
  return nodeAt(after, control.id) ?? (item?.place === control.place ? item : undefined);
}

/** A custom element can take its role and states from ElementInternals, which a hook that came late may not find. */
export const mayHideItsStates = ({ tag, role }: NodeFacts): boolean => tag.includes("-") && role === "generic";

const statesDiffer = (from: NodeFacts | undefined, to: NodeFacts | undefined): boolean =>
  JSON.stringify(from?.states) !== JSON.stringify(to?.states);

const headerOf = (state: State, control: NodeFacts): NodeFacts | undefined =>
  closest(state, control.id, ({ role }) => role.endsWith("header"));

/** The name, state or value of the control changed, or a state of the cell or item that holds it. */
export function controlChanged(step: Transition, control: NodeFacts): boolean {
  const { before, after, altered } = step;
  const isOwn = ({ id }: NodeFacts): boolean => id === control.id || id === before.focus?.node;
  if (altered.some(({ from, to }) => isOwn(to) || (to.parent === control.id && statesDiffer(from, to)))) return true;
  const now = counterpartOf(step, control);
  return (
    now !== undefined &&
    (now.name !== control.name ||
      now.description !== control.description ||
      statesDiffer(control, now) ||
      statesDiffer(nodeAt(before, control.parent), nodeAt(after, now.parent)) ||
      statesDiffer(headerOf(before, control), headerOf(after, now)))
  );
}

export const isAnnounced = ({ announcements }: Transition): boolean =>
  announcements.some(({ unreliable }) => !unreliable);

/** The only feedback is a polite region that arrived already filled, which only some screen readers speak. */
export const mayBeAnnounced = ({ announcements }: Transition): boolean => announcements.length > 0;

/** The browser makes a download, a window or a box of its own known. Of a copy it says nothing. */
export const browserResponds = ({ observation }: Transition): boolean =>
  observation.effects.some(({ kind }) => kind !== "clipboard");

export const feedback = outcomeAtom("feedback", (step, control: NodeFacts) => {
  if (focusMoved(step) || controlChanged(step, control) || isAnnounced(step) || browserResponds(step)) return true;
  return mayHideItsStates(control) ? undefined : false;
});

/** The events that happened to the node or inside it. Nodes have no background of their own, so these tell. */
const eventsIn = ({ observation, after }: Transition, { id }: NodeFacts): PageEvent[] =>
  observation.events.filter((event) => "node" in event && contains(after, id, event.node));

function isSurelyBackground(step: Transition, { from, to }: NodeChange): boolean {
  const events = eventsIn(step, to);
  const isEdited = from.field?.version !== to.field?.version;
  return !isEdited && events.length > 0 && events.every(({ background }) => background === "surely");
}

/** The click itself, and the focus that comes with it, change nothing. */
const isOwnChange = ({ type, background }: PageEvent): boolean => !background && type !== "click" && type !== "focus";

/** A state, a value or a picture changed, and nothing suggests that it would have done so with no action. */
function surelyAlters(step: Transition): boolean {
  const isPageStill = step.observation.events.every(({ background }) => !background);
  return step.altered.some(({ from, to }) => {
    const isNewPicture = to.role === "img" && from.name !== to.name;
    const differs = statesDiffer(from, to) || from.field?.version !== to.field?.version || isNewPicture;
    return differs && (isPageStill || eventsIn(step, to).some(isOwnChange));
  });
}

/** Something came of the action for certain. Hover, focus and background do not count. */
export function surelyActs(step: Transition, control?: NodeFacts): boolean {
  const { after, observation, lost, closed } = step;
  const { shown, hidden, gained } = changesOutside(step, control);
  return (
    shown.length + hidden.length + gained.length > 0 ||
    step.gained.some(({ node, visible }) => visible && contains(after, control?.id, node)) ||
    (lost.length > 0 && closed.length === 0) ||
    step.reordered ||
    surelyAlters(step) ||
    opensOrClosesLayer(step) ||
    leavesPage(step) ||
    changesUrl(step) ||
    observation.effects.some(({ kind }) => kind !== "blocked-write")
  );
}

const TELLING_EVENTS = [
  "text-gained",
  "text-lost",
  "reorder",
  "announcement",
  "submit",
  "invalid",
  "edit",
  "media",
] as const;

/** Anything at all may have come of it. */
export function mayAct(step: Transition, control?: NodeFacts): boolean {
  const { observation, before, after } = step;
  const clickRestyles = eventsOf(observation, "restyle").length > 0 && causedEvents(observation, "click").length > 0;
  return (
    surelyActs(step, control) ||
    focusMoved(step) ||
    clickRestyles ||
    (control !== undefined && !after.nodes.has(control.id)) ||
    step.altered.some((change) => !isSurelyBackground(step, change)) ||
    observation.effects.length > 0 ||
    after.focus?.pickerOpen === true ||
    after.page.fullscreen !== before.page.fullscreen ||
    TELLING_EVENTS.some((kind) => eventsOf(observation, kind).length > 0)
  );
}
