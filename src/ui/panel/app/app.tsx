import type { VNode } from "preact";
import { Tabs } from "../../widgets/tabs.tsx";
import { JourneyView } from "../journey/journey-view.tsx";
import { SettingsView } from "../settings/settings-view.tsx";
import { dialog, shownRun, standings, VIEWS, view } from "../state/shown.ts";
import { isOpen } from "../state/standing.ts";
import { CoverageView } from "../views/coverage-view.tsx";
import { FindingsView } from "../views/findings-view.tsx";
import { RunsView } from "../views/runs-view.tsx";
import { TimelineView } from "../views/timeline-view.tsx";
import { Welcome } from "../views/welcome.tsx";
import { Problem } from "./problem.tsx";
import { StatusBar } from "./status-bar.tsx";
import { Toolbar } from "./toolbar.tsx";

function View(): VNode {
  const run = shownRun.value;
  if (view.value === "Runs") return <RunsView />;
  if (view.value === "Settings") return <SettingsView />;
  if (view.value === "Journey") return <JourneyView />;
  if (!run) return <Welcome />;
  if (view.value === "Timeline") return <TimelineView key={run.id} run={run} />;
  return view.value === "Coverage" ? <CoverageView run={run} /> : <FindingsView run={run} />;
}

export function App(): VNode {
  return (
    <main class="app">
      <h1 class="visually-hidden">Tabwitness</h1>
      <Toolbar />
      <Problem />
      <Tabs
        label="Views"
        names={VIEWS}
        selected={view.value}
        counts={{ Findings: standings.value.filter(isOpen).length }}
        onSelect={(name) => {
          view.value = name;
        }}
      >
        <View />
      </Tabs>
      <StatusBar />
      {dialog.value}
    </main>
  );
}
