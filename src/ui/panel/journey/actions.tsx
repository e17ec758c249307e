import { decodeText } from "../../../core/files/stored.ts";
import { type JourneyFile, readJourney, settingsFor, variablesOf } from "../../../core/journey/read-journey.ts";
import { journeyFromTimeline, printJourney } from "../../../core/journey/record.ts";
import { isRedacted } from "../../../core/privacy/marks.ts";
import { withoutSecrets } from "../../../core/privacy/url-secrets.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { plural } from "../../../core/trace/plural.ts";
import { siteOf } from "../../../extension/preferences.ts";
import { Banner } from "../../widgets/banner.tsx";
import { drive, stopRun } from "../actions/runs.ts";
import { Modal } from "../dialogs/modal.tsx";
import { findUnsavedWork, UNSAVED_WORK } from "../page/unsaved-work.ts";
import { say } from "../state/messages.ts";
import { currentPreferences } from "../state/preferences.ts";
import { activeRun, client } from "../state/records.ts";
import { openDialog } from "../state/shown.ts";
import { pageUrl, site } from "../state/tab.ts";
import { draft, lastRun, writeDraft } from "./draft.ts";

export const DRAFT_NAME = "journey.yaml";

/** Thousands of steps. A larger file is something else, and would stall the editor. */
const MAX_JOURNEY_KB = 256;

function replaceDraft(text: string, news: string): void {
  const replace = (): void => {
    writeDraft(text);
    say(news);
  };
  if (draft.value.trim() === "" || draft.value === text) replace();
  else {
    openDialog(
      <Modal title="Replace the journey" action="Replace" onSubmit={replace}>
        <p>The one in the editor will be gone, unless you saved it to a file.</p>
      </Modal>,
    );
  }
}

export async function openJourney(file: File): Promise<void> {
  if (file.size > MAX_JOURNEY_KB * 1024) throw new Error(`${file.name} is larger than ${MAX_JOURNEY_KB} KB.`);
  replaceDraft(decodeText(new Uint8Array(await file.arrayBuffer()), file.name), `Opened ${file.name}.`);
}

/** Ends the Watch first, if it is still on: its last step is not in the timeline until then. */
export async function journeyFromWatch({ id, result }: RunRecord): Promise<void> {
  if (activeRun.value?.id === id) await stopRun();
  const timeline = await client.send({ command: "getTimeline", runId: id });
  const journey = journeyFromTimeline(timeline, { name: "My journey", url: withoutSecrets(result.url) });
  if (journey.steps.length === 0)
    throw new Error("Nothing was recorded. Use a control in the page: Tab alone is no step.");
  replaceDraft(
    printJourney(journey),
    [`Recorded ${plural(journey.steps.length, "step")}.`, ...journey.notes].join(" "),
  );
}

async function start(file: JourneyFile, secrets: Record<string, string>): Promise<void> {
  const { settings } = await currentPreferences();
  const { url: written = "" } = file.journey;
  const url = (written.startsWith("/") && URL.parse(written, pageUrl.value)?.href) || written;
  const isLoadable = !settings.fromHere && siteOf(url) === site.value && !isRedacted(url);
  const text = draft.value;
  const { id } = await drive({
    url: isLoadable ? url : undefined,
    task: { kind: "journey", ...file, secrets },
    settings: { ...settings, ...settingsFor(file.journey) },
  });
  lastRun.value = { id, text };
}

/** Asks first for the text of its variables, and if the reload might lose something. */
export async function runJourney(): Promise<void> {
  const file = readJourney(draft.value, DRAFT_NAME);
  const variables = [...variablesOf(file.journey).keys()];
  const unsaved = (await currentPreferences()).settings.fromHere ? undefined : await findUnsavedWork();
  if (!unsaved && variables.length === 0) return start(file, {});
  const submit = (form: FormData): Promise<void> =>
    start(file, Object.fromEntries(variables.map((name) => [name, String(form.get(name))])));
  openDialog(
    <Modal title="Run the journey" action="Run" onSubmit={submit}>
      {unsaved && <Banner tone="warn">{UNSAVED_WORK[unsaved]}</Banner>}
      {variables.length > 0 && <p>It types these. They are used for this run, and not stored.</p>}
      {variables.map((name) => (
        <label key={name} class="field">
          {name}
          <input type="password" name={name} required autocomplete="off" />
        </label>
      ))}
    </Modal>,
  );
}
