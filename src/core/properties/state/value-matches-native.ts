import { agreesWithNative, doubling, explainDisagreement } from "../../model/doubled.ts";
import { property } from "../property.ts";

export const valueMatchesNative = property({
  id: "value-matches-native",
  paperId: "L2-14",
  tier: "violation",
  basis: "aria",
  wcag: ["4.1.2"],
  pattern: "slider",
  title: "aria-valuenow agrees with the native value",
  harm: "A screen reader speaks a value that the control does not have.",
  fix: "Remove aria-valuenow from native range and number fields. Use aria-valuetext to put the value into words.",
  example: '<input type="range" value="3" aria-valuetext="Medium">',
  appliesTo: doubling("doublyValued", "valuenow"),
  expects: ({ control }) => agreesWithNative(control),
  target: ({ control }) => control,
  explain: explainDisagreement,
});
