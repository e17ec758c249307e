import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Contents } from "../../core/report/contents.ts";
import { type JudgedGroup, summarize } from "../../core/report/summary.ts";
import { describeJudgement, NOT_CONFORMANCE } from "../../core/report/wording.ts";
import { FindingBrowser } from "../finding/finding-browser.tsx";
import { FindingDetail } from "../finding/finding-detail.tsx";
import { focusFindingList } from "../finding/finding-list.tsx";
import { type Listed, listFindings, type Mark } from "../finding/listing.ts";
import { Icon } from "../widgets/icon.tsx";
import { Tabs } from "../widgets/tabs.tsx";
import { Pages } from "./pages.tsx";

function listed({ finding, rule, judgement }: JudgedGroup): Listed[] {
  const { status, fails } = judgement;
  const standing = status?.replace("-", " ") ?? (finding.tier === "violation" && !fails ? "not gated" : undefined);
  const marks: Mark[] = standing ? [{ text: standing, tone: fails ? "bad" : "neutral" }] : [];
  return listFindings([finding], rule ? [rule] : []).map((item) =>
    status === "ignored" ? { ...item, section: "ignored" } : { ...item, marks },
  );
}

interface FindingsProps extends Pick<Contents, "evidence"> {
  groups: readonly JudgedGroup[];
  items: readonly Listed[];
  selectedId: string;
  onSelect(id: string): void;
}

function Findings({ groups, items, evidence, selectedId, onSelect }: FindingsProps): VNode {
  if (items.length === 0) return <p class="empty quiet">There are no findings. Pages shows what was tested.</p>;

  function detail(item: Listed): VNode {
    const group = groups.find(({ finding }) => finding === item.finding);
    const others = group?.urls.filter((url) => url !== group.run.url) ?? [];
    return (
      <FindingDetail item={item} evidence={evidence.find(({ findingId }) => findingId === item.finding.id)}>
        <p class="quiet">On {item.finding.url ?? group?.run.url}</p>
        {others.length > 0 && (
          <details>
            <summary>And on {others.length} more</summary>
            <p class="keep-lines">{others.join("\n")}</p>
          </details>
        )}
        {group?.judgement.reason && <p class="quiet">Gate: {describeJudgement(group.judgement)}</p>}
      </FindingDetail>
    );
  }

  return <FindingBrowser items={items} selectedId={selectedId} onSelect={onSelect} detail={detail} />;
}

const OUTCOME_ICONS = { passed: "fixed", failed: "violation", error: "review" } as const;

export function Viewer({ report, evidence }: Contents): VNode {
  const summary = useMemo(() => summarize(report), [report]);
  const { groups, runs, baselineNotes, headline, outcome, complete, tool } = summary;
  const names = ["Findings", "Pages", ...(baselineNotes.length > 0 ? ["Baseline"] : [])];
  const linkedId = (): string | undefined =>
    groups.find(({ finding }) => `#${finding.id}` === location.hash)?.finding.id;
  const [tab, setTab] = useState(linkedId() || (groups.length > 0 && outcome !== "error") ? "Findings" : "Pages");
  const counts = { Findings: groups.length, Pages: runs.length, Baseline: baselineNotes.length };
  const items = useMemo(() => groups.flatMap(listed), [groups]);
  const [selectedId, setSelectedId] = useState(location.hash.slice(1));

  function onSelect(id: string): void {
    setSelectedId(id);
    // So that a link can name a finding.
    history.replaceState(null, "", `#${id}`);
  }

  function showFinding(id: string): void {
    onSelect(id);
    setTab("Findings");
    focusFindingList();
  }

  useEffect(() => {
    function followLink(): void {
      const id = linkedId();
      if (id) showFinding(id);
    }
    followLink();
    addEventListener("hashchange", followLink);
    return () => removeEventListener("hashchange", followLink);
  }, [groups]);

  return (
    <>
      <header class="row">
        <Icon name={outcome === "passed" && !complete ? "info" : OUTCOME_ICONS[outcome]} />
        <h1>{headline}</h1>
        <span class="quiet">Tabwitness {tool.version}</span>
      </header>
      <main>
        <Tabs label="Report" names={names} selected={tab} onSelect={setTab} counts={counts}>
          {tab === "Findings" && <Findings {...{ groups, items, evidence, selectedId, onSelect }} />}
          {tab === "Pages" && <Pages runs={runs} items={items} onSelect={showFinding} />}
          {tab === "Baseline" && (
            <ul class="sheet">
              {baselineNotes.map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
          )}
        </Tabs>
      </main>
      <footer class="quiet">{NOT_CONFORMANCE}</footer>
    </>
  );
}
