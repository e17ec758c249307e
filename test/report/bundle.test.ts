import { describe, expect, test } from "vitest";
import { replaySettings } from "../../src/core/report/bundle/manifest.ts";
import { previewBundle } from "../../src/core/report/bundle/preview.ts";
import { writeBundle } from "../../src/core/report/bundle/write.ts";
import { readContents } from "../../src/core/report/read-contents.ts";
import { aFinding, aReport, aRun, contentsOf, PICTURE } from "../findings/builders.ts";
import { filesWith, unzip, zipSync } from "./zip.ts";

const loadViewer = async () => "/* the viewer */";
const contents = contentsOf(aReport(aRun([aFinding("a"), aFinding("b")])));
const zip = await writeBundle(contents, {
  loadViewer,
  browser: "Chrome/140",
  settings: { strategy: "random", seed: 7 },
});
const files = unzip(zip);
const open = (bytes: Uint8Array | string, name = "b.zip") => readContents(new Blob([bytes]), name);
const renamed = (rename: (path: string) => string) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [rename(path), bytes]));
const edited = (path: string, from: string, to: string) =>
  zipSync({ ...files, [path]: Buffer.from(files[path].toString().replace(from, to)) });

test("a bundle gives back what went in, and says how it was made", async () => {
  const { manifest, ...read } = await open(zip, "no extension");
  expect(read).toEqual(contents);
  expect(manifest).toMatchObject({
    formatVersion: 1,
    browser: "Chrome/140",
    settings: { seed: 7 },
    pages: [{ url: "http://localhost:3000/shop", viewport: { width: 1280, height: 800 } }],
  });
  expect(files["findings/1/transcript.txt"].toString()).toContain("Escape  <- the fault shows here\n  (silence)");
});

test("it holds only the chosen findings, and no pictures if asked", async () => {
  const selection = { findingIds: ["b"], screenshots: false };
  const chosen = await writeBundle(contents, { loadViewer, ...selection });
  expect(filesWith(chosen, "Edit b")).not.toEqual([]);
  expect([...filesWith(chosen, "Edit a"), ...filesWith(chosen, "the pixels"), ...filesWith(chosen, PICTURE)]).toEqual(
    [],
  );
  expect(previewBundle(contents, selection)).toMatchObject({ findings: 1, screenshots: [] });
  expect(previewBundle(contents).screenshots).toHaveLength(4);
});

test("a secret in the address is gone, also where the page repeats it", async () => {
  const finding = aFinding("a", { message: "Your code is open sesame." });
  const run = aRun([finding], { url: "https://a.test/?tab=2&token=open%20sesame&auth=complete" });
  const settings = { headers: { authorization: "Bearer sesame" } };
  const scrubbed = await writeBundle(contentsOf(aReport(run)), { loadViewer, settings });
  expect(filesWith(scrubbed, "sesame")).toEqual([]);
  expect((await open(scrubbed)).report.runs[0].url).toBe("https://a.test/?tab=2&token=REDACTED&auth=REDACTED");
});

test("the absolute path of a file is left out", async () => {
  const url = "/builds/0b5e2a52-7c1d-4e8f-9a3b-1c2d3e4f5a6b/page.html";
  const { report } = await open(await writeBundle(contentsOf(aReport(aRun([], { url }))), { loadViewer }));
  expect(report.runs[0].url).toBe("REDACTED/page.html");
});

test("a bundle's settings never lift a guard", () => {
  const settings = { ready: "main", include: [], allowWrites: true, allowRequests: ["*"], fromHere: true };
  expect(replaySettings(settings)).toEqual({ ready: "main" });
  expect(replaySettings({ standard: "wcag22aaa" })).toEqual({ standard: "wcag22aaa" });
});

describe("a bundle that was unzipped and zipped again opens", () => {
  const litter = Buffer.from("litter");
  test.each(
    Object.entries({
      "with no compression": zipSync(files, { level: 0 }),
      "inside folders": zipSync({ Downloads: { "bündle (1)": files } }),
      "by macOS": zipSync({
        ...renamed((path) => `b/${path}`),
        "b/.DS_Store": litter,
        "__MACOSX/b/._manifest.json": litter,
      }),
      "by PowerShell": zipSync(renamed((path) => `b/${path}`.replaceAll("/", "\\"))),
      "by tar": zipSync(renamed((path) => `./${path}`)),
      "with a note added": zipSync({ ...files, "notes.txt": litter }),
    }),
  )("%s", async (_, again) => {
    expect(await open(again)).toMatchObject(contents);
  });
});

describe("is refused with the cause", () => {
  /** Changes the unpacked size that the zip states for its only file. */
  function stating(size: number, single: Uint8Array) {
    const bytes = Buffer.from(single);
    bytes.writeUInt32LE(size, 22);
    bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
    return bytes;
  }
  const bomb = zipSync({ "manifest.json": new Uint8Array(40 * 2 ** 20) });
  const { "findings/2/after.jpg": _, ...lacking } = files;
  const crowd = Object.fromEntries(Array.from({ length: 20_001 }, (_, index) => [index, new Uint8Array()]));

  test.each([
    ["an empty file", "", "b.zip is empty."],
    ["a log-in page saved under its name", "<!doctype html>", "b.zip is not a zip file."],
    ["a truncated one", zip.slice(0, -200), "b.zip is cut short or damaged"],
    ["one with a flipped byte", zip.with(200, zip[200] ^ 1), "b.zip is damaged: index.html"],
    ["an edited report", edited("report.json", "violation", "review"), "report.json does not match its checksum"],
    ["an edited manifest", edited("manifest.json", "3000", "3001"), "manifest.json does not match its checksum"],
    ["an edited viewer", edited("index.html", "the viewer", "a script"), "index.html does not match its checksum"],
    ["emptied checksums", zipSync({ ...files, SHA256SUMS: new Uint8Array() }), "manifest.json has no checksum"],
    ["one that lacks a picture", zipSync(lacking), "findings/2/after.jpg is missing"],
    ["a newer one", edited("manifest.json", '"formatVersion": 1', '"formatVersion": 2'), "Update Tabwitness"],
    ["a zip of the zip", zipSync({ "run.zip": zip }), "Unzip it, and open run.zip."],
    ["a zip of two", zipSync({ a: files, b: files }), "holds 2 bundles"],
    ["a zip bomb", bomb, "as a zip bomb does"],
    ["a zip bomb that understates its size", stating(100, bomb), "is damaged: manifest.json"],
    ["one that unpacks to gigabytes", stating(2 ** 31, bomb), "unpacks to more than 512 MB"],
    ["one of too many files", zipSync(crowd, { level: 0 }), "holds more than 20000 files"],
  ])("%s", async (_, bytes, cause) => {
    await expect(open(bytes)).rejects.toThrow(cause);
  });

  test("an oversized one, unread", async () => {
    const huge = new Blob(Array(257).fill(new Blob([new Uint8Array(2 ** 20)])));
    await expect(readContents(huge, "b.zip")).rejects.toThrow("b.zip is larger than 256 MB");
  });

  test("JSON that is cut short, of another kind, or newer", async () => {
    await expect(open('{"runs": [', "r.json")).rejects.toThrow("it is not complete JSON");
    await expect(open("{}", "r.json")).rejects.toThrow("r.json is not a Tabwitness report or bundle");
    await expect(open('{"formatVersion": 2}', "r.json")).rejects.toThrow("Update Tabwitness");
  });
});
