/** Browsing as a keyboard and screen-reader user does: no click, no coordinates, no picture. */
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { JUMP_KINDS } from "../../core/model/browse-mode.ts";
import {
  type BrowseOrder,
  type BrowseReply,
  browseOrderSchema,
  type KeyOutcome,
  listingSchema,
} from "../../core/protocol/browsing.ts";
import type { SideEffect } from "../../core/trace/observation.ts";
import { parseKeys } from "../keys.ts";
import type { RunOptions } from "../options.ts";
import { answerOf, failureOf, fromPage } from "./answer.ts";
import { type FindingStore, summaryOf } from "./finding-store.ts";
import { pageSchema } from "./finding-tools.ts";
import { Visit, VisitEnded } from "./visit.ts";
import { checkPage } from "./workspace.ts";

/** Each key gets a line of the answer, and may take a patient wait. */
const MOST_KEYS = 50;
const LONGEST_TEXT = 1_000;
const LINES_PER_ANSWER = 80;
const TOLD_PER_KEY = 5;

const JUMP_KEY = new RegExp(`("[^"]*")|\\bnext(${JUMP_KINDS.join("|")})\\b,?`, "gi");

/** The keys of `check --keys`, and a screen reader's jumps. */
function browseKeys(keys: string): object[] {
  const actions: object[] = [];
  let from = 0;
  for (const { 0: whole, 2: kind, index } of keys.matchAll(JUMP_KEY)) {
    if (!kind) continue;
    actions.push(...parseKeys(keys.slice(from, index)), { next: kind.toLowerCase() });
    from = index + whole.length;
  }
  return [...actions, ...parseKeys(keys.slice(from))];
}

function describeEffect(effect: SideEffect): string {
  if (effect.kind === "blocked-write") return `held back a write: ${effect.method} ${effect.endpoint}`;
  if (effect.kind === "navigation") return `${effect.held ? "kept from going" : "went"} to ${effect.url}`;
  return effect.kind === "browser-dialog" ? `dismissed an alert: ${effect.message}` : `cancelled: ${effect.kind}`;
}

function keyLines({ action, focus, spoken, announced, effects, findings }: KeyOutcome, visit: Visit): string[] {
  const details = [
    ...(spoken.length > 0 ? [`spoken: ${spoken.join(". ")}`] : []),
    ...announced.slice(0, TOLD_PER_KEY).map((text) => `announced: ${text}`),
    ...effects.slice(0, TOLD_PER_KEY).map(describeEffect),
  ];
  return [
    fromPage(`${action}: focus on ${focus}`),
    ...details.map((detail) => fromPage(`  ${detail}`)),
    ...findings.flatMap((id) => [visit.finding(id) ?? []].flat().flatMap(summaryOf)),
  ];
}

function listLines(lines: string[], from: number): string[] {
  const shown = lines.slice(from - 1, from - 1 + LINES_PER_ANSWER);
  const next = from + shown.length;
  if (shown.length === 0) return [lines.length === 0 ? "There are none." : `There are only ${lines.length}.`];
  return [
    ...shown.map(fromPage),
    ...(next <= lines.length ? [`${lines.length - next + 1} more. Go on with from: ${next}.`] : []),
  ];
}

/** Returns the function that closes whatever is open. */
export function addBrowsingTools(
  server: McpServer,
  findingStore: FindingStore,
  options: RunOptions,
): () => Promise<void> {
  let visit: Visit | undefined;
  let turn: Promise<unknown> = Promise.resolve();

  /** A client may send calls side by side, and a page has one keyboard. */
  function inTurn(work: () => Promise<CallToolResult>): Promise<CallToolResult> {
    const done = turn.then(work);
    turn = Promise.allSettled([done]);
    return done;
  }

  async function close(): Promise<void> {
    const closing = visit;
    visit = undefined;
    await closing?.close();
  }

  async function ask(order?: BrowseOrder, more: (reply: BrowseReply) => string[] = () => []): Promise<CallToolResult> {
    const open = visit;
    if (!open) throw new Error("No page is open. Call open first.");
    try {
      const reply = await open.ask(order);
      const refusal = reply.refused
        ? ["Stopped: the next key may log out, delete, pay or send, or is outside the scope."]
        : [];
      return answerOf([...reply.keys.flatMap((key) => keyLines(key, open)), ...refusal, ...more(reply)]);
    } catch (error) {
      if (!(error instanceof VisitEnded)) throw error;
      visit = undefined;
      return failureOf("The page is not open.", error.message);
    }
  }

  server.registerTool(
    "open",
    {
      description: "Opens a page to browse by keyboard, in place of any that is open. Open it again to see an edit.",
      inputSchema: { page: pageSchema },
    },
    ({ page }) =>
      inTurn(async () => {
        checkPage(page);
        await close();
        visit = new Visit(page, options, (outcome) => findingStore.file(outcome));
        return ask();
      }),
  );

  server.registerTool(
    "press",
    {
      description:
        "Presses real keys. For each, tells where focus went, what a screen reader would say, and any fault.",
      inputSchema: {
        keys: z
          .string()
          .describe(
            'Key names, such as "Tab Tab Enter", "Shift+Tab", "ArrowDown ×3" or "Back". NextHeading, NextLandmark, NextField and NextLink jump as a screen reader does.',
          ),
      },
    },
    ({ keys }) =>
      inTurn(() => {
        const actions = browseKeys(keys);
        if (actions.length === 0 || actions.length > MOST_KEYS) throw new Error(`Give from 1 to ${MOST_KEYS} keys.`);
        const order = browseOrderSchema.safeParse({ actions }).data;
        if (!order) throw new Error("Text cannot hold a tab or a line break. Press Tab or Enter.");
        return ask(order);
      }),
  );

  server.registerTool(
    "type",
    {
      description: "Types text where focus is.",
      inputSchema: {
        text: z
          .string()
          .min(1)
          .max(LONGEST_TEXT)
          .regex(/^[^\t\r\n]*$/, "Use press for Tab and Enter."),
      },
    },
    ({ text }) => inTurn(() => ask({ actions: [{ text }] })),
  );

  server.registerTool(
    "list",
    {
      description:
        "Lists the open page's headings, landmarks or controls by name, role and state, or reads all its text in order.",
      inputSchema: {
        what: listingSchema,
        from: z.int().positive().optional().describe("The first line to give, from 1."),
      },
      annotations: { readOnlyHint: true },
    },
    ({ what, from = 1 }) =>
      inTurn(() => ask({ actions: [], listing: what }, ({ lines = [] }) => listLines(lines, from))),
  );

  server.registerTool("close", { description: "Closes the open page and its browser." }, () =>
    inTurn(async () => {
      await close();
      return answerOf(["Closed."]);
    }),
  );
  return close;
}
