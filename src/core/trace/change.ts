/** The net result of one step's events: what a person would say had changed. */
import type { NodeFacts, NodeId } from "./node.ts";
import type { EventOf, Observation, PageEvent } from "./observation.ts";
import { isShown, type Tree } from "./tree.ts";

/** Text that stayed this long was there to be read, even if it has gone again. */
const READABLE_MS = 900;

/** Main content counts as replaced when no more than this share of it stays. */
const KEPT_SHARE = 0.4;

/** Less text than this, gone or come, is a message and not a view. */
const VIEW_CHARACTERS = 25;

export interface NodeChange {
  from: NodeFacts;
  to: NodeFacts;
}

export interface Change {
  /** Where focus went, in order. */
  trail: NodeId[];
  /** These four leave out whatever may be background. */
  shown: EventOf<"shown">[];
  hidden: EventOf<"hidden">[];
  gained: EventOf<"text-gained">[];
  lost: EventOf<"text-lost">[];
  announcements: EventOf<"announcement">[];
  /** Nodes that were there before, and whose name, description, state or content differs. */
  altered: NodeChange[];
  reordered: boolean;
  viewReplaced: boolean;
}

export const eventsOf = <T extends PageEvent["type"]>({ events }: Observation, type: T): EventOf<T>[] =>
  events.filter((event): event is EventOf<T> => event.type === type && event.background !== "surely");

export const causedEvents = <T extends PageEvent["type"]>(observation: Observation, type: T): EventOf<T>[] =>
  eventsOf(observation, type).filter((event) => !event.background);

const perceived = ({ name, description, states, field, active }: NodeFacts): string =>
  JSON.stringify([name, description, states, field?.version, active]);

/** It appeared by itself, as a tooltip does when the pointer arrives, so its going is no effect of the action. */
function cameAsBackground({ events }: Observation, type: "shown" | "text-gained", text: string): boolean {
  return events.some((event) => event.type === type && event.background !== undefined && event.text === text);
}

/** Text that went and came back, or came and soon went, is no change. */
function netText(observation: Observation): Pick<Change, "gained" | "lost"> {
  const lost = causedEvents(observation, "text-lost").filter(
    ({ text }) => !cameAsBackground(observation, "text-gained", text),
  );
  const gained = causedEvents(observation, "text-gained").filter((gain) => {
    const match = lost.findIndex(({ text }) => text === gain.text);
    const [loss] = match < 0 ? [] : lost.splice(match, 1);
    return !loss || loss.atMs - gain.atMs >= READABLE_MS;
  });
  return { gained, lost };
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** The old view may go and the new one come in separate events, and during a transition both are on show. */
function isViewReplaced(observation: Observation, net: Pick<Change, "gained" | "lost">): boolean {
  const turnovers = causedEvents(observation, "turnover");
  const [first] = turnovers;
  // A message that is rewritten again and again turns much text over, and loses none that was there before.
  if (!first || net.gained.length === 0 || net.lost.length === 0) return false;
  const lost = sum(turnovers.map((event) => event.lost));
  const gained = sum(turnovers.map((event) => event.gained));
  const original = first.kept + first.lost;
  const netLost = Math.min(lost, sum(net.lost.map(({ text }) => text.length)));
  const kept = Math.min(original - netLost, ...turnovers.map((event) => event.kept));
  return Math.min(lost, gained) >= VIEW_CHARACTERS && kept <= KEPT_SHARE * original;
}

/** A region that was swapped for one just like it was only rendered again. */
function netRegions(before: Tree, observation: Observation, after: Tree): Pick<Change, "shown" | "hidden"> {
  const everShown = causedEvents(observation, "shown");
  const hidden = causedEvents(observation, "hidden").filter(
    ({ node, text }) =>
      !isShown(after, node) &&
      !everShown.some((event) => event.node === node) &&
      !cameAsBackground(observation, "shown", text),
  );
  const shown = everShown.filter(({ node, text, controls }) => {
    if (!isShown(after, node) || isShown(before, node)) return false;
    const twin = hidden.findIndex((event) => event.text === text && event.controls === controls && text !== "");
    if (twin >= 0) hidden.splice(twin, 1);
    return twin < 0;
  });
  return { shown, hidden };
}

export function changeOf(before: Tree, observation: Observation, after: Tree): Change {
  const text = netText(observation);
  return {
    trail: eventsOf(observation, "focus").map(({ node }) => node),
    ...netRegions(before, observation, after),
    ...text,
    announcements: eventsOf(observation, "announcement"),
    altered: observation.nodes.flatMap((to) => {
      const from = before.nodes.get(to.id);
      return from && perceived(from) !== perceived(to) ? [{ from, to }] : [];
    }),
    reordered: causedEvents(observation, "reorder").length > 0,
    viewReplaced: isViewReplaced(observation, text),
  };
}
