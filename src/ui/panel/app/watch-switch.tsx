import type { VNode } from "preact";
import { Switch } from "../../widgets/switch.tsx";
import { toggleWatch } from "../actions/runs.ts";
import { attempt } from "../state/messages.ts";
import { activeRun, drivenRun } from "../state/records.ts";

export function WatchSwitch(): VNode {
  return (
    <Switch
      on={activeRun.value?.kind === "watch"}
      disabled={Boolean(drivenRun.value)}
      title="Judge your own keys as you use the page"
      onToggle={() => attempt(toggleWatch)}
    >
      Watch
    </Switch>
  );
}
