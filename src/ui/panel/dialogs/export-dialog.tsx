import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { problemOfItem } from "../../../core/findings/entries.ts";
import { isDismissed } from "../../../core/findings/review.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { BUNDLE_NOTICE, type BundlePreview, previewBundle } from "../../../core/report/bundle/preview.ts";
import type { Contents } from "../../../core/report/contents.ts";
import { plural } from "../../../core/trace/plural.ts";
import { ElementLabel } from "../../finding/element-label.tsx";
import { isPicture } from "../../finding/picture.ts";
import { Banner } from "../../widgets/banner.tsx";
import { Button } from "../../widgets/button.tsx";
import { Choice } from "../../widgets/fields.tsx";
import { EXPORT_FORMATS, type ExportFormat, gatherContents, isTest, saveExport } from "../actions/export.ts";
import { say } from "../state/messages.ts";
import { openDialog, standings } from "../state/shown.ts";
import { isOpen, type Standing } from "../state/standing.ts";
import { Modal } from "./modal.tsx";

interface ExportDialogProps {
  run: RunRecord;
  items: readonly Standing[];
  contents: Contents;
  chosen: string[];
}

function Pictures({ screenshots }: Pick<BundlePreview, "screenshots">): VNode | null {
  const pictures = screenshots.filter(isPicture);
  if (pictures.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
    <section class="pictures" aria-label="Pictures in the export" tabIndex={0}>
      {pictures.map((source, index) => (
        <img key={index} src={source} alt={`The page, ${index + 1} of ${pictures.length}`} loading="lazy" />
      ))}
    </section>
  );
}

function ExportDialog({ run, items, contents, chosen }: ExportDialogProps): VNode {
  const [format, setFormat] = useState<ExportFormat>("bundle");
  const [findingIds, setFindingIds] = useState(chosen);
  const [withPictures, setWithPictures] = useState(true);
  const rich = format === "bundle" || format === "html";
  const ignoredIds = items.filter(({ ignoredBecause }) => ignoredBecause).map(({ finding }) => finding.id);
  const selection = { findingIds, ignoredIds, screenshots: rich && withPictures };
  const preview = previewBundle(contents, selection);
  const all = findingIds.length === items.length;
  const save = async (): Promise<void> => say(`Saved ${await saveExport(format, run, contents, selection)}`);
  return (
    <Modal title="Export" action="Save" onSubmit={save}>
      <label class="field">
        Format
        <select value={format} onChange={(event) => setFormat(event.currentTarget.value as ExportFormat)}>
          {Object.entries(EXPORT_FORMATS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {isTest(format) ? (
        <p class="quiet">The test replays one finding's keys. It fails until the fault is fixed.</p>
      ) : (
        <Banner tone="plain">
          {rich ? BUNDLE_NOTICE : "A report holds names and text from the page."}{" "}
          {rich && `This one has ${plural(preview.screenshots.length, "picture")} of ${preview.pages.join(", ")}`}
        </Banner>
      )}
      {items.length > 0 && (
        <div>
          <div class="row spread">
            <span role="status">
              {findingIds.length} of {plural(items.length, "finding")}
            </span>
            <Button look="link" onClick={() => setFindingIds(all ? [] : items.map(({ finding }) => finding.id))}>
              {all ? "Choose none" : "Choose all"}
            </Button>
          </div>
          <fieldset class="pick-list" aria-label="Findings to export">
            {items.map(({ finding, finding: { id, target }, rule }) => (
              <Choice
                key={id}
                checked={findingIds.includes(id)}
                onChange={(on) => setFindingIds(on ? [...findingIds, id] : findingIds.filter((other) => other !== id))}
              >
                {problemOfItem({ finding, rule })}: <ElementLabel {...target} />
              </Choice>
            ))}
          </fieldset>
        </div>
      )}
      {rich && previewBundle(contents).screenshots.length > 0 && (
        <Choice checked={withPictures} onChange={setWithPictures}>
          Include pictures
        </Choice>
      )}
      <Pictures screenshots={preview.screenshots} />
    </Modal>
  );
}

/** Without `only`, the findings that are open or were dismissed with a reason are chosen to begin with. */
export async function askToExport(run: RunRecord, only?: Standing): Promise<void> {
  const items = standings.value.filter((item) => item.run.id === run.id);
  const chosen = (only ? [only] : items.filter((item) => isOpen(item) || isDismissed(item.finding.review))).map(
    ({ finding }) => finding.id,
  );
  const listed = only ? [only, ...items.filter(({ finding }) => finding.id !== only.finding.id)] : items;
  openDialog(<ExportDialog run={run} items={listed} contents={await gatherContents(run, listed)} chosen={chosen} />);
}
