import { isIndicated, pixelExperiment, stopOnShow } from "../../model/indicator.ts";
import { stepDomain } from "../../model/vocabulary.ts";
import { conditionOf, movesFocus } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { property } from "../property.ts";

const stopsInForcedColors = stepDomain("stopsInForcedColors", ({ action, before, after }) => {
  const hasLanded = movesFocus(action) && after.focus?.node !== before.focus?.node;
  return after.condition === "forced-colors" && (hasLanded || conditionOf(action)) ? stopOnShow(after) : [];
});

export const focusVisibleInForcedColors = property({
  id: "focus-visible-in-forced-colors",
  tier: "review",
  basis: "best-practice",
  wcag: ["2.4.7"],
  condition: "forced-colors",
  title: "Focus can be seen in forced colours",
  problem: "Focus cannot be seen in forced colours",
  severity: "serious",
  harm: "A keyboard user with a high-contrast theme cannot tell which control has focus: the theme removes shadows and backgrounds.",
  fix: "Keep a transparent outline beside the shadow or the background. Forced colours make it visible.",
  example: ":focus-visible { outline: 2px solid transparent; box-shadow: 0 0 0 3px navy; }",
  appliesTo: stopsInForcedColors,
  expects: ({ stop }) => isIndicated(stop),
  experiment: pixelExperiment,
  target: ({ stop }) => stop,
  explain: ({ stop }) =>
    `${capitalise(describe(stop))} looks exactly the same with focus as without in forced colours, where it should show an indicator.`,
  yieldsTo: ["focus-visible"],
});
