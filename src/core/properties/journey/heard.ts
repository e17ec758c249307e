import { next } from "../../ltl/formula.ts";
import { askedOf, checkpointsIn, spoken } from "../../model/journey.ts";
import { stepDomain } from "../../model/vocabulary.ts";
import { mentions } from "../../trace/checkpoint.ts";
import { describe, quote } from "../../trace/describe.ts";
import { speechOf } from "../../trace/speech.ts";
import { property } from "../property.ts";

/** The speech in which to look for the text. Someone who hears "not checked" has not heard "checked". */
export const affirmed = (transcript: string[], text: string): string[] =>
  transcript.map((line) =>
    line.replace(/(?<=^|, )(not|partly) (checked|pressed)(?=,|$)/g, (state) => (mentions(text, state) ? state : "")),
  );

const expectedSpeech = stepDomain("expectedSpeech", (step) =>
  checkpointsIn(step, "heard").map((each) => ({ ...each, speech: affirmed(each.transcript, each.text) })),
);

export const journeyHeard = property({
  id: "journey-heard",
  tier: "violation",
  basis: "journey",
  wcag: ["1.3.1", "4.1.3"],
  title: "The user hears what the task needs",
  problem: "User does not hear what the task needs",
  severity: "serious",
  harm: "A screen-reader user must decide or go on without something that the journey says they need to know.",
  fix: "Put the words in the control's name or description, or announce them through a live region that is already in the page.",
  example: '<button aria-describedby="price">Buy</button> <p id="price">£12, with free delivery</p>',
  appliesTo: expectedSpeech,
  expects: ({ text, speech }) => next(spoken(text, speech)),
  target: ({ about, text }) => askedOf(about, text),
  explain({ step, about, text, transcript }, wait) {
    const last = [...transcript, ...speechOf(wait)].at(-1);
    const instead = last === undefined ? "Nothing was spoken." : `The last words were ${quote(last)}.`;
    return `Step ${step}: the user should hear ${quote(text)} at ${describe(about)}, and does not. ${instead}`;
  },
});
