/** The answers that DevTools has seen to the user's own writes. They stay in memory, and answer a run's held writes. */
import { type HarEntry, harEntrySchema, recordingsIn, requestIn } from "../../../core/guard/har.ts";
import type { Recording } from "../../../core/guard/recordings.ts";
import { mayChangeData } from "../../../core/guard/write-policy.ts";

type Request = chrome.devtools.network.Request;

const MAX_ENTRIES = 200;
/** DevTools may never answer for a request whose document has gone. */
const CONTENT_WAIT_MS = 1_000;

/** By the time and address of the request, oldest first. DevTools forgets its own list at each navigation. */
const kept = new Map<string, Promise<HarEntry>>();
/** Where the answers to writes have led. */
const redirects = new Set<string>();

function keep(request: Request): void {
  const entry = harEntrySchema.safeParse(request).data;
  const key = `${request.startedDateTime} ${entry?.request.url}`;
  // A write that a run held back has no answer, and must not push out one that has.
  if (
    !entry?.response.status ||
    kept.has(key) ||
    !(mayChangeData(requestIn(entry)) || redirects.delete(entry.request.url))
  )
    return;
  const { response } = entry;
  if (response.redirectURL) redirects.add(URL.parse(response.redirectURL, entry.request.url)?.href ?? "");
  const withContent = new Promise<HarEntry>((resolve) => {
    setTimeout(resolve, CONTENT_WAIT_MS, entry);
    request.getContent((text, encoding) => {
      resolve({ ...entry, response: { ...response, content: { ...response.content, text: text ?? "", encoding } } });
    });
  });
  kept.set(key, withContent);
  for (const oldest of [...kept.keys()].slice(0, -MAX_ENTRIES)) kept.delete(oldest);
}

/** Not through the polyfill, which wraps `getContent` on new requests but not on those of `getHAR`. */
export function followRequests(): void {
  const { network } = chrome.devtools;
  network.getHAR(({ entries }) => {
    for (const entry of entries) keep(entry as Request);
  });
  network.onRequestFinished.addListener(keep);
}

export const recordings = async (): Promise<Recording[]> => recordingsIn(await Promise.all(kept.values()));
