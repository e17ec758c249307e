import preact from "@preact/preset-vite";
import { defineConfig } from "wxt";
import { bindBuiltIns } from "./scripts/built-ins.ts";

// Chrome keeps Alt+Shift+W for its tab groups, and would leave the command with no key.
const toggleWatch = {
  "toggle-watch": { suggested_key: { default: "Alt+Shift+K" }, description: "Turn Watch on or off in this tab" },
};
const stopRun = { "stop-run": { suggested_key: { default: "Alt+Shift+S" }, description: "Stop pressing keys" } };

export default defineConfig({
  outDir: "dist/extension",
  outDirTemplate: "{{browser}}",
  publicDir: "assets/public",
  manifestVersion: 3,
  imports: false,
  vite: () => ({ plugins: [preact()] }),
  hooks: { "vite:build:extendConfig": bindBuiltIns },
  manifest: ({ browser }) => ({
    name: "Tabwitness",
    action: { default_title: "Tabwitness" },
    host_permissions: ["<all_urls>"],
    ...(browser === "firefox"
      ? {
          permissions: ["scripting", "storage"],
          commands: toggleWatch,
          browser_specific_settings: {
            gecko: {
              id: "@tabwitness",
              strict_min_version: "140.0",
              data_collection_permissions: { required: ["none"] },
            },
          },
        }
      : {
          permissions: ["debugger", "scripting", "storage"],
          commands: { ...toggleWatch, ...stopRun },
          // Runs rely on recent parts of the DevTools protocol, such as `Page.frameStartedNavigating`.
          minimum_chrome_version: "136",
        }),
  }),
});
