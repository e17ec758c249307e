import type { VNode } from "preact";
import type { ElementView } from "../../core/findings/evidence.ts";

/** An element as a screen reader knows it. */
export function ElementLabel({ role, name }: { role: string; name: string }): VNode {
  return (
    <span class="element">
      <span class="role">{role || "element"}</span> {name && <span class="name">“{name}”</span>}
    </span>
  );
}

/** The role, name and states of an element, with those that differ from `earlier` marked. */
export function ElementFacts({ view, earlier }: { view: ElementView; earlier?: ElementView }): VNode {
  return (
    <>
      <ElementLabel {...view} />
      {Object.entries({ ...earlier?.states, ...view.states }).map(([state]) => {
        const text = `${state}: ${view.states[state] ?? "unset"}`;
        return earlier && earlier.states[state] !== view.states[state] ? (
          <mark key={state} class="state">
            {text} (was {earlier.states[state] ?? "unset"})
          </mark>
        ) : (
          <span key={state} class="state">
            {text}
          </span>
        );
      })}
    </>
  );
}
