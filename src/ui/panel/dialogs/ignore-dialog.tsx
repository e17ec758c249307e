import type { VNode } from "preact";
import { problemOfItem } from "../../../core/findings/entries.ts";
import { withIgnore } from "../../../core/findings/gate/baseline.ts";
import { ElementLabel } from "../../finding/element-label.tsx";
import { changeBaseline, homeOf } from "../state/baseline.ts";
import { say } from "../state/messages.ts";
import type { Standing } from "../state/standing.ts";
import { Modal } from "./modal.tsx";

export function IgnoreDialog({ finding, rule, run }: Standing): VNode {
  async function ignore(form: FormData): Promise<void> {
    const reason = String(form.get("reason")).trim();
    if (!reason) throw new Error("Give a reason, for whoever reads the baseline later.");
    await changeBaseline(homeOf(finding, run), (stored) => withIgnore(stored, finding, reason));
    say("Ignored on this site.");
  }

  return (
    <Modal title="Ignore this finding" action="Ignore" onSubmit={ignore}>
      <p>
        {problemOfItem({ finding, rule })}: <ElementLabel {...finding.target} />
      </p>
      <label class="field">
        Reason
        <input type="text" name="reason" aria-required="true" autocomplete="off" />
      </label>
      <p class="quiet">To share your ignores with CI, save the baseline file from Settings.</p>
    </Modal>
  );
}
