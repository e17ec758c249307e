import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

/** The folder of the innermost package that a bundled file belongs to. */
const PACKAGE_FOLDER = /^[^\0]*node_modules\/(?:@[^/]+\/)?[^/.][^/]*(?=\/)/;

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(path.join(folder, entry.name), "utf8").trim());
  if (texts.length === 0 && !license) throw new Error(`${name} is bundled, and states no licence.`);
  const heading = [`${name} ${version}`, license, author?.name ?? author].filter(Boolean).join(", ");
  return [`${heading}\nSource: https://www.npmjs.com/package/${name}/v/${version}`, ...texts].join("\n\n");
}

/** Writes the licences of the packages whose files were bundled into `output`. */
export function writeLicences(output: string, bundledFiles: Iterable<string>): void {
  const folders = new Set([...bundledFiles].flatMap((file) => PACKAGE_FOLDER.exec(file.replaceAll("\\", "/")) ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  const text = ["Tabwitness includes code from these packages.", ...notices].join(`\n\n${"=".repeat(80)}\n`);
  writeFileSync(path.join(output, "THIRD-PARTY-LICENSES.txt"), `${text}\n`);
}
