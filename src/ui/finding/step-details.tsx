import type { VNode } from "preact";
import type { TimelineEntry } from "../../core/findings/evidence.ts";
import { ElementFacts } from "./element-label.tsx";

function Lines({ title, lines }: { title: string; lines: readonly string[] }): VNode | null {
  if (lines.length === 0) return null;
  return (
    <>
      <dt>{title}</dt>
      {lines.map((line, index) => (
        <dd key={index}>“{line}”</dd>
      ))}
    </>
  );
}

/** All that one step of a run or a witness left behind. */
export function StepDetails({ entry }: { entry: TimelineEntry }): VNode {
  return (
    <dl class="facts">
      <dt>Focus</dt>
      <dd>{entry.focus ? <ElementFacts view={entry.focus} /> : "Nowhere"}</dd>
      {entry.changes.length > 0 && <dt>Changes</dt>}
      {entry.changes.map(({ element, attribute, from, to }, index) => (
        <dd key={index}>
          {element} <code class="role">{attribute}</code> {from ?? "unset"} <span aria-hidden="true">→</span>
          <span class="visually-hidden">to</span> <strong>{to ?? "unset"}</strong>
        </dd>
      ))}
      <Lines title="Announced" lines={entry.announcements} />
      <Lines title="Speech" lines={entry.speech} />
      {entry.obligations.length > 0 && <dt>Still owed</dt>}
      {entry.obligations.map(({ property, about }, index) => (
        <dd key={index}>
          <code>{property}</code> {about}
        </dd>
      ))}
    </dl>
  );
}
