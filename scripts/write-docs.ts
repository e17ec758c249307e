import { writeFileSync } from "node:fs";
import { properties } from "../src/core/properties/index.ts";
import { ariaRolesModule } from "./aria-roles.ts";
import { propertiesPage } from "./properties-page.ts";

writeFileSync("docs/properties.md", propertiesPage(properties));
writeFileSync("src/core/trace/aria-roles.ts", ariaRolesModule());
