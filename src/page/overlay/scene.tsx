import type { VNode } from "preact";
import type { Drawing } from "../../core/protocol/drawing.ts";
import type { Stop } from "./tab-path.ts";

export interface SceneProps {
  stops: readonly Stop[];
  outline: { element: Element | undefined; label: string } | undefined;
  caption: Drawing["caption"];
}

/** Keeps a number whole when its stop touches the edge of the viewport. */
const STOP_RADIUS = 10;
/** The height of a label with its gap: with less room above its element, it goes below. */
const LABEL_ROOM = 34;

/** Where an element is in the top viewport, or undefined when it is not rendered. */
export function boxOf(element: Element | undefined): DOMRect | undefined {
  if (!element?.checkVisibility()) return undefined;
  const box = element.getBoundingClientRect();
  const frame = element.ownerDocument === document ? null : element.ownerDocument.defaultView?.frameElement;
  const outer = frame && boxOf(frame);
  if (!frame || !outer) return box;
  return new DOMRect(box.x + outer.x + frame.clientLeft, box.y + outer.y + frame.clientTop, box.width, box.height);
}

function Path({ stops }: Pick<SceneProps, "stops">): VNode {
  const inset = (at: number): number => (at < 0 ? at : Math.max(at, STOP_RADIUS));
  const points = stops.flatMap(({ element, number }) => {
    const box = boxOf(element);
    return box ? [{ number, x: inset(box.x), y: inset(box.y) }] : [];
  });
  return (
    <svg aria-hidden="true">
      <polyline points={points.map(({ x, y }) => `${x},${y}`).join(" ")} />
      {points.map(({ number, x, y }) => (
        <g key={number} transform={`translate(${x} ${y})`}>
          <circle r={STOP_RADIUS} />
          <text>{number}</text>
        </g>
      ))}
    </svg>
  );
}

export function Scene({ stops, outline, caption }: SceneProps): VNode {
  const box = boxOf(outline?.element);
  const side = box && `${box.y < LABEL_ROOM ? "below" : "above"} ${box.x > innerWidth / 2 ? "right" : "left"}`;
  return (
    <>
      <Path stops={stops} />
      {box && (
        <div
          class="outline"
          style={{ left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` }}
        >
          <span class={`label ${side}`}>{outline?.label}</span>
        </div>
      )}
      <div class="footer">
        {outline && !box && <span class="label">{outline.label}</span>}
        {caption && (
          <div class="caption">
            {caption.key && <kbd>{caption.key}</kbd>}
            <span>{caption.lines.join("\n") || <em>Silence</em>}</span>
          </div>
        )}
      </div>
    </>
  );
}
