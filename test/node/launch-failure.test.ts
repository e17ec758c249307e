import { chmodSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { launchBrowser } from "../../src/node/launch.ts";
import { explainOutput } from "../../src/node/launch-failure.ts";
import { folderWith } from "../support/scratch.ts";

test.skipIf(process.platform === "win32")("a browser that cannot start is quoted, with the way out", async () => {
  const script = `#!/bin/sh
echo '[7:7:0101/000000.0:ERROR:dbus/bus.cc:408] Failed to connect to the bus' >&2
echo '[7:7:0101/000000.0:FATAL:zygote_host_impl_linux.cc:128] No usable sandbox! See the notes.' >&2
echo '#0 0x55d0 base::debug::CollectStackTrace()' >&2
exit 1`;
  const executablePath = path.join(folderWith({ chrome: script }), "chrome");
  chmodSync(executablePath, 0o755);
  const { message } = await launchBrowser({ executablePath }).catch((error) => error);
  expect(message).toMatch(
    /extension: No usable sandbox! See the notes\.\nUbuntu .*apparmor_restrict_unprivileged_userns/,
  );
});

test.each([
  ["Error: spawn ENOEXEC", /ARM Linux/],
  ["chrome: error while loading shared libraries: libnss3.so: cannot open shared object file", /libnss3.*\nInstall/],
  ["[1:1:ERROR:ozone_platform_x11.cc:245] Missing X server or $DISPLAY", /^Missing X server.*\n.*--headed/],
  ["Something new", /^Something new$/],
])("%s", (output, explanation) => expect(explainOutput(output)).toMatch(explanation));
