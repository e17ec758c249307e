import { symlinkSync } from "node:fs";
import path from "node:path";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import vue from "@vitejs/plugin-vue";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { serveFolder } from "../../src/node/local-pages.ts";
import { packageRoot } from "../../src/node/package.ts";
import { press } from "../support/browser.ts";
import { folderWith } from "../support/scratch.ts";

/** In each, Enter on the button removes it. The framework does that later, so the cause is the handler. */
const PROJECT = {
  "index.html": `<!doctype html><html lang="en"><title>Three</title><h1>Three</h1>
    <div id="react"></div><div id="vue"></div><div id="svelte"></div><script type="module" src="/src/main.js"></script>`,
  "src/main.js": `import { createElement } from "react";
    import { createRoot } from "react-dom/client";
    import { mount } from "svelte";
    import { createApp } from "vue";
    import Basket from "./Basket.vue";
    import { Card } from "./Card.jsx";
    import Toast from "./Toast.svelte";
    createRoot(document.getElementById("react")).render(createElement(Card));
    createApp(Basket).mount("#vue");
    mount(Toast, { target: document.getElementById("svelte") });`,
  "src/Card.jsx": `import { useState } from "react";
    export function Card() {
      const [isGone, setGone] = useState(false);
      const drop = () => setGone(true);
      return <p>{isGone ? "Gone" : <button onClick={drop}>Drop the card</button>}</p>;
    }`,
  "src/Basket.vue": `<script setup>
    import { ref } from "vue";
    const isGone = ref(false);
    const drop = () => { isGone.value = true; };
    </script>
    <template><p><span v-if="isGone">Gone</span><button v-else @click="drop">Empty the basket</button></p></template>`,
  "src/Toast.svelte": `<script>
    let isGone = $state(false);

    const drop = () => { isGone = true; };
    </script>
    <p>{#if isGone}Gone{:else}<button onclick={drop}>Dismiss the toast</button>{/if}</p>`,
};

test("names the component and the handler in a Vite build of React, Vue and Svelte", async () => {
  const root = folderWith(PROJECT);
  symlinkSync(path.join(packageRoot, "node_modules"), path.join(root, "node_modules"), "junction");
  await build({
    root,
    mode: "development",
    configFile: false,
    logLevel: "error",
    plugins: [vue(), svelte({ configFile: false })],
    build: { sourcemap: true, minify: false },
  });
  const dist = path.join(root, "dist");
  const site = await serveFolder(dist, dist);
  onTestFinished(site.close);

  // After each removal, Tab goes on from where the button was.
  const { findings } = await press("Tab Enter Tab Enter Tab Enter", `${site.origin}/`);
  const drops = findings.filter(({ property }) => property === "focus-survives-activation");
  expect(drops.map(({ target, cause }) => [target.source, `${cause?.file}:${cause?.line}`])).toEqual([
    [{ component: "Card", file: "src/Card.jsx:5" }, "src/Card.jsx:4"],
    [{ component: "Basket", file: expect.stringMatching(/src\/Basket\.vue$/) }, "src/Basket.vue:4"],
    [{ component: "Toast", file: expect.stringMatching(/src\/Toast\.svelte:6$/) }, "src/Toast.svelte:6"],
  ]);
});
