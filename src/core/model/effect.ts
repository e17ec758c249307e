/** What an action changed. "It did something" and "the user was told" are both read from this. */
import type { Truth } from "../ltl/formula.ts";
import { movesFocus, probeOf } from "../trace/action.ts";
import { causedEvents, eventsOf, type NodeChange } from "../trace/change.ts";
import { isInside, type OpenLayer } from "../trace/layers.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import {
  type AddressChange,
  addressChangeOf,
  type Background,
  type EventOf,
  type PageEvent,
  type SideEffect,
  type Step,
} from "../trace/observation.ts";
import type { State, Transition } from "../trace/state.ts";
import { contains } from "../trace/tree.ts";
import { focusMoved } from "./focus.ts";
import { isTooltip, opensOrClosesLayer } from "./layers.ts";

/** A new document came, or would have but for the guards. */
export const leavesPage = ({ action, observation }: Transition): boolean =>
  (observation.keyframe === true && !("load" in action)) ||
  observation.effects.some(({ kind }) => kind === "navigation");

/** The guards held a key's navigation, and it is not known for a download. A user may never see the state that it left. */
export const wouldHaveLeft = ({ action, observation: { effects } }: Step): boolean =>
  !("probe" in action) &&
  effects.some((effect) => effect.kind === "navigation" && effect.held) &&
  !effects.some(({ kind }) => kind === "download");

/**
 * Many pages name in their address the section that has been scrolled to, or the text of a field that has been left. That is
 * surely no effect if it was our scroll on the way to a probe, or a click that took the field's focus. It may be an
 * earlier key's, if an older timer has changed only the fragment.
 */
function addressBackgroundOf({ before, after, observation, viewReplaced }: Transition): Background | undefined {
  const changes = observation.events.filter(({ type }) => type === "address");
  if (changes.length === 0 || changes.some(({ background }) => !background)) return undefined;
  if (changes.every(({ background }) => background === "surely")) return "surely";
  return !viewReplaced && before.page.url.split("#")[0] === after.page.url.split("#")[0] ? "maybe" : undefined;
}

export const pageAddressChange = (step: Transition): AddressChange | undefined =>
  addressBackgroundOf(step) === "surely" ? undefined : addressChangeOf(step.before.page, step.after.page);

/** Of the page, and of the frame that took the action. */
export const addressChanges = (step: Transition): AddressChange[] =>
  [pageAddressChange(step) ?? [], eventsOf(step.observation, "frame-address")].flat();

export const changesUrl = (step: Transition): boolean => addressChanges(step).length > 0;

/** The step went to another address, and did more than change its query. */
export const changesRoute = (step: Transition): boolean => addressChanges(step).some(({ newRoute }) => newRoute);

/** A query that takes the place of the last only notes the page's state, which some pages do at every action. */
export const goesToView = (step: Transition): boolean =>
  addressBackgroundOf(step) !== "maybe" &&
  addressChanges(step).some(({ newRoute, entry }) => newRoute || entry !== "same");

export const goesElsewhere = (step: Transition): boolean => leavesPage(step) || goesToView(step);

/** Only a link leads somewhere by a new query. After any other control, that is a filter, a page number or the like. */
export const navigates = (step: Transition, { role, href }: NodeFacts): boolean =>
  role === "link" || href !== undefined ? changesUrl(step) : changesRoute(step);

/**
 * Back would return to where the step began. After `replaceState` it would go further, to a page of the user's own.
 * A page on disk cannot read its history, and is taken to have added an entry.
 */
export function canGoBack(step: Transition): boolean {
  const own = pageAddressChange(step);
  return (own !== undefined && own.entry === undefined) || addressChanges(step).some(({ entry }) => entry === "later");
}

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

export const statesDiffer = (from: NodeFacts | undefined, to: NodeFacts | undefined): boolean =>
  JSON.stringify(from?.states) !== JSON.stringify(to?.states);

/** The events that happened to the node or inside it. Only events say whether a change was background. */
const eventsIn = ({ observation, after }: Transition, { id }: NodeFacts): PageEvent[] =>
  observation.events.filter((event) => "node" in event && contains(after, id, event.node));

/** The changes of nodes that the action made. Where the page also changed by itself, an event in the node must show it. */
export function causedChanges({ observation: { events }, after, altered }: Transition): NodeChange[] {
  if (events.every(({ background }) => !background)) return altered;
  const touched = events.flatMap((event) =>
    "node" in event && !event.background && event.type !== "click" && event.type !== "focus" ? [event.node] : [],
  );
  return altered.filter(({ to }) => touched.some((id) => contains(after, to.id, id)));
}

export const hasSideEffect = ({ observation }: Transition, ...kinds: SideEffect["kind"][]): boolean =>
  observation.effects.some(({ kind }) => kinds.includes(kind));

