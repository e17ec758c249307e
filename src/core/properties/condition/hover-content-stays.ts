import { next } from "../../ltl/formula.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { aimOf } from "../../trace/action.ts";
import { describe, quote } from "../../trace/describe.ts";
import { locate } from "../../trace/locate.ts";
import { focused } from "../../trace/state.ts";
import { property } from "../property.ts";

const shownByHover = stepDomain("shownByHover", ({ action, before, observation: { measured } }) => {
  const aim = aimOf(action);
  const trigger = aim ? locate(before, aim) : focused(before);
  return trigger && measured?.hovered ? [{ trigger, ...measured.hovered }] : [];
});

const stayed = outcomeAtom("stayed", ({ observation: { measured } }) => measured?.hovered?.fate === "stayed");

export const hoverContentStays = property({
  id: "hover-content-stays",
  tier: "violation",
  basis: "wcag",
  wcag: ["1.4.13"],
  condition: "hover",
  pattern: "tooltip",
  title: "What hovering shows stays until it has been read",
  problem: "Content shown on hover disappears",
  severity: "moderate",
  harm: "A user with a magnifier must move the pointer on to the content in order to read it, and then it is gone.",
  fix: "Keep the content open while the pointer is over it or its trigger, and close it on no timer.",
  example: ".trigger:hover + .tip, .tip:hover { display: block; }",
  appliesTo: shownByHover,
  expects: () => next(stayed()),
  target: ({ trigger }) => trigger,
  explain: ({ trigger, text, fate }) =>
    `Hovering over ${describe(trigger)} showed ${quote(text)}, which went ${fate === "timed-out" ? "by itself" : "when the pointer moved on to it"}, where it should stay.`,
});
