import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { TimelineEntry } from "../../../core/findings/evidence.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { plural } from "../../../core/trace/plural.ts";
import { ElementLabel } from "../../finding/element-label.tsx";
import { StepDetails } from "../../finding/step-details.tsx";
import { Banner } from "../../widgets/banner.tsx";
import { Button } from "../../widgets/button.tsx";
import { Icon } from "../../widgets/icon.tsx";
import { LongList } from "../../widgets/long-list.tsx";
import { chosenFindingId, goToView, standings } from "../state/shown.ts";
import { useTimeline } from "./use-timeline.ts";

const listedIds = computed(() => new Set(standings.value.map(({ finding }) => finding.id)));

/** A step also names what was later withdrawn, or put down to another finding. */
const showsFinding = ({ findings }: TimelineEntry): boolean => findings.some((id) => listedIds.value.has(id));

const KINDS: Record<string, (entry: TimelineEntry) => boolean> = {
  "All steps": () => true,
  "Steps with findings": showsFinding,
  "Steps with changes": ({ changes }) => changes.length > 0,
  "Steps with announcements": ({ announcements }) => announcements.length > 0,
};

function Row({ entry }: { entry: TimelineEntry }): VNode {
  const { index, action, focus, changes, announcements } = entry;
  return (
    <>
      <span class="number">{index + 1}</span> <kbd>{action}</kbd>{" "}
      <span class="grow">{focus ? <ElementLabel {...focus} /> : <span class="quiet">focus nowhere</span>}</span>{" "}
      {announcements.length > 0 && <span class="chip">announced</span>}{" "}
      {changes.length > 0 && <span class="chip">{plural(changes.length, "change")}</span>}{" "}
      {showsFinding(entry) && <span class="chip bad">finding</span>}
    </>
  );
}

function Step({ entry }: { entry: TimelineEntry }): VNode {
  const show = (id: string): void => {
    chosenFindingId.value = id;
    goToView("Findings");
  };
  return (
    <div class="step">
      <h2>
        Step {entry.index + 1} <kbd>{entry.action}</kbd>{" "}
        <span class="quiet">at {(entry.atMs / 1000).toFixed(2)} s</span>
      </h2>
      {standings.value
        .filter(({ finding }) => entry.findings.includes(finding.id))
        .map(({ finding }) => (
          <Banner
            key={finding.id}
            tone={finding.tier === "violation" ? "bad" : "warn"}
            action={
              <Button look="link" onClick={() => show(finding.id)}>
                Show finding
              </Button>
            }
          >
            {finding.message}
          </Banner>
        ))}
      <StepDetails entry={entry} />
    </div>
  );
}

export function TimelineView({ run }: { run: RunRecord }): VNode | null {
  const all = useTimeline(run.id);
  const [kind, setKind] = useState("All steps");
  const [chosen, choose] = useState<number>();
  const listed = listedIds.value;
  const entries = useMemo(() => all?.filter((entry) => KINDS[kind]?.(entry)) ?? [], [all, kind, listed]);
  if (!all) return null;
  if (all.length === 0) {
    return (
      <div class="blank">
        <Icon name="route" />
        <h2>{run.status === "running" ? "No steps yet" : "This run has no timeline"}</h2>
        {run.kind === "imported" && <p class="quiet">A bundle holds the steps of each finding, under Evidence.</p>}
      </div>
    );
  }
  // Until the user picks a step, a run under way is followed at its end.
  const usual = run.status === "running" ? entries.length - 1 : 0;
  const found = entries.findIndex(({ index }) => index === chosen);
  const selected = found < 0 ? usual : found;
  const entry = entries[selected];
  return (
    <div class="split-frame timeline">
      <div class="split">
        <div class="split-list">
          <div class="list-bar">
            <select aria-label="Steps to show" value={kind} onChange={(event) => setKind(event.currentTarget.value)}>
              {Object.keys(KINDS).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            <span class="quiet">{plural(entries.length, "step")}</span>
          </div>
          {entry && (
            <LongList
              label="Steps"
              length={entries.length}
              selected={selected}
              onSelect={(index) => choose(entries[index]?.index)}
              row={(index) => entries[index] && <Row entry={entries[index]} />}
            />
          )}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no control. */}
        <section class="split-detail" aria-label="Selected step" tabIndex={0}>
          {entry ? <Step entry={entry} /> : <p class="empty quiet">No step is of that kind.</p>}
        </section>
      </div>
    </div>
  );
}
