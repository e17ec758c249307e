import { expect, test } from "vitest";
import { press } from "../support/browser.ts";
import { startServer } from "../support/server.ts";

const RATE = 8_000;

/** Thirty seconds of a square wave, as an 8-bit WAV file. */
function wave(amplitude: number): Buffer {
  const samples = Buffer.from(
    Array.from({ length: RATE * 30 }, (_, i) => 128 + (i % 20 < 10 ? amplitude : -amplitude)),
  );
  const header = Buffer.from(`RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x01\0\x08\0data....`, "latin1");
  for (const [at, value] of Object.entries({ 4: 36 + samples.length, 24: RATE, 28: RATE, 40: samples.length }))
    header.writeUInt32LE(value, Number(at));
  return Buffer.concat([header, samples]);
}

test.each([
  ["a long sound is reported", 4, "", ["media-can-be-stopped"]],
  ["an empty audio track makes no sound", 0, "", []],
  ["a media fragment of two seconds is over in time", 4, "#t=0,2", []],
])("%s", async (_, amplitude, fragment, expected) => {
  const server = await startServer({
    "/": `<h1>Ferns</h1><audio autoplay src="/sound.wav${fragment}"></audio>`,
    "/sound.wav": (_, response) => response.writeHead(200, { "content-type": "audio/wav" }).end(wave(amplitude)),
  });
  const { findings } = await press("Tab", server.url("/"));
  expect(findings.map(({ property }) => property)).toEqual(expected);
});
