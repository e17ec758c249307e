import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { problemOfItem } from "../../core/findings/entries.ts";
import { isAxeRule } from "../../core/findings/gate/modes.ts";
import type { PageMap } from "../../core/findings/result.ts";
import { plural } from "../../core/trace/plural.ts";
import { Button } from "../widgets/button.tsx";
import type { Rect } from "./crop.ts";
import { ElementLabel } from "./element-label.tsx";
import { entriesIn, type Listed } from "./listing.ts";
import { isPicture } from "./picture.ts";
import { SeverityChip } from "./severity-chip.tsx";
import { Outline } from "./snapshots.tsx";

const BADGE = 9;

/** A, B, … Z, AA: the Tab path has the numbers. */
const letterOf = (index: number): string =>
  (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));

interface BadgeProps {
  x: number;
  y: number;
  kind: "focus" | "target";
  children: string | number;
}

function Badge({ x, y, kind, children }: BadgeProps): VNode {
  const width = Math.max(2 * BADGE, String(children).length * 7 + 6);
  return (
    <g class={`badge ${kind}`} transform={`translate(${x} ${y})`}>
      <rect x={-width / 2} y={-BADGE} width={width} height={2 * BADGE} rx={kind === "focus" ? BADGE : 2} />
      <text>{children}</text>
    </g>
  );
}

interface PagePictureProps {
  map: PageMap | undefined;
  items: readonly Listed[];
  onSelect(id: string): void;
}

/** The page as it loads, with its Tab path in numbers and its violations in letters. */
export function PagePicture({ map, items, onSelect }: PagePictureProps): VNode | null {
  const [showsAxe, setShowsAxe] = useState(false);
  if (!map || !isPicture(map.screenshot)) return null;
  const { screenshot, viewport, stops, marks } = map;
  const inside = (x: number, y: number): { x: number; y: number } => ({
    x: Math.min(Math.max(x, BADGE), viewport.width - BADGE),
    y: Math.min(Math.max(y, BADGE), viewport.height - BADGE),
  });
  const placed = stops.flatMap(({ rect }, index) => (rect ? { ...inside(rect.x, rect.y), number: index + 1 } : []));
  const rectOf = ({ finding }: Listed): Rect | undefined => marks.find((mark) => mark.findingId === finding.id)?.rect;
  const isAxes = ({ rule }: Listed): boolean => isAxeRule(rule.id);
  const violations = items.filter((item) => item.section === "violation" && rectOf(item));
  const entries = entriesIn(violations.filter((item) => showsAxe || !isAxes(item)));
  /** Several entries may mark one element, and their letters then stand side by side. */
  const lettersAt = new Map<string, { rect: Rect; letters: Set<string> }>();
  for (const [index, entry] of entries.entries()) {
    for (const rect of entry.items.flatMap((item) => rectOf(item) ?? [])) {
      const key = JSON.stringify(rect);
      lettersAt.set(key, { rect, letters: (lettersAt.get(key)?.letters ?? new Set<string>()).add(letterOf(index)) });
    }
  }
  return (
    <figure class="page-picture">
      <svg
        role="img"
        aria-label={`The page, with ${plural(placed.length, "Tab stop")} numbered and ${plural(lettersAt.size, "element")} marked`}
        viewBox={`0 0 ${viewport.width} ${viewport.height}`}
      >
        <image href={screenshot} {...viewport} preserveAspectRatio="none" />
        {placed.map((to, index) => {
          const from = placed[index - 1];
          const isNext = from?.number === to.number - 1;
          return isNext && <line key={to.number} class="path focus" x1={from.x} y1={from.y} x2={to.x} y2={to.y} />;
        })}
        {[...lettersAt].map(([key, { rect }]) => (
          <Outline key={key} rect={rect} kind="target" gap={2} />
        ))}
        {placed.map(({ x, y, number }) => (
          <Badge key={number} x={x} y={y} kind="focus">
            {number}
          </Badge>
        ))}
        {[...lettersAt].map(([key, { rect, letters }]) => (
          <Badge key={key} {...inside(rect.x + rect.width, rect.y + rect.height)} kind="target">
            {[...letters].join(" ")}
          </Badge>
        ))}
      </svg>
      <figcaption>
        <p class="quiet">
          Numbers follow Tab: {placed.length} of {plural(stops.length, "stop")} that the run reached are in the picture.
          A letter marks a violation, or the control that leads to it.
        </p>
        <ul>
          {entries.map(({ lead }, index) => (
            <li key={lead.finding.id}>
              <strong>{letterOf(index)}</strong> <SeverityChip item={lead} />{" "}
              <Button look="link" onClick={() => onSelect(lead.finding.id)}>
                {problemOfItem(lead)}
              </Button>
            </li>
          ))}
        </ul>
        {violations.some(isAxes) && (
          <label class="check">
            <input type="checkbox" checked={showsAxe} onChange={() => setShowsAxe(!showsAxe)} /> Mark axe-core's too
          </label>
        )}
        <details>
          <summary>The Tab path as a list</summary>
          <ol>
            {stops.map(({ role, name }, index) => (
              <li key={index}>
                <ElementLabel role={role} name={name} />
              </li>
            ))}
          </ol>
        </details>
      </figcaption>
    </figure>
  );
}
