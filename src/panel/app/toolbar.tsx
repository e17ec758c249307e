import type { VNode } from "preact";
import { explore } from "../actions/explore.tsx";
import { stopRun } from "../actions/runs.ts";
import { attempt } from "../state/messages.ts";
import { drivenRun } from "../state/records.ts";
import { Button } from "../widgets/button.tsx";
import { WatchSwitch } from "./watch-switch.tsx";

export function Toolbar(): VNode {
  const driving = Boolean(drivenRun.value);
  return (
    <div class="toolbar">
      <span class="main-action">
        <Button look="primary" icon={driving ? "stop" : "play"} onClick={() => attempt(driving ? stopRun : explore)}>
          {driving ? "Stop" : "Explore"}
        </Button>
      </span>
      <WatchSwitch />
    </div>
  );
}
