/** Three properties of one shape: an ARIA attribute that repeats a native state agrees with it. */
import { freshlyExposed } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { capitalise, describe, quote } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { type Property, property } from "../property.ts";

const agreesWithNative = stateAtom(
  "agreesWithNative",
  (_, { doubled }: NodeFacts) => doubled?.aria === doubled?.native || Number(doubled?.aria) === Number(doubled?.native),
);

type Text = Pick<
  Property,
  "id" | "paperId" | "pattern" | "title" | "problem" | "severity" | "causes" | "harm" | "fix" | "example"
>;

const matchesNative = (name: NonNullable<NodeFacts["doubled"]>["state"], text: Text): Property =>
  property({
    ...text,
    tier: "violation",
    basis: "aria",
    wcag: ["4.1.2"],
    appliesTo: stateDomain(`repeating(aria-${name})`, (state) =>
      freshlyExposed(state, ({ doubled }) => doubled?.state === name).map((control) => ({ control })),
    ),
    expects: ({ control }) => agreesWithNative(control),
    target: ({ control }) => control,
    explain: ({ control }) =>
      `${capitalise(describe(control))} has aria-${name}=${quote(control.doubled?.aria ?? "")} while its native state is ${quote(control.doubled?.native ?? "")}. The two should agree.`,
  });

export const checkedMatchesNative = matchesNative("checked", {
  id: "checked-matches-native",
  paperId: "L2-12",
  pattern: "checkbox",
  title: "aria-checked agrees with the native check mark",
  problem: "aria-checked contradicts the native check mark",
  severity: "serious",
  causes: ["change", "component"],
  harm: "Assistive technology may report the opposite of what the form will submit.",
  fix: "Remove aria-checked from native check boxes and radio buttons. Set indeterminate for the mixed state.",
  example: '<input type="checkbox" checked> <!-- no aria-checked -->',
});

export const selectedMatchesNative = matchesNative("selected", {
  id: "selected-matches-native",
  paperId: "L2-13",
  pattern: "listbox",
  title: "aria-selected agrees with the native selection",
  problem: "aria-selected contradicts the native selection",
  severity: "serious",
  causes: ["change"],
  harm: "Assistive technology may report another option than the one that the form will submit.",
  fix: "Remove aria-selected from native <option> elements.",
  example: "<option selected>Medium</option> <!-- no aria-selected -->",
});

export const valueMatchesNative = matchesNative("valuenow", {
  id: "value-matches-native",
  paperId: "L2-14",
  pattern: "slider",
  title: "aria-valuenow agrees with the native value",
  problem: "aria-valuenow contradicts the native value",
  severity: "serious",
  causes: ["change"],
  harm: "A screen reader speaks a value that the control does not have.",
  fix: "Remove aria-valuenow from native range and number fields. Use aria-valuetext to put the value into words.",
  example: '<input type="range" value="3" aria-valuetext="Medium">',
});
