import { always, forEach, next } from "../../ltl/formula.ts";
import { eventsOf } from "../../trace/change.ts";
import { capitalise, describe, quote } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { allNodes, contains, isExposed, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { activationsIn } from "../words/keys.ts";
import { isModal } from "../words/layers.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

/** Work that takes less needs no word of progress. */
const LONG_WORK_MS = 2_000;

/** Progress text trails off, or counts in per cent. */
const PROGRESS_TEXT = /(…|\.\.\.|\d\s?%)$/;

const longWork = stepDomain("longWork", (step) =>
  activationsIn(step).flatMap(({ control }) => {
    const { observation } = step;
    const spinner = eventsOf(observation, "shown").find(
      (event) => event.spinning && !event.background && event.controls === 0,
    );
    const words = eventsOf(observation, "text-gained").find(
      (event) => event.visible && !event.background && PROGRESS_TEXT.test(event.text) && event.text.length < 60,
    );
    const sign = words ?? spinner;
    if (!sign || step.opened.some(isModal)) return [];
    const end = words
      ? eventsOf(observation, "text-lost").find(({ text, atMs }) => text === words.text && atMs > words.atMs)
      : eventsOf(observation, "hidden").find(({ node, atMs }) => node === sign.node && atMs > sign.atMs);
    const isLong = end ? end.atMs > LONG_WORK_MS : observation.pending === true;
    return isLong ? [{ control, sign: words ? quote(words.text) : "a spinner", untilMs: end?.atMs ?? Infinity }] : [];
  }),
);

const progressIsExposed = outcomeAtom("progressIsExposed", (step, control: NodeFacts, untilMs: number) => {
  const { after, observation } = step;
  const during = ({ atMs }: { atMs: number }): boolean => atMs < Math.min(untilMs, Infinity) - 100;
  const hasBar = allNodes(after).some((node) => node.role === "progressbar" && isExposed(after, node.id));
  const renames = eventsOf(observation, "text-gained").some(
    (event) => during(event) && contains(after, control.id, event.node),
  );
  const isTold = step.announcements.some(during) || eventsOf(observation, "focus").some(during);
  // Once the sign has gone, whether it was a progress bar is no longer known.
  const wasBar = eventsOf(observation, "shown").some((event) => event.progressBar);
  return (
    hasBar || wasBar || renames || isTold || (nodeAt(after, control.id)?.name !== control.name && untilMs === Infinity)
  );
});

export const progressAnnounced = property({
  id: "progress-announced",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.3"],
  title: "Long work is announced",
  harm: "A screen-reader user hears nothing for seconds, and presses again or leaves.",
  fix: 'Say that work has begun in a role="status" element, or show a named <progress>. aria-busy alone speaks nothing.',
  example: 'status.textContent = "Uploading…";',
  formula: always(forEach(longWork, ({ control, untilMs }) => next(progressIsExposed(control, untilMs)))),
  target: ({ control }) => control,
  explain: ({ control, sign }) =>
    `${capitalise(describe(control))} started work of over two seconds and showed ${sign}, with no progress bar or announcement to say so.`,
});
