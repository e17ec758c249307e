import type { VNode } from "preact";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { plural } from "../../../core/trace/plural.ts";
import { siteOf } from "../../../extension/preferences.ts";
import { Choice } from "../../widgets/fields.tsx";
import { attempt } from "../state/messages.ts";
import { changeSettings, preferences } from "../state/preferences.ts";
import { site } from "../state/tab.ts";

/** The endpoints that a run was kept from writing to. Those of this site's own runs can be let through. */
export function BlockedEndpoints({ run }: { run: RunRecord }): VNode {
  const { allowRequests } = preferences.value.settings;
  const ours = run.kind !== "imported" && siteOf(run.result.url) === site.value;
  return (
    <div>
      {ours && <p class="quiet">Allow only those that change nothing, such as a search by POST.</p>}
      {run.result.blocked.map(({ method, endpoint, count }) => {
        const pattern = `${method} ${endpoint}`;
        const others = allowRequests.filter((other) => other !== pattern);
        const label = (
          <>
            <code>{pattern}</code> <span class="quiet">(held back {plural(count, "time")})</span>
          </>
        );
        if (!ours) return <p key={pattern}>{label}</p>;
        return (
          <Choice
            key={pattern}
            checked={allowRequests.includes(pattern)}
            onChange={(on) => attempt(() => changeSettings({ allowRequests: on ? [...others, pattern] : others }))}
          >
            Allow {label}
          </Choice>
        );
      })}
    </div>
  );
}
