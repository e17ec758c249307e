import type { VNode } from "preact";
import type { Mark } from "./listing.ts";

export function Marks({ marks }: { marks: readonly Mark[] }): VNode[] {
  return marks.map(({ text, tone }) => (
    <span key={text} class={`chip ${tone}`}>
      {text}
    </span>
  ));
}
