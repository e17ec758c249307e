import { AMID_MOTION, isIndicated, pixelExperiment, stopOnShow } from "../../model/indicator.ts";
import { stepDomain } from "../../model/vocabulary.ts";
import { isTab } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { property } from "../property.ts";

const visibleLandings = stepDomain("visibleLandings", ({ action, before, after }) =>
  isTab(action) && after.focus?.node !== before.focus?.node && after.condition !== "forced-colors"
    ? stopOnShow(after)
    : [],
);

export const focusVisible = property({
  id: "focus-visible",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.7"],
  title: "Focus can be seen",
  problem: "Focus cannot be seen",
  severity: "serious",
  harm: "A sighted keyboard user cannot tell which control Enter will activate.",
  fix: "Keep the browser's outline, or draw an indicator of your own for :focus-visible.",
  example: ":focus-visible { outline: 2px solid; outline-offset: 2px; }",
  appliesTo: visibleLandings,
  expects: ({ stop }) => isIndicated(stop),
  experiment: { ...pixelExperiment, suspects: (_, { focus }) => focus?.styledAsBefore === true },
  target: ({ stop }) => stop,
  explain: ({ stop }, { observation }) =>
    `${capitalise(describe(stop))} looks exactly the same with focus as without, where it should show an indicator.${observation.amidMotion ? ` ${AMID_MOTION}` : ""}`,
});
