/** Waits for what a step names to be in the page. */

import { type Control, describeControl } from "../../core/journey/control.ts";
import { capitalise, describe } from "../../core/trace/describe.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isDisabled } from "../../core/trace/tree.ts";
import { pause } from "../driver/waiting.ts";
import type { Session } from "../session/session.ts";
import { describeCandidates, describeNearest, matching, onShow } from "./match.ts";
import { readLines } from "./page-text.ts";
import { Stuck } from "./stuck.ts";

/** Each look is a step of the timeline, so they are not taken as fast as they could be. */
const LOOK_EVERY_MS = 300;

export class Seeker {
  readonly #session: Session;
  readonly #timeoutMs: number;

  constructor(session: Session, timeoutMs: number) {
    this.#session = session;
    this.#timeoutMs = timeoutMs;
  }

  /** Resolves to whether it came true in time. */
  async until(isThere: () => boolean | Promise<boolean>): Promise<boolean> {
    const deadline = performance.now() + this.#timeoutMs;
    while (!(await isThere())) {
      if (performance.now() > deadline) return false;
      await pause(LOOK_EVERY_MS);
      await this.#session.act({ wait: true });
    }
    return true;
  }

  /** The one enabled control with this name. `wanted` narrows the search to what the step can use. */
  async find(control: Control, wanted: (node: NodeFacts) => unknown = () => true): Promise<NodeFacts> {
    const session = this.#session;
    const among = (): NodeFacts[] => onShow(session.state).filter(wanted);
    let found: NodeFacts[] = [];
    await this.until(async () => {
      found = matching(session.state, control, among(), control.near ? await readLines(session) : []);
      return found.some(({ id }) => !isDisabled(session.state, id));
    });
    const [node, ...others] = found;
    const { state } = session;
    if (!node) {
      const subject = `${control.role ? "" : "control "}${describeControl(control)}`;
      throw new Stuck("astray", `The page has no ${subject}. ${describeNearest(among(), control.name)}`);
    }
    if (others.length > 0) {
      const candidates = describeCandidates(state, found);
      throw new Stuck("astray", `${found.length} controls match: ${candidates}. Say which with role, near or nth.`);
    }
    if (isDisabled(state, node.id)) throw new Stuck("astray", `${capitalise(describe(node))} is disabled.`);
    return node;
  }
}
