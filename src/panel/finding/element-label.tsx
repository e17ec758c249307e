import type { VNode } from "preact";
import type { Mark } from "./filter.ts";

/** An element as a screen reader knows it. */
export function ElementLabel({ role, name }: { role: string; name: string }): VNode {
  return (
    <span class="element">
      <span class="role">{role || "element"}</span> {name && <span class="name">“{name}”</span>}
    </span>
  );
}

export function Marks({ marks }: { marks: readonly Mark[] }): VNode[] {
  return marks.map(({ text, tone }) => (
    <span key={text} class={`chip ${tone}`}>
      {text}
    </span>
  ));
}
