import { next, or } from "../../ltl/formula.ts";
import { askedOf, checkpointsIn, spoken } from "../../model/journey.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { describe, quote } from "../../trace/describe.ts";
import type { NodeId } from "../../trace/node.ts";
import { focused } from "../../trace/state.ts";
import { contains } from "../../trace/tree.ts";
import { property } from "../property.ts";

const finalSignals = stepDomain("finalSignals", (step) =>
  checkpointsIn(step, "completion").map((signal) => ({ ...signal, shownIn: signal.shownIn })),
);

const isInFocus = stateAtom("isInFocus", (state, holder: NodeId | undefined) =>
  contains(state, state.focus?.node, holder),
);

/** A screen reader begins to read a new document by itself. */
const isNewDocument = stateAtom("isNewDocument", (_, loaded: boolean) => loaded);

export const journeyCompletionHeard = property({
  id: "journey-completion-heard",
  tier: "violation",
  basis: "journey",
  wcag: ["4.1.3"],
  title: "The end of a task is announced",
  problem: "End of the task is not announced",
  severity: "serious",
  harm: "The task is done, and only the screen says so. A screen-reader user searches the page to find out, or does it again.",
  fix: "Move focus to the confirmation, or announce it through a live region that is already in the page.",
  example: '<h1 tabindex="-1">Your order is placed</h1> <!-- and call focus() on it -->',
  appliesTo: finalSignals,
  expects: ({ text, transcript, shownIn, loaded }) =>
    next(or(spoken(text, transcript), isInFocus(shownIn), isNewDocument(loaded))),
  target: ({ about, text }) => askedOf(about, text),
  explain: ({ step, about, text }, { after }) =>
    `Step ${step}: ${quote(text)} is on screen after ${describe(about)}, and was neither announced nor focused. Focus is on ${describe(focused(after))}.`,
});