export const isAnnounced = ({ announcements }: Transition): boolean =>
  announcements.some(({ unreliable }) => !unreliable);

/** This includes a polite region that arrived already filled, which only some screen readers speak. */
export const mayBeAnnounced = ({ announcements }: Transition): boolean => announcements.length > 0;

/** Each part is true if the action caused such a change, false if there was none, and unknown if it may be background. */
export interface Effect {
  focus: boolean;
  /** A state of an element, or a picture. A new name or description alone is unknown. */
  state: Truth;
  /** The content of a field. */
  value: Truth;
  /** Text and controls came, went or changed places. */
  content: Truth;
  /** A dialog or a popup opened or closed. */
  layers: boolean;
  /** The page went, or tried to go, to another address. A query that was only replaced is unknown. */
  address: Truth;
  /** A live region spoke. */
  speech: Truth;
  /** The browser showed something of its own, such as a window, a download or an alert box. */
  browser: boolean;
  /** Something was sent off unseen: a copy is certain, and a submitted form or a held write is unknown. */
  sent: Truth;
}

const rate = (surely: boolean, maybe: boolean): Truth => surely || (maybe ? undefined : false);

const isEdited = ({ from, to }: NodeChange): boolean => from.field?.version !== to.field?.version;

const isNewState = ({ from, to }: NodeChange): boolean =>
  statesDiffer(from, to) || (to.role === "img" && from.name !== to.name);

/** All that differs is `expanded`, and it went with the tooltip that focus had opened. */
function followsTooltip({ closed }: Transition, { from, to }: NodeChange): boolean {
  const isItsTooltip = (layer: OpenLayer): boolean =>
    isTooltip(layer) && layer.openedBy === "focus" && layer.invoker?.node.id === to.id;
  const asBefore = { ...to, states: { ...to.states, expanded: "true" } };
  return from.states.expanded === "true" && closed.some(isItsTooltip) && !statesDiffer(from, asBefore);
}

const isInNewTooltip = ({ opened, after }: Transition, id: NodeId | undefined): boolean =>
  opened.some((layer) => isTooltip(layer) && isInside(after, layer, id));

/** What is shown and hidden inside `control`, such as a ripple or an icon, is left out. */
export function effectOf(step: Transition, control?: NodeFacts): Effect {
  const { before, after, observation, altered } = step;
  const saw = (...types: PageEvent["type"][]): boolean => types.some((type) => eventsOf(observation, type).length > 0);
  const caused = causedChanges(step);
  const mayBeCaused = ({ to }: NodeChange): boolean => {
    const events = eventsIn(step, to);
    return events.length === 0 || events.some(({ background }) => background !== "surely");
  };
  const setsState = caused.some((change) => isNewState(change) && !followsTooltip(step, change));
  const { shown, hidden, gained } = changesOutside(step, control);
  const changesContent =
    shown.length + hidden.length + gained.length > 0 ||
    step.gained.some(
      ({ node, visible }) => visible && contains(after, control?.id, node) && !isInNewTooltip(step, node),
    ) ||
    (step.lost.length > 0 && step.closed.length === 0) ||
    step.reordered;
  const mayChangeContent =
    saw("text-gained", "text-lost", "reorder", "media") ||
    (saw("restyle") && causedEvents(observation, "click").length > 0) ||
    (control !== undefined && !after.nodes.has(control.id)) ||
    after.focus?.pickerOpen === true ||
    after.page.fullscreen !== before.page.fullscreen;
  return {
    focus: focusMoved(step),
    state: rate(setsState, altered.some(mayBeCaused)),
    value: rate(caused.some(isEdited), altered.some(isEdited) || saw("edit")),
    content: rate(changesContent, mayChangeContent),
    layers: opensOrClosesLayer(step),
    address: rate(goesElsewhere(step), changesUrl(step)),
    speech: rate(isAnnounced(step), mayBeAnnounced(step)),
    browser: observation.effects.some(({ kind }) => !["navigation", "clipboard", "blocked-write"].includes(kind)),
    sent: rate(hasSideEffect(step, "clipboard"), hasSideEffect(step, "blocked-write") || saw("submit", "invalid")),
  };
}

/** Something came of the action for certain. Focus and speech do not count, since any click or timer can cause them. */
export const surelyActs = (step: Transition, control?: NodeFacts): boolean =>
  Object.values({ ...effectOf(step, control), focus: false, speech: false }).includes(true);

/** Anything at all may have come of it. */
export const mayAct = (step: Transition, control?: NodeFacts): boolean =>
  Object.values(effectOf(step, control)).some((part) => part !== false);

/** Outside a layer, focus gets where it goes and shows itself whatever the server says. */
export const needsAnswer = ({ action, observation }: Step): boolean =>
  observation.layers.length > 0 || !(movesFocus(action) || probeOf(action, "focus-pixels"));
