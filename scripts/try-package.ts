/**
 * Installs the package outside the checkout, as a user would, and uses each of its entry points. It needs the registry.
 * With `--git`, it installs the last commit from a git URL instead of `npm pack`.
 */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

const project = mkdtempSync(path.join(os.tmpdir(), "tabwitness user "));
process.once("exit", () => rmSync(project, { recursive: true, force: true }));

function run(args: string[], { cwd = project, exitCode = 0 } = {}): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  assert.equal(status, exitCode, `${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** By its script, because `npm` itself is a batch file on Windows. */
function npm(args: string[], options?: Parameters<typeof run>[1]): string {
  assert(process.env.npm_execpath, "Run this with `npm run test:package`.");
  return run([process.env.npm_execpath, ...args], options);
}

function packed(): string {
  const output = npm(["pack", "--silent", "--pack-destination", project], { cwd: process.cwd() });
  return path.join(project, output.trim().split("\n").at(-1) ?? "");
}

const write = (name: string, text: string): void => writeFileSync(path.join(project, name), text);
const tabwitness = (args: string[], exitCode = 0): string =>
  npm(["exec", "--no", "--", "tabwitness", ...args], { exitCode });

write("package.json", '{ "private": true, "type": "module" }');
const source = process.argv.includes("--git") ? `git+${pathToFileURL(process.cwd())}` : packed();
npm(["install", "--no-audit", "--no-fund", "--prefer-offline", source]);

const extension = tabwitness(["extension"]).trim();
for (const file of ["manifest.json", "THIRD-PARTY-LICENSES.txt"]) assert(existsSync(path.join(extension, file)), file);

write("my page.html", "<!doctype html><html lang=en><title>Page</title><main><h1>Page</h1><button></button></main>");
tabwitness(["explore", "my page.html", "--budget", "2m", "--bundle", "my reports/run.zip"], 1);
assert.match(tabwitness(["report", "my reports/run.zip", "--markdown", "-"]), /has-name/);

const script = `import { check } from "tabwitness";
import { launch } from "tabwitness/puppeteer";
const { report } = await check("node_modules/tabwitness/assets/demo/faulty/index.html", "Tab", { budgetMs: 120_000 });
console.log(typeof launch, report.runs[0]?.findings.map(({ property }) => property).join());
`;
write("use.js", script);
assert.match(run(["use.js"]), /^function .*focus-never-hidden/);

write(
  "use.ts",
  `${script}// @ts-expect-error: the types must be real.\nreport.runs[0]?.findings[0]?.tier === "other";\n`,
);
const tsc = path.resolve("node_modules/typescript/bin/tsc");
run([tsc, "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022", "use.ts"]);

console.log(`Installed from ${source}, and it works.`);
