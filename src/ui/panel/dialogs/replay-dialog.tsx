import type { VNode } from "preact";
import type { Finding } from "../../../core/findings/finding.ts";
import { plural } from "../../../core/trace/plural.ts";
import { siteOf } from "../../../extension/preferences.ts";
import { Banner } from "../../widgets/banner.tsx";
import { Choice } from "../../widgets/fields.tsx";
import { UNSAVED_WORK, type UnsavedWork } from "../page/unsaved-work.ts";
import { site } from "../state/tab.ts";
import { Modal } from "./modal.tsx";

export interface ReplayStart {
  /** Without one, the replay starts on the page as it is. */
  url: string | undefined;
  witness: Finding["witness"];
}

interface ReplayDialogProps {
  manner: string;
  finding: Finding;
  /** Where it was found. */
  url: string;
  unsaved: UnsavedWork | undefined;
  onStart(start: ReplayStart): Promise<void>;
}

/** The same page on the site that is open: a bundle from staging is replayed on the developer's own build. */
function onThisSite(url: string): string | undefined {
  const parsed = URL.parse(url);
  if (!parsed?.protocol.startsWith("http") || !site.value.startsWith("http")) return undefined;
  return siteOf(url) === site.value ? undefined : site.value + parsed.pathname + parsed.search + parsed.hash;
}

export function ReplayDialog({ manner, finding, url, unsaved, onStart }: ReplayDialogProps): VNode {
  const { witness, prerequisites = [] } = finding;
  const addresses = [onThisSite(url) ?? [], URL.canParse(url) ? url : []].flat();

  const submit = (form: FormData): Promise<void> =>
    onStart({
      url: String(form.get("url")) || undefined,
      witness: witness.map((action, index) =>
        "typed" in action ? { text: String(form.get(`text-${index}`)) } : action,
      ),
    });

  return (
    <Modal title={`${manner}: before it starts`} action={manner} onSubmit={submit}>
      {unsaved && <Banner tone="warn">{UNSAVED_WORK[unsaved]}</Banner>}
      {prerequisites.length > 0 && (
        <>
          <p>Its keys alone may not lead to the fault:</p>
          <ul class="points">
            {prerequisites.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </>
      )}
      {witness.map(
        (action, index) =>
          "typed" in action && (
            <label key={index} class="field">
              Text for step {index + 1}, where {plural(action.typed, "character")} went unrecorded
              <input type="text" name={`text-${index}`} required autocomplete="off" />
              <span class="quiet">It is used for this replay, and redacted from what is stored.</span>
            </label>
          ),
      )}
      <fieldset>
        <legend>Start from</legend>
        {addresses.map((address, index) => (
          <Choice key={address} name="url" value={address} checked={index === 0}>
            A fresh load of <code>{address}</code>
          </Choice>
        ))}
        <Choice
          name="url"
          value=""
          checked={addresses.length === 0}
          hint="Put it in the state that the keys begin from."
        >
          The page as it is now
        </Choice>
      </fieldset>
    </Modal>
  );
}
