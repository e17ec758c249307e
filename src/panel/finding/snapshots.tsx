import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ElementView, Evidence, Snapshot } from "../../findings/evidence.ts";
import { cropAround, type Rect } from "./crop.ts";
import { ElementLabel } from "./element-label.tsx";
import { describeElement } from "./wording.ts";

/** Anything else in an imported bundle would make the viewer send a request. */
const hasPicture = (snapshot: Snapshot): boolean => snapshot.screenshot?.startsWith("data:image/") ?? false;

function Outline({ rect, kind, gap }: { rect: Rect | undefined; kind: string; gap: number }): VNode | null {
  if (!rect) return null;
  const box = { x: rect.x - gap, y: rect.y - gap, width: rect.width + 2 * gap, height: rect.height + 2 * gap, rx: 3 };
  return (
    <>
      <rect class="outline halo" {...box} />
      <rect class={`outline ${kind}`} {...box} />
    </>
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

interface FigureProps {
  title: string;
  snapshot: Snapshot;
  earlier?: Snapshot;
  crop: Rect;
}

function Figure({ title, snapshot, earlier, crop }: FigureProps): VNode {
  const { focus, target, viewport } = snapshot;
  const sameFocus = focus && earlier?.focus && describeElement(focus) === describeElement(earlier.focus);
  return (
    <figure class="snapshot">
      <figcaption>{title}</figcaption>
      {hasPicture(snapshot) && (
        <svg
          role="img"
          aria-label={`The page, with focus ${focus ? `on ${describeElement(focus)}` : "nowhere"}`}
          viewBox={`${crop.x} ${crop.y} ${crop.width} ${crop.height}`}
        >
          <image href={snapshot.screenshot} {...viewport} preserveAspectRatio="none" />
          <Outline rect={target?.rect} kind="target" gap={8} />
          <Outline rect={focus?.rect} kind="focus" gap={3} />
        </svg>
      )}
      <dl class="facts">
        <dt class="legend focus">Focus</dt>
        <dd>{focus ? <ElementFacts view={focus} earlier={sameFocus ? earlier.focus : undefined} /> : "Nowhere"}</dd>
        <dt class="legend target">Target</dt>
        <dd>{target ? <ElementFacts view={target} earlier={earlier?.target} /> : "Not in the page"}</dd>
      </dl>
    </figure>
  );
}

export function Snapshots({ before, after }: Pick<Evidence, "before" | "after">): VNode {
  const [zoomed, setZoomed] = useState(true);
  const both = before ? [before, after] : [after];
  const crop = ({ viewport }: Snapshot): Rect => cropAround(zoomed ? both : [], viewport);
  return (
    <>
      <div class="snapshots">
        {before && <Figure title="Before" snapshot={before} crop={crop(before)} />}
        <Figure title={before ? "After" : "As found"} snapshot={after} earlier={before} crop={crop(after)} />
      </div>
      {both.some(hasPicture) && (
        <label class="check">
          <input type="checkbox" checked={!zoomed} onChange={() => setZoomed(!zoomed)} /> Show the whole viewport
        </label>
      )}
    </>
  );
}
