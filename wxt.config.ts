import preact from "@preact/preset-vite";
import { defineConfig } from "wxt";

export default defineConfig({
  outDir: "dist/extension",
  outDirTemplate: "{{browser}}",
  publicDir: "assets/public",
  manifestVersion: 3,
  imports: false,
  vite: () => ({ plugins: [preact()] }),
  manifest: {
    name: "Tabwitness",
    permissions: ["debugger", "scripting", "storage"],
    host_permissions: ["<all_urls>"],
  },
});
