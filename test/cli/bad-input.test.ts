import { expect, test } from "vitest";
import { tabwitness } from "../support/cli.ts";
import { folderWith } from "../support/scratch.ts";

const FILES = {
  "page.html": "<button>Go</button>",
  "typo.yaml": "axe: false\nbudgte: 5s\n",
  "witness.json": '[{"key": "Tab"},\n{"kee": "Tab"},\n]',
};

/** None of these starts a browser. */
test.each([
  ["explore page.html --budgt 5s", "Did you mean --budget?"],
  ["explore page.html --budget 30", 'with its unit, such as "30s"'],
  ["explore page.html --browser nowhere", "There is no browser at nowhere"],
  ["explore page.html --json page.html/out.json", "page.html/out.json cannot be written"],
  ["explore page.html --config typo.yaml", 'typo.yaml:2: Unknown key "budgte". Did you mean "budget"?'],
  ["explore page.html --disable axe/imag-alt", 'Did you mean "axe/image-alt"?'],
  ["explore page.html --gate ratchet", "--history"],
  ["explore page.html --baseline none.json", "There is no baseline at none.json"],
  ["explore page.html --shard 1/2 --crawl 3", "cannot be sharded"],
  ["explore", "Give a URL or a file"],
  ["check page.html --keys Entr", '"Entr" is not a key'],
  ["check page.html --witness witness.json", "witness.json:2: key: This is missing"],
  ["check page.html#top --keys Tab --html page.html", '"page.html" is given for two things'],
  ["explore . --html index.html", '"index.html" is given for two things'],
  ["resume 1234", 'There is no unfinished run "1234"'],
])("`%s` exits 2 with the cause", async (line, cause) => {
  const { code, stdout, stderr } = await tabwitness(line.split(" "), { cwd: folderWith(FILES) });
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
});
