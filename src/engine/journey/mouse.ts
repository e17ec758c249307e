import { mayAct } from "../../core/model/effect.ts";
import { isActivation } from "../../core/trace/action.ts";
import { describe } from "../../core/trace/describe.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isField } from "../../core/trace/roles.ts";
import type { Session } from "../session/session.ts";
import { checkConsent, type Device } from "./device.ts";
import { Stuck } from "./stuck.ts";

/** The other half of a paired run. Text and the keys that a step spells out are still typed. */
export class Mouse implements Device {
  readonly #session: Session;
  /** What a `goTo` has just pointed at: Enter or Space after it means a click. */
  #aimed: NodeFacts | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  async goTo(control: NodeFacts): Promise<void> {
    this.#aimed = control;
    if (control.focusable) await this.#session.act({ focus: locatorOf(this.#session.state, control) });
  }

  async activate(control: NodeFacts): Promise<void> {
    const session = this.#session;
    const target = locatorOf(session.state, control);
    this.#aimed = undefined;
    checkConsent(session, { probe: { kind: "click", target } });
    const { step } = await session.act(
      { pointer: "click", target },
      { patient: (now) => session.tab.requestsInFlight() > 0 || !mayAct(now) },
    );
    const hasLeft = step.observation.keyframe === true;
    if (!step.observation.probe && !hasLeft)
      throw new Stuck("blocked", `The pointer cannot reach ${describe(control)}.`);
  }

  enter(field: NodeFacts): Promise<void> {
    return this.activate(field);
  }

  async open(control: NodeFacts): Promise<void> {
    if (control.states.expanded !== "true") await this.activate(control);
  }

  pick(item: NodeFacts): Promise<void> {
    return this.activate(item);
  }

  async press(key: string): Promise<void> {
    const aimed = this.#aimed;
    this.#aimed = undefined;
    if (aimed && isActivation({ key }) && !(isField(aimed) && key === "Enter")) return this.activate(aimed);
    checkConsent(this.#session, { key });
    await this.#session.press(key, { patient: () => this.#session.tab.requestsInFlight() > 0 });
  }
}
