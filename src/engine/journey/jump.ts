import { type JumpKind, nextOfKind } from "../../core/model/browse-mode.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";

/** Moves on as a screen reader's jump key does, so that the next Tab goes on from there. Nothing if there is none left. */
export async function jump(session: Session, kind: JumpKind): Promise<JudgedStep | undefined> {
  const target = nextOfKind(session.state, kind);
  return target && session.act({ focus: locatorOf(session.state, target) });
}
