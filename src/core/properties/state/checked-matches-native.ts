import { agreesWithNative, doubling, explainDisagreement } from "../../model/doubled.ts";
import { property } from "../property.ts";

export const checkedMatchesNative = property({
  id: "checked-matches-native",
  paperId: "L2-12",
  tier: "violation",
  basis: "aria",
  wcag: ["4.1.2"],
  pattern: "checkbox",
  title: "aria-checked agrees with the native check mark",
  harm: "Assistive technology may report the opposite of what the form will submit.",
  fix: "Remove aria-checked from native check boxes and radio buttons. Set indeterminate for the mixed state.",
  example: '<input type="checkbox" checked> <!-- no aria-checked -->',
  appliesTo: doubling("doublyChecked", "checked"),
  expects: ({ control }) => agreesWithNative(control),
  target: ({ control }) => control,
  explain: explainDisagreement,
});
