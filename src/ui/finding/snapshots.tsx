import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Evidence, Snapshot } from "../../core/findings/evidence.ts";
import { describeTarget } from "../../core/findings/target.ts";
import { cropAround, type Rect } from "./crop.ts";
import { ElementFacts } from "./element-label.tsx";
import { isPicture } from "./picture.ts";

const hasPicture = ({ screenshot }: Snapshot): boolean => isPicture(screenshot);

export function Outline({ rect, kind, gap }: { rect: Rect | undefined; kind: string; gap: number }): VNode | null {
  if (!rect) return null;
  const box = { x: rect.x - gap, y: rect.y - gap, width: rect.width + 2 * gap, height: rect.height + 2 * gap, rx: 3 };
  return (
    <>
      <rect class="outline halo" {...box} />
      <rect class={`outline ${kind}`} {...box} />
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
  const sameFocus = focus && earlier?.focus && describeTarget(focus) === describeTarget(earlier.focus);
  return (
    <figure class="snapshot">
      <figcaption>{title}</figcaption>
      {hasPicture(snapshot) && (
        <svg
          role="img"
          aria-label={`The page, with focus ${focus ? `on ${describeTarget(focus)}` : "nowhere"}`}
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

/** These properties picture one state, without and with their condition. All others picture before and after a key. */
const UNDER_CONDITION = new Map([
  ["content-reflows", "At 400% zoom"],
  ["controls-survive-zoom", "At 400% zoom"],
  ["text-survives-spacing", "With wider text spacing"],
  ["focus-visible-in-forced-colors", "In forced colours"],
]);

export function Snapshots({ evidence: { before, after }, property }: { evidence: Evidence; property: string }): VNode {
  const under = UNDER_CONDITION.get(property);
  const [zoomed, setZoomed] = useState(true);
  const both = before ? [before, after] : [after];
  const crop = ({ viewport }: Snapshot): Rect => cropAround(zoomed ? both : [], viewport);
  return (
    <>
      <div class="snapshots">
        {before && <Figure title={under ? "Normal display" : "Before"} snapshot={before} crop={crop(before)} />}
        <Figure title={under ?? (before ? "After" : "As found")} snapshot={after} earlier={before} crop={crop(after)} />
      </div>
      {both.some(hasPicture) && (
        <label class="check">
          <input type="checkbox" checked={!zoomed} onChange={() => setZoomed(!zoomed)} /> Show the whole viewport
        </label>
      )}
    </>
  );
}
