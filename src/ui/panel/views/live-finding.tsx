import type { VNode } from "preact";
import { siteOf } from "../../../extension/preferences.ts";
import { FindingDetail } from "../../finding/finding-detail.tsx";
import { Banner } from "../../widgets/banner.tsx";
import { askPageForSource } from "../page/component-source.ts";
import { openInSources } from "../page/sources-panel.ts";
import { attempt, say } from "../state/messages.ts";
import { client } from "../state/records.ts";
import { chosenFindingId } from "../state/shown.ts";
import { type Standing, startOf } from "../state/standing.ts";
import { site } from "../state/tab.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { FindingActions } from "./finding-actions.tsx";
import { ReplayNotes } from "./replay-notes.tsx";

function openSource(position: string): void {
  attempt(async () => {
    if (!(await openInSources(position))) say(`The page has not loaded ${position}, or its source map.`);
  });
}

/** A finding of a stored run, beside the page that it may still be on. */
export function LiveFinding({ item }: { item: Standing }): VNode {
  const { finding, run, evidenceRunId, lastReplay, ignoredBecause } = item;
  const evidence = useLoaded(
    `${evidenceRunId} ${finding.id}`,
    () => client.send({ command: "getEvidence", runId: evidenceRunId, findingId: finding.id }),
    `${run.status} ${finding.confirmation} ${finding.witness.length}`,
  );
  const found = useLoaded(
    `${run.id} ${finding.id}`,
    // A page that is between loads cannot answer, and the finding is then shown without its source.
    async () =>
      siteOf(startOf(item)) === site.value && askPageForSource(finding.target.selector).catch(() => undefined),
    run.status,
  );
  const source = finding.target.source ?? (found?.value || undefined);
  const located = { ...item, finding: { ...finding, target: { ...finding.target, source } } };
  // The first finding is shown until one is chosen. It must not give way to another while the user is at work on it.
  const hold = (): void => {
    chosenFindingId.value = finding.id;
  };
  return (
    <div onFocusIn={hold}>
      <FindingDetail
        item={located}
        evidence={evidence?.value}
        loading={!evidence}
        onOpenSource={import.meta.env.FIREFOX ? undefined : openSource}
      >
        {finding.url && <p class="quiet">On {finding.url}</p>}
        {ignoredBecause && <Banner tone="plain">Ignored: {ignoredBecause}</Banner>}
        <FindingActions item={located} evidence={evidence?.value} />
        {lastReplay && <ReplayNotes {...lastReplay} />}
      </FindingDetail>
    </div>
  );
}
