import browser, { type Runtime } from "webextension-polyfill";
import type { RunRecord, WorkerEvent } from "../core/protocol/commands.ts";
import { BLANK, captionOf, type Drawing, drawRequestSchema, outlineOf } from "../core/protocol/drawing.ts";
import { noteGone } from "../engine/driver/waiting.ts";
import { unignored } from "../extension/ignores.ts";
import { siteOf } from "../extension/preferences.ts";
import { loadPreferences } from "../extension/stored-preferences.ts";
import { draw } from "./draw.ts";
import type { Service } from "./service.ts";

/** A picture must show the page as its user sees it, so a Watch that takes pictures draws nothing. */
const drawsInPage = async ({ settings, result }: RunRecord): Promise<boolean> =>
  !settings.screenshots && (await loadPreferences(siteOf(result.url))).watchOverlay;

function watchDrawing(event: WorkerEvent): Drawing | undefined {
  if (event.type === "started") return { ...BLANK, path: true };
  if (event.type === "step" && event.entry.action === "load") return { path: true, caption: captionOf(event.entry) };
  if (event.type === "speech") return { caption: captionOf(event) };
  if (event.type !== "finding" || event.rule.tier !== "violation") return undefined;
  return { outline: { ...outlineOf(event.finding, event.rule), instead: event.finding.target.opener?.selector } };
}

/** Draws what a Watch sees, wipes the page for any other run, and draws what the panel asks for. */
export function serveOverlay(service: Service): void {
  const queues = new Map<number, Promise<unknown>>();

  /** Injecting takes a while, and a late drawing must not undo the wipe that came after it. */
  function inTurn<T>(tabId: number, job: () => Promise<T>): Promise<T | undefined> {
    const turn = (queues.get(tabId) ?? Promise.resolve()).then(job).catch(noteGone);
    queues.set(tabId, turn);
    void turn.then(() => queues.get(tabId) === turn && queues.delete(tabId));
    return turn;
  }

  async function follow(event: WorkerEvent, drawing: Drawing): Promise<unknown> {
    const { runId, tabId, type } = event;
    const watch = (await service.running()).find(({ id, kind }) => id === runId && kind === "watch");
    if (watch && event.type === "finding" && (await unignored(watch.result, [event.finding])).length === 0) return;
    if (watch && (await drawsInPage(watch))) return draw(tabId, drawing);
    return (type === "started" || type === "ended") && draw(tabId, BLANK);
  }

  service.subscribe((event) => {
    const drawing = event.type === "ended" ? {} : watchDrawing(event);
    if (drawing) void inTurn(event.tabId, () => follow(event, drawing));
  });

  // Firefox lets no DevTools page inject scripts.
  browser.runtime.onMessage.addListener((message: unknown, { url }: Runtime.MessageSender) => {
    const request = url?.startsWith(browser.runtime.getURL("/")) && drawRequestSchema.safeParse(message).data;
    return request ? inTurn(request.tabId, () => draw(request.tabId, request.drawing)) : undefined;
  });
}
