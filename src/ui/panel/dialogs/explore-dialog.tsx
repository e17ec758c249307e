import type { VNode } from "preact";
import { Banner } from "../../widgets/banner.tsx";
import { Choice } from "../../widgets/fields.tsx";
import { UNSAVED_WORK, type UnsavedWork } from "../page/unsaved-work.ts";
import { consent } from "../state/preferences.ts";
import { Modal } from "./modal.tsx";

export type ExplorePlace = "reload" | "duplicate" | "from-here";

interface ExploreDialogProps {
  /** Whether the user has been told what Explore does. */
  introduced: boolean;
  /** A run goes on as it began, and so cannot switch to "from here". */
  resuming?: boolean;
  unsaved: UnsavedWork | undefined;
  usual: ExplorePlace;
  onExplore(place: ExplorePlace): Promise<void>;
}

export function ExploreDialog({ introduced, resuming, unsaved, usual, onExplore }: ExploreDialogProps): VNode {
  return (
    <Modal
      title={introduced ? "Explore reloads the page" : "What Explore will do"}
      action={resuming ? "Resume exploring" : "Start exploring"}
      onSubmit={(form) => onExplore((form.get("place") as ExplorePlace | null) ?? usual)}
    >
      {!introduced && (
        <ul class="points">
          <li>
            It presses real keys in this tab, as you are logged in,{" "}
            {usual === "reload"
              ? "fills forms with made-up text, and reloads the page often."
              : "from where it is now."}
          </li>
          <li>
            {consent.value.allowWrites
              ? "You allowed writes for this run, so what it does will reach your server."
              : `It holds back requests that write, and ${usual === "reload" ? "works on a copy of" : "holds back changes to"} what the page has stored. A GET that looks harmless and changes data gets through.`}
          </li>
          <li>It stays on this site and keeps you logged in. The browser shows a debugging banner meanwhile.</li>
          <li>It stops at once on Stop, or when you type or click in the page.</li>
        </ul>
      )}
      {unsaved && (
        <>
          <Banner tone="warn">{UNSAVED_WORK[unsaved]}</Banner>
          <fieldset>
            <legend class="visually-hidden">Where to explore</legend>
            <Choice name="place" value="duplicate" checked hint="This tab stays as it is.">
              In a duplicate tab
            </Choice>
            {!resuming && (
              <Choice name="place" value="from-here" checked={false} hint="Its keys may still change what you entered.">
                From here, with no reload
              </Choice>
            )}
            <Choice name="place" value="reload" checked={false}>
              Reload this tab anyway
            </Choice>
          </fieldset>
        </>
      )}
    </Modal>
  );
}
