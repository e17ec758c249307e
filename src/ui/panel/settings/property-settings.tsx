import type { VNode } from "preact";
import { rules } from "../../../core/properties/index.ts";
import { isInStandard, STANDARD_NAMES, STANDARDS } from "../../../core/settings/standard.ts";
import { CONDITIONS, type Condition } from "../../../core/trace/conditions.ts";
import { Choice } from "../../widgets/fields.tsx";
import { attempt } from "../state/messages.ts";
import { changeSettings, preferences } from "../state/preferences.ts";

const CONDITION_LABELS: Record<Condition, string> = {
  zoom: "400% zoom",
  spacing: "Wider text spacing",
  "forced-colors": "Forced colours",
  "focus-contrast": "Contrast of focus indicators",
  hover: "Content shown on hover",
  motion: "Motion",
};

function ConditionSettings(): VNode {
  const { conditions, fromHere } = preferences.value.settings;
  const turn = (name: Condition, on: boolean): Promise<void> =>
    attempt(() =>
      changeSettings({ conditions: CONDITIONS.filter((each) => (each === name ? on : conditions.includes(each))) }),
    );
  return (
    <fieldset>
      <legend>After the keys, also check{fromHere && ' (not in a run "from here")'}</legend>
      <div class="columns">
        {CONDITIONS.map((name) => (
          <Choice key={name} checked={conditions.includes(name)} onChange={(on) => turn(name, on)}>
            {CONDITION_LABELS[name]}
          </Choice>
        ))}
      </div>
    </fieldset>
  );
}

export function PropertySettings(): VNode {
  const { disabled, axe, standard } = preferences.value.settings;
  const offered = rules.filter(({ wcag }) => isInStandard(standard, wcag));
  const turn = (id: string, on: boolean): Promise<void> =>
    attempt(() => changeSettings({ disabled: on ? disabled.filter((other) => other !== id) : [...disabled, id] }));
  return (
    <section class="properties">
      <h2>Properties</h2>
      <label class="field">
        Standard
        <select
          value={standard}
          onChange={({ currentTarget }) =>
            attempt(() => changeSettings({ standard: STANDARDS[currentTarget.selectedIndex] }))
          }
        >
          {STANDARDS.map((each) => (
            <option key={each} value={each}>
              {STANDARD_NAMES[each]}
            </option>
          ))}
        </select>
      </label>
      <Choice checked={axe} onChange={(on) => attempt(() => changeSettings({ axe: on }))}>
        Also run the rules of axe-core
      </Choice>
      <ConditionSettings />
      <details>
        <summary>
          {offered.filter(({ id }) => !disabled.includes(id)).length} of {offered.length} properties are on
        </summary>
        <div class="columns">
          {offered.map(({ id, title }) => (
            <Choice key={id} checked={!disabled.includes(id)} onChange={(on) => turn(id, on)}>
              {title} <code class="quiet">{id}</code>
            </Choice>
          ))}
        </div>
      </details>
    </section>
  );
}
