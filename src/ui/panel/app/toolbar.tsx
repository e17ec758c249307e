import type { VNode } from "preact";
import { Button } from "../../widgets/button.tsx";
import { FileButton } from "../../widgets/file-button.tsx";
import { explore } from "../actions/explore.tsx";
import { importFile } from "../actions/import.ts";
import { stopRun } from "../actions/runs.ts";
import { askToExport } from "../dialogs/export-dialog.tsx";
import { attempt } from "../state/messages.ts";
import { drivenRun } from "../state/records.ts";
import { shownRun } from "../state/shown.ts";
import { WatchSwitch } from "./watch-switch.tsx";

export function Toolbar(): VNode {
  const driving = Boolean(drivenRun.value);
  const run = shownRun.value;
  return (
    <div class="toolbar">
      <span class="main-action">
        <Button
          singleClick
          look="primary"
          icon={driving ? "stop" : "play"}
          onClick={() => attempt(driving ? stopRun : explore)}
        >
          {driving ? "Stop" : "Explore"}
        </Button>
      </span>
      <WatchSwitch />
      <span class="icon-group">
        <FileButton look="flat" icon="upload" accept=".zip,.json" onFile={(file) => attempt(() => importFile(file))}>
          Import
        </FileButton>
        <Button look="flat" icon="download" disabled={!run} onClick={() => attempt(() => run && askToExport(run))}>
          Export
        </Button>
      </span>
    </div>
  );
}
