import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

/** What each runtime may import besides itself. */
const ALLOWED = {
  core: [],
  page: ["core"],
  engine: ["core"],
  extension: ["core"],
  worker: ["core", "engine", "extension"],
  ui: ["core", "extension"],
  node: ["core"],
};

/** Without template literals, where generated tests have imports of their own. */
const codeOf = (file) => readFileSync(`src/${file}`, "utf8").replace(/`[^`]*`/g, "");

const imports = readdirSync("src", { recursive: true })
  .map((name) => name.replaceAll(path.sep, "/"))
  .filter((name) => /\.tsx?$/.test(name))
  .flatMap((from) =>
    [...codeOf(from).matchAll(/(?:from |import\(?\s*)"([^"]+)"/g)].map(([, target]) => ({
      from,
      target,
      to: target.startsWith(".") ? path.posix.join(path.posix.dirname(from), target) : undefined,
    })),
  );
const ours = imports.filter(({ to }) => to && !to.startsWith(".."));
const runtimeOf = (file) => file.split("/")[0];
const folderOf = (file) => path.posix.dirname(file).split("/").slice(0, 2).join("/");

test("each runtime imports only what it is allowed", () => {
  const isAllowed = ({ from, to }) => [runtimeOf(from), ...ALLOWED[runtimeOf(from)]].includes(runtimeOf(to));
  expect(ours.filter((each) => !isAllowed(each))).toEqual([]);
});

test("only Node's code imports Node's modules, and core imports no extension API", () => {
  const isMisplaced = ({ from, target }) =>
    target.startsWith("node:")
      ? runtimeOf(from) !== "node"
      : target === "webextension-polyfill" && runtimeOf(from) === "core";
  expect(imports.filter(isMisplaced)).toEqual([]);
});

test("no folders form a cycle", () => {
  let edges = ours
    .map(({ from, to }) => ({ from, to, source: folderOf(from), sink: folderOf(to) }))
    .filter(({ source, sink }) => source !== sink);
  // An edge of a cycle has an edge before it and one after it.
  for (let before = 0; before !== edges.length; ) {
    before = edges.length;
    const sources = new Set(edges.map(({ source }) => source));
    const sinks = new Set(edges.map(({ sink }) => sink));
    edges = edges.filter(({ source, sink }) => sinks.has(source) && sources.has(sink));
  }
  expect(edges.map(({ from, to }) => `${from} imports ${to}`)).toEqual([]);
});
