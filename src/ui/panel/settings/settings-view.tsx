import type { VNode } from "preact";
import { DEFAULT_PREFERENCES, hasBudget } from "../../../extension/preferences.ts";
import { Button } from "../../widgets/button.tsx";
import { Choice, TextField } from "../../widgets/fields.tsx";
import { selectedInElements } from "../page/elements-panel.ts";
import { attempt, say } from "../state/messages.ts";
import { changePreferences, changeSettings, consent, preferences } from "../state/preferences.ts";
import { shownRun } from "../state/shown.ts";
import { site } from "../state/tab.ts";
import { BaselineSettings } from "./baseline-settings.tsx";
import { BlockedEndpoints } from "./blocked-endpoints.tsx";
import { PropertySettings } from "./property-settings.tsx";
import { readBudget, readLines, readSeed, readSelector, readSelectors } from "./typed-values.ts";

const set = (change: Parameters<typeof changeSettings>[0]): Promise<void> => attempt(() => changeSettings(change));

function setBudget(chosenMs: number | undefined): Promise<void> {
  const settings = { ...preferences.value.settings, budgetMs: chosenMs ?? DEFAULT_PREFERENCES.settings.budgetMs };
  return attempt(() => changePreferences({ settings, hasBudget: chosenMs !== undefined }));
}

function Exploring(): VNode {
  const { budgetMs, strategy, seed, fromHere, allowTyping, screenshots } = preferences.value.settings;
  return (
    <section>
      <h2>Explore</h2>
      <div class="row top">
        <TextField
          kind="number"
          label="Budget, in seconds"
          hint={strategy === "random" ? "Empty: 30 seconds." : "Empty: to the end, or for five minutes."}
          value={hasBudget(preferences.value) ? String(budgetMs / 1000) : ""}
          onCommit={(text) => setBudget(text ? readBudget(text) : undefined)}
        />
        <label class="field">
          Strategy
          <select
            value={strategy}
            onChange={(event) => set({ strategy: event.currentTarget.value === "random" ? "random" : "guided" })}
          >
            <option value="guided">Guided</option>
            <option value="random">Random</option>
          </select>
        </label>
        {strategy === "random" && (
          <TextField
            kind="number"
            label="Seed"
            value={String(seed)}
            onCommit={(text) => set({ seed: readSeed(text) })}
          />
        )}
      </div>
      <Choice checked={screenshots} onChange={(on) => set({ screenshots: on })}>
        Take before and after pictures
      </Choice>
      <Choice
        checked={fromHere}
        hint="Starts from the page as it is, and never reloads it."
        onChange={(on) => set({ fromHere: on, allowTyping: false })}
      >
        From here
      </Choice>
      {fromHere && (
        <Choice
          checked={allowTyping}
          hint="What it types stays in the page, which may save it after the run."
          onChange={(on) => set({ allowTyping: on })}
        >
          Let it type
        </Choice>
      )}
    </section>
  );
}

async function scopeToSelection(): Promise<void> {
  const selector = await selectedInElements();
  await changeSettings({ include: [selector] });
  say(`Scoped to ${selector}`);
}

function Scope(): VNode {
  const { settings } = preferences.value;
  const selectors = (key: "include" | "exclude" | "redact", label: string): VNode => (
    <TextField
      kind="lines"
      label={label}
      value={settings[key].join("\n")}
      onCommit={(text) => set({ [key]: readSelectors(text) })}
    />
  );
  return (
    <section>
      <h2>Scope</h2>
      <p class="quiet">CSS selectors, one to a line.</p>
      {selectors("include", "Test only")}
      <div>
        <Button icon="code" onClick={() => attempt(scopeToSelection)}>
          Use the element selected in Elements
        </Button>
      </div>
      {selectors("exclude", "Leave alone")}
      {selectors("redact", "Keep out of pictures and reports")}
      <TextField
        label="Before the first key, wait for"
        value={settings.ready ?? ""}
        onCommit={(text) => set({ ready: text ? readSelector(text) : undefined })}
      />
    </section>
  );
}

function Writes(): VNode {
  const { allowWrites, allowDestructive } = consent.value;
  const agree = (writes: boolean, destructive: boolean): void => {
    consent.value = { allowWrites: writes, allowDestructive: destructive };
  };
  const run = shownRun.value;
  return (
    <section>
      <h2>Writes</h2>
      <TextField
        kind="lines"
        label="Allowed endpoints"
        hint="One to a line, such as POST /api/search or /auth/*. Other writes are held back."
        value={preferences.value.settings.allowRequests.join("\n")}
        onCommit={(text) => set({ allowRequests: readLines(text) })}
      />
      {run && run.result.blocked.length > 0 && <BlockedEndpoints run={run} />}
      <Choice checked={allowWrites} hint="Only for data that you can lose." onChange={(on) => agree(on, false)}>
        Allow all writes, for the next run only
      </Choice>
      {allowWrites && (
        <Choice checked={allowDestructive} onChange={(on) => agree(true, on)}>
          Also press controls that delete, pay or send
        </Choice>
      )}
    </section>
  );
}

function Watching(): VNode {
  const { watchOverlay, watchPictures } = preferences.value;
  return (
    <section>
      <h2>Watch</h2>
      <Choice checked={watchOverlay} onChange={(on) => attempt(() => changePreferences({ watchOverlay: on }))}>
        Draw the Tab path, speech and faults in the page
      </Choice>
      <Choice
        checked={watchPictures}
        hint="From the next Watch on. Fields are masked, and nothing is drawn in the page."
        onChange={(on) => attempt(() => changePreferences({ watchPictures: on }))}
      >
        Take pictures while watching
      </Choice>
    </section>
  );
}

export function SettingsView(): VNode {
  return (
    <div class="page" key={site.value}>
      <p class="quiet">
        Remembered for <strong>{site.value || "this page"}</strong>
      </p>
      <div class="settings">
        <div>
          <Exploring />
          <Watching />
        </div>
        <div>
          <Scope />
        </div>
        <div>
          <Writes />
          <BaselineSettings />
        </div>
      </div>
      <PropertySettings />
    </div>
  );
}
