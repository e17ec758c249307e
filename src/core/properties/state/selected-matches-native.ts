import { agreesWithNative, doubling, explainDisagreement } from "../../model/doubled.ts";
import { property } from "../property.ts";

export const selectedMatchesNative = property({
  id: "selected-matches-native",
  paperId: "L2-13",
  tier: "violation",
  basis: "aria",
  wcag: ["4.1.2"],
  pattern: "listbox",
  title: "aria-selected agrees with the native selection",
  harm: "Assistive technology may report another option than the one that the form will submit.",
  fix: "Remove aria-selected from native <option> elements.",
  example: "<option selected>Medium</option> <!-- no aria-selected -->",
  appliesTo: doubling("doublySelected", "selected"),
  expects: ({ control }) => agreesWithNative(control),
  target: ({ control }) => control,
  explain: explainDisagreement,
});
