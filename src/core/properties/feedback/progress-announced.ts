import { next, or } from "../../ltl/formula.ts";
import { activationsIn, counterpartOf } from "../../model/keys.ts";
import { isModal } from "../../model/layers.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { causedEvents, eventsOf } from "../../trace/change.ts";
import { capitalise, describe, quote } from "../../trace/describe.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import type { EventOf, Observation } from "../../trace/observation.ts";
import { isControl } from "../../trace/roles.ts";
import type { Transition } from "../../trace/state.ts";
import { closest, contains, isDisabled, isExposed, isShown, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** Work that takes less needs no word of progress. */
const LONG_WORK_MS = 2_000;
/** What comes this close to the end of the work tells of its result, and not of its progress. */
const RESULT_MS = 100;
/** Longer text that trails off is an excerpt, and a region with more is content that has some animation in it. */
const SIGN_LENGTH = 60;

const TRAILS_OFF = /(…|\.\.\.)$/;
const PERCENTAGE = /\p{Nd}\s?%$/u;

interface Sign {
  sign: string;
  node: NodeId;
  /** When it went. Infinity while it is still on show. */
  untilMs: number;
}

/**
 * A percentage is progress only if one figure gives way to another, which the patient wait gives it time to do. An
 * interval may move it. Figures that come one after another and all stay are data.
 */
function isCounting(observation: Observation, percentage: EventOf<"text-gained">): boolean {
  if (observation.wait === "quick") return true;
  const losses = eventsOf(observation, "text-lost");
  const givesWay = (earlier: EventOf<"text-gained">, later: EventOf<"text-gained">): boolean =>
    earlier.atMs < later.atMs &&
    earlier.text !== later.text &&
    losses.some(({ text, atMs }) => text === earlier.text && atMs > earlier.atMs);
  return eventsOf(observation, "text-gained").some(
    (other) => PERCENTAGE.test(other.text) && (givesWay(percentage, other) || givesWay(other, percentage)),
  );
}

/** The label of a command that asks for more, such as "Move to…". The control is new, works, and replaces no other. */
function labelsCommand({ before, after, hidden }: Transition, { node }: EventOf<"text-gained">): boolean {
  const control = closest(after, node, isControl);
  if (!control || isShown(before, control.id) || isDisabled(after, control.id)) return false;
  return hidden.every(({ controls }) => controls === 0);
}

function progressText(step: Transition): Sign | undefined {
  const { observation } = step;
  const isSign = (event: EventOf<"text-gained">): boolean =>
    event.visible &&
    event.text.length < SIGN_LENGTH &&
    (TRAILS_OFF.test(event.text) || (PERCENTAGE.test(event.text) && isCounting(observation, event))) &&
    !labelsCommand(step, event);
  const signs = eventsOf(observation, "text-gained").filter(isSign);
  const last = signs.some(({ background }) => !background) ? signs.at(-1) : undefined;
  if (!last) return undefined;
  const end = eventsOf(observation, "text-lost").find(({ text, atMs }) => text === last.text && atMs > last.atMs);
  return { sign: quote(last.text), node: last.node, untilMs: end?.atMs ?? Infinity };
}

function spinner({ observation, after }: Transition): Sign | undefined {
  const start = causedEvents(observation, "shown").find(
    ({ spinning, controls, text }) => spinning && controls === 0 && text.length < SIGN_LENGTH,
  );
  if (!start) return undefined;
  // It may go as part of something larger, which has another node.
  const end = eventsOf(observation, "hidden").findLast(({ atMs }) => atMs > start.atMs);
  const isOnShow = nodeAt(after, start.node) !== undefined && !nodeAt(after, start.node)?.unseen;
  return { sign: "a spinner", node: start.node, untilMs: isOnShow ? Infinity : (end?.atMs ?? 0) };
}

/** The sign is still on show, in what a disclosure revealed, in a new view, or among other content that came with it. */
function mayBeContent(step: Transition, control: NodeFacts, { node, untilMs }: Sign): boolean {
  const { after, shown, viewReplaced } = step;
  const isOpened = control.states.expanded === "false" && counterpartOf(step, control)?.states.expanded === "true";
  const controls = shown.reduce((sum, region) => sum + region.controls, 0);
  const isAmongContent = controls > 1 || shown.map(({ text }) => text).join("").length >= 2 * SIGN_LENGTH;
  const isInOpened = (isOpened || viewReplaced) && shown.some((region) => contains(after, region.node, node));
  return untilMs === Infinity && (isInOpened || isAmongContent);
}

const longWork = stepDomain("longWork", (step) =>
  activationsIn(step).flatMap(({ control }) => {
    const work = progressText(step) ?? spinner(step);
    if (!work || step.opened.some(isModal)) return [];
    const isLong = work.untilMs === Infinity ? step.observation.pending === true : work.untilMs > LONG_WORK_MS;
    return isLong ? [{ control, ...work }] : [];
  }),
);

const showsProgressBar = outcomeAtom("showsProgressBar", ({ observation, after }) => {
  const touched = [
    ...observation.nodes.map(({ id }) => id),
    ...eventsOf(observation, "restyle").map(({ node }) => node),
  ];
  return (
    eventsOf(observation, "shown").some(({ progressBar }) => progressBar) ||
    touched.some((id) => nodeAt(after, id)?.role === "progressbar" && isExposed(after, id))
  );
});

const precedesResult =
  (untilMs: number) =>
  ({ atMs }: { atMs: number }): boolean =>
    atMs < untilMs - RESULT_MS;

const toldMeanwhile = outcomeAtom("toldMeanwhile", (step, control: NodeFacts, untilMs: number) => {
  const { after, observation, announcements } = step;
  const now = counterpartOf(step, control);
  const speech = [
    ...announcements.filter(({ unreliable }) => !unreliable),
    ...eventsOf(observation, "focus"),
    ...eventsOf(observation, "text-gained").filter(({ node }) => contains(after, now?.id, node)),
  ];
  return speech.some(precedesResult(untilMs)) || (untilMs === Infinity && now?.name !== control.name);
});

export const progressAnnounced = property({
  id: "progress-announced",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.3"],
  title: "Long work is announced",
  problem: "Long work is not announced",
  severity: "moderate",
  causes: ["handler"],
  harm: "A screen-reader user hears nothing for seconds, and presses again or leaves.",
  fix: 'Say that work has begun in a role="status" element, or show a named <progress>. aria-busy alone speaks nothing.',
  example: 'status.textContent = "Uploading…";',
  appliesTo: longWork,
  expects: ({ control, untilMs }) => next(or(showsProgressBar(), toldMeanwhile(control, untilMs))),
  exceptions: {
    lateRegion: {
      reason:
        "The work was announced in a live region that was inserted with its text, which only some screen readers speak.",
      applies: ({ untilMs }, { announcements }) => announcements.some(precedesResult(untilMs)),
      review: true,
    },
    mayBeContent: {
      reason:
        "The sign came with a section, a view or other content, and stayed. It may be a status icon, an excerpt or the text of an empty list.",
      applies: ({ control, ...work }, step) => mayBeContent(step, control, work),
      review: true,
    },
  },
  target: ({ control }) => control,
  explain: ({ control, sign }) =>
    `${capitalise(describe(control))} started work of over two seconds and showed ${sign}, with no progress bar or announcement to say so.`,
});
