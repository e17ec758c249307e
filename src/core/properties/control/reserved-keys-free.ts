import { implies, next } from "../../ltl/formula.ts";
import { mayAct } from "../../model/effect.ts";
import { pageKey } from "../../model/keys.ts";
import { pageOf } from "../../model/page.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { describe } from "../../trace/describe.ts";
import { focused } from "../../trace/state.ts";
import { property } from "../property.ts";

export const RESERVED_KEYS = ["ContextMenu", "Shift+F10", "F6"];

const reservedKeys = stepDomain("reservedKeys", (step) => {
  const key = pageKey(step) ?? "";
  return RESERVED_KEYS.includes(key) ? pageOf(step.before).map((page) => ({ page, key })) : [];
});

const cancelled = outcomeAtom("cancelled", ({ prevented }) => prevented);
const acted = outcomeAtom("acted", (step) => mayAct(step));

export const reservedKeysFree = property({
  id: "reserved-keys-free",
  tier: "review",
  basis: "best-practice",
  wcag: ["2.1.1"],
  title: "The keys of the browser and the screen reader are left alone",
  problem: "Page takes a key of the browser or the screen reader",
  severity: "moderate",
  causes: ["key"],
  harm: "The user loses the context menu, or the key that takes them to the browser's toolbar.",
  fix: "Call preventDefault() only for keys that you handle.",
  appliesTo: reservedKeys,
  expects: () => next(implies(cancelled(), acted())),
  target: ({ page }) => page,
  explain: ({ key }, { before }) =>
    `The page cancelled ${key} on ${describe(focused(before))}, and did nothing in its place.`,
});
