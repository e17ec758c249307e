import type { ComponentChildren, VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { problemOfItem } from "../../core/findings/entries.ts";
import type { Evidence } from "../../core/findings/evidence.ts";
import { Icon } from "../widgets/icon.tsx";
import { Tabs } from "../widgets/tabs.tsx";
import { Fix } from "./fix.tsx";
import type { Listed, Section } from "./listing.ts";
import { Marks } from "./marks.tsx";
import { Overview } from "./overview.tsx";
import { SeverityChip } from "./severity-chip.tsx";
import { Snapshots } from "./snapshots.tsx";
import { Transcript } from "./transcript.tsx";
import { WitnessStepper } from "./witness-stepper.tsx";

const TABS = ["Overview", "Evidence", "Transcript", "Fix"] as const;

/** For the tabs and a picture. */
const LEAST_ROOM_PX = 220;

const STANDING: Record<Section, string> = {
  violation: "Violation",
  review: "Needs review",
  fixed: "Fixed",
  ignored: "Ignored",
};

interface FindingDetailProps {
  item: Listed;
  evidence: Evidence | undefined;
  /** The evidence has been asked for, and has not come yet. */
  loading?: boolean;
  /** Opens a position in the source, such as "src/menu.js:12:5". */
  onOpenSource?(position: string): void;
  /** Actions and notes, shown under the message. */
  children?: ComponentChildren;
}

export function FindingDetail({ item, evidence, loading, onOpenSource, children }: FindingDetailProps): VNode {
  const { finding, rule, section, marks } = item;
  const [tab, setTab] = useState<(typeof TABS)[number]>("Overview");
  const titleId = useId();
  const head = useRef<HTMLDivElement>(null);
  function open(name: typeof tab): void {
    setTab(name);
    // Where the heading takes most of the pane, what was asked for would be below its edge.
    const [pane, height] = [head.current?.closest(".split-detail"), head.current?.offsetHeight ?? 0];
    if (pane && pane.clientHeight < height + LEAST_ROOM_PX) requestAnimationFrame(() => pane.scrollTo({ top: height }));
  }
  const missing = !loading && <p class="quiet">No recording was kept of this finding.</p>;
  return (
    <section class="finding-detail" aria-labelledby={titleId}>
      <div class="detail-head" ref={head}>
        <div class="row">
          <Icon name={section} />
          <h2 id={titleId}>
            <span class="visually-hidden">{STANDING[section]}: </span>
            {problemOfItem(item)}
          </h2>
          <SeverityChip item={item} />
          <Marks marks={marks} />
        </div>
        <p class="message">{finding.message}</p>
        {children}
      </div>
      <Tabs label="Finding" names={TABS} selected={tab} onSelect={open}>
        {tab === "Overview" && <Overview finding={finding} rule={rule} onOpenSource={onOpenSource} />}
        {tab === "Evidence" && evidence && (
          <>
            <Snapshots evidence={evidence} property={rule.id} />
            {evidence.steps.length > 1 && (
              <>
                <h3>Key by key</h3>
                <WitnessStepper key={finding.id} evidence={evidence} />
              </>
            )}
          </>
        )}
        {tab === "Evidence" && !evidence && missing}
        {tab === "Transcript" &&
          (evidence?.steps.length ? (
            <Transcript steps={evidence.steps.map(({ entry }) => entry)} findingId={evidence.findingId} />
          ) : (
            missing
          ))}
        {tab === "Fix" && <Fix finding={finding} rule={rule} />}
      </Tabs>
    </section>
  );
}
