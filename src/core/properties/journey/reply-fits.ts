import { next } from "../../ltl/formula.ts";
import { askedOf, replies } from "../../model/journey.ts";
import { stateAtom } from "../../model/vocabulary.ts";
import { type Checkpoint, mentions } from "../../trace/checkpoint.ts";
import { quote } from "../../trace/describe.ts";
import { property } from "../property.ts";

function mismatchOf({ lines, texts, without, writes, wrote }: Checkpoint<"reply">): string | undefined {
  const answer = lines.join(" ");
  const missing = texts.find((text) => !mentions(answer, text));
  const unwanted = without.find((text) => mentions(answer, text));
  if (writes !== undefined && writes !== wrote)
    return wrote ? "the page tried a write too early" : "the page tried no write";
  if (missing) return `the answer ${quote(answer)} lacks ${quote(missing)}`;
  return unwanted && `the answer ${quote(answer)} has ${quote(unwanted)}`;
}

const isAsExpected = stateAtom("isAsExpected", (_, reply: Checkpoint<"reply">) => mismatchOf(reply) === undefined);

export const journeyReplyFits = property({
  id: "journey-reply-fits",
  tier: "violation",
  basis: "journey",
  wcag: ["3.3.4"],
  title: "An assistant answers and acts as the journey expects",
  problem: "Assistant does not answer as the task needs",
  severity: "serious",
  harm: "Someone who cannot glance back over the screen is misunderstood, or has something done that they did not agree to.",
  fix: "Have the assistant say what it understood, and act only once the user has agreed.",
  example: "<p>Order two ferns for £24? Say yes to confirm.</p>",
  appliesTo: replies,
  expects: ({ reply }) => next(isAsExpected(reply)),
  target: ({ reply }) => askedOf(reply.about, reply.texts.join()),
  explain: ({ reply }) => `Step ${reply.step}: ${mismatchOf(reply)}.`,
});
