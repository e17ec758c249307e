import type { VNode } from "preact";
import { withReview } from "../../../core/findings/gate/baseline.ts";
import type { Review } from "../../../core/findings/review.ts";
import { Choice } from "../../widgets/fields.tsx";
import { changeBaseline, homeOf } from "../state/baseline.ts";
import { say } from "../state/messages.ts";
import type { Standing } from "../state/standing.ts";
import { Modal } from "./modal.tsx";

/** Offered again while the panel is open. */
let lastName = "";

export function ReviewDialog({ finding, run }: Standing): VNode {
  async function judge(form: FormData): Promise<void> {
    const decision = form.get("decision") as Review["decision"] | null;
    const reason = String(form.get("reason")).trim();
    if (!decision) throw new Error("Choose whether to accept or dismiss it.");
    if (!reason) throw new Error("Give a reason, for whoever reads the baseline or the VPAT later.");
    lastName = String(form.get("name")).trim();
    const review: Review = { decision, reason, by: "person", name: lastName || undefined };
    await changeBaseline(homeOf(finding, run), (stored) => withReview(stored, finding, review));
    say(`The finding was ${decision}.`);
  }

  return (
    <Modal title="Judge this finding" action="Save" onSubmit={judge}>
      <p>{finding.message}</p>
      <fieldset>
        <legend class="visually-hidden">Judgement</legend>
        <Choice name="decision" value="accepted" checked={false}>
          Accept: it is a real fault
        </Choice>
        <Choice name="decision" value="dismissed" checked={false}>
          Dismiss: it is not a fault
        </Choice>
      </fieldset>
      <label class="field">
        Reason
        <input type="text" name="reason" aria-required="true" autocomplete="off" />
      </label>
      <label class="field">
        Your name (optional)
        <input type="text" name="name" defaultValue={lastName} autocomplete="name" />
      </label>
      <p class="quiet">It is kept in the baseline, and printed in the VPAT worksheet. It fails no build.</p>
    </Modal>
  );
}
