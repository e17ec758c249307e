/** Recordings from an HTTP archive. http://www.softwareishard.com/blog/har-12-spec/ */
import { z } from "zod";
import type { Recording } from "./recordings.ts";
import { mayChangeData } from "./write-policy.ts";

export const harEntrySchema = z.object({
  request: z.object({
    method: z.string(),
    url: z.string(),
    postData: z.object({ text: z.string().optional() }).optional(),
  }),
  response: z.object({
    status: z.number(),
    headers: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
    redirectURL: z.string().default(""),
    content: z.object({ size: z.number().default(0), text: z.string().optional(), encoding: z.string().optional() }),
  }),
});

export const harSchema = z.object({ log: z.object({ entries: z.array(harEntrySchema) }) });

export type HarEntry = z.infer<typeof harEntrySchema>;

/** HTTP/2's own fields, cookies, and what describes the bytes on the wire and not the body. */
const UNREPLAYED_HEADER = /^(:|set-cookie|content-(length|encoding)|transfer-encoding)/i;

export const requestIn = ({ request: { method, url, postData } }: HarEntry): Recording["request"] => ({
  method: method.toUpperCase(),
  url,
  body: postData?.text,
});

const base64Of = (text: string): string =>
  btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));

/** The page sees the answer at the end of any redirects. */
function finalResponse(entries: HarEntry[], index: number): HarEntry["response"] | undefined {
  const { request, response } = entries[index] ?? {};
  if (!request || !response?.redirectURL) return response;
  const target = URL.canParse(response.redirectURL, request.url) && new URL(response.redirectURL, request.url).href;
  return finalResponse(
    entries,
    entries.findIndex((entry, at) => at > index && entry.request.url === target),
  );
}

/** Of the writes that were answered, and whose answers were saved. */
export function recordingsIn(entries: HarEntry[]): Recording[] {
  return entries.flatMap((entry, index) => {
    const request = requestIn(entry);
    const response = mayChangeData(request) ? finalResponse(entries, index) : undefined;
    if (!response || response.status < 200 || response.status > 599) return [];
    const { size, text = "", encoding } = response.content;
    if (size > 0 && text === "") return [];
    const headers = response.headers
      .filter(({ name }) => !UNREPLAYED_HEADER.test(name))
      .map(({ name, value }): [string, string] => [name, value]);
    return {
      request,
      answer: { status: response.status, headers, body: encoding === "base64" ? text : base64Of(text) },
    };
  });
}
