import type { VNode } from "preact";
import { rules } from "../../../core/properties/index.ts";
import { Choice } from "../../widgets/fields.tsx";
import { attempt } from "../state/messages.ts";
import { changeSettings, preferences } from "../state/preferences.ts";

export function PropertySettings(): VNode {
  const { disabled, axe } = preferences.value.settings;
  const turn = (id: string, on: boolean): Promise<void> =>
    attempt(() => changeSettings({ disabled: on ? disabled.filter((other) => other !== id) : [...disabled, id] }));
  return (
    <section class="properties">
      <h2>Properties</h2>
      <Choice checked={axe} onChange={(on) => attempt(() => changeSettings({ axe: on }))}>
        Also run the rules of axe-core
      </Choice>
      <details>
        <summary>
          {rules.filter(({ id }) => !disabled.includes(id)).length} of {rules.length} properties are on
        </summary>
        <div class="columns">
          {rules.map(({ id, title }) => (
            <Choice key={id} checked={!disabled.includes(id)} onChange={(on) => turn(id, on)}>
              {title} <code class="quiet">{id}</code>
            </Choice>
          ))}
        </div>
      </details>
    </section>
  );
}
