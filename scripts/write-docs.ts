import { writeFileSync } from "node:fs";
import { rules } from "../src/core/properties/index.ts";
import { propertiesPage } from "./properties-page.ts";

writeFileSync("docs/properties.md", propertiesPage(rules));
