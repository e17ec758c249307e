import { and, next } from "../../ltl/formula.ts";
import { replies } from "../../model/journey.ts";
import { stateAtom } from "../../model/vocabulary.ts";
import { asSpoken, type Checkpoint } from "../../trace/checkpoint.ts";
import { describe } from "../../trace/describe.ts";
import { focused, type State } from "../../trace/state.ts";
import { property } from "../property.ts";

/** The trace keeps only the beginning of a long text. */
const COMPARED_LENGTH = 120;

/** The announcements of the answer's longest line, or of a part of it. The other lines may be a name or a time. */
function hearings({ lines, announced }: Checkpoint<"reply">): ("whole" | "part")[] {
  const [longest = ""] = lines.map(asSpoken).sort((a, b) => b.length - a.length);
  return announced.map(asSpoken).flatMap((said) => {
    if (said.includes(longest.slice(0, COMPARED_LENGTH))) return "whole";
    return said !== "" && longest.includes(said) ? "part" : [];
  });
}

const keepsFocus = (state: State, { about }: Checkpoint<"reply">): boolean =>
  focused(state)?.signature === about.signature;

/** Screen readers differ in whether they wait while a region is busy. */
const isAnnouncedOnce = stateAtom("isAnnouncedOnce", (_, reply: Checkpoint<"reply">) => {
  const heard = hearings(reply);
  return heard.join() === "whole" || (reply.wasBusy && heard.length > 0 ? undefined : false);
});

const isFocusInField = stateAtom("isFocusInField", keepsFocus);

export const journeyReplyHeard = property({
  id: "journey-reply-heard",
  tier: "violation",
  basis: "journey",
  wcag: ["4.1.3"],
  title: "An assistant's answer is announced once, whole, and focus stays in the field",
  problem: "Assistant's answer is not announced once and whole",
  severity: "serious",
  harm: "A screen-reader user hears nothing of the answer, or hears it in scraps, or must find the field again to go on.",
  fix: "Stream the answer outside any live region, and announce it when it is whole. Leave focus in the field.",
  example: '<div id="messages"></div> <p role="status" class="visually-hidden"><!-- the whole answer --></p>',
  appliesTo: replies,
  expects: ({ reply }) => next(and(isAnnouncedOnce(reply), isFocusInField(reply))),
  target: ({ reply }) => reply.about,
  explain({ reply }, { after }) {
    const heard = hearings(reply);
    const how =
      heard.length === 0
        ? "was not announced"
        : heard.includes("part")
          ? "was announced in pieces"
          : "was announced more than once";
    return keepsFocus(after, reply)
      ? `Step ${reply.step}: the answer ${how}.`
      : `Step ${reply.step}: after the answer, focus is on ${describe(focused(after))} instead of ${describe(reply.about)}.`;
  },
});
