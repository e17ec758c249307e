import type { VNode } from "preact";
import { mergeBaselines, printBaseline, readBaseline } from "../../../core/findings/gate/baseline.ts";
import { plural } from "../../../core/trace/plural.ts";
import { Button } from "../../widgets/button.tsx";
import { FileButton } from "../../widgets/file-button.tsx";
import { saveFile } from "../../widgets/save-file.ts";
import { Modal } from "../dialogs/modal.tsx";
import { baseline, changeBaseline, forgetBaseline } from "../state/baseline.ts";
import { attempt, say } from "../state/messages.ts";
import { openDialog } from "../state/shown.ts";
import { site } from "../state/tab.ts";

/** The browser gives all of an extension's settings 10 MB. */
const MAX_BASELINE_MB = 4;

async function load(file: File): Promise<void> {
  if (file.size > MAX_BASELINE_MB * 2 ** 20) throw new Error(`${file.name} is larger than ${MAX_BASELINE_MB} MB.`);
  const loaded = readBaseline(new Uint8Array(await file.arrayBuffer()), file.name);
  await changeBaseline(site.value, (own) => mergeBaselines(own, loaded));
  say(`Loaded ${file.name}.`);
}

const save = (): void => say(`Saved ${saveFile("tabwitness.baseline.json", printBaseline(baseline.value))}`);

const askToForget = (): void =>
  openDialog(
    <Modal title="Forget the baseline" action="Forget" onSubmit={forgetBaseline}>
      <p>
        This site's ignores, judgements and known findings are removed from this browser. Saved files stay as they are.
      </p>
    </Modal>,
  );

export function BaselineSettings(): VNode {
  const { ignores, reviews = [], findings } = baseline.value;
  const empty = ignores.length + reviews.length + findings.length === 0;
  return (
    <section>
      <h2>Ignores and baseline</h2>
      <p>
        {plural(ignores.length, "ignore")}, {plural(reviews.length, "judgement")},{" "}
        {plural(findings.length, "known finding")}.{" "}
        <span class="quiet">
          The file is the one that <code class="flag">--baseline</code> reads. Load your team's before you save over it.
        </span>
      </p>
      <div class="row">
        <FileButton accept=".json" icon="upload" onFile={(file) => attempt(() => load(file))}>
          Load file…
        </FileButton>
        <Button icon="download" disabled={empty} onClick={save}>
          Save file
        </Button>
        <Button disabled={empty} onClick={askToForget}>
          Forget…
        </Button>
      </div>
    </section>
  );
}
