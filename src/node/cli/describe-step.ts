import type { TimelineEntry } from "../../core/findings/evidence.ts";
import { oneLine } from "../../core/report/wording.ts";

/** One step of the timeline, for `--verbose`. */
export function describeStep({ index, atMs, action, focus, ...entry }: TimelineEntry): string {
  const states = Object.entries(focus?.states ?? {}).map(([state, value]) => ` ${state}=${value}`);
  const focused = focus ? `${focus.role} "${focus.name}"${states.join("")}` : "nowhere";
  const details = [
    ...entry.changes.map(
      ({ element, attribute, from, to }) => `changed    ${element} ${attribute}: ${from ?? "–"} → ${to ?? "–"}`,
    ),
    ...entry.announcements.map((text) => `announced  "${text}"`),
    ...entry.obligations.map(({ property, about }) => `open       ${property}: ${about}`),
    ...entry.findings.map((id) => `finding    ${id}`),
  ];
  const heading = `${String(index).padStart(4)} ${(atMs / 1000).toFixed(2).padStart(6)} s  ${action} → ${focused}`;
  return [heading, ...details.map((detail) => `${" ".repeat(17)}${detail}`)].map(oneLine).join("\n");
}
