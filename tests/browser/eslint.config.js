import js from "@eslint/js";
import globals from "globals";

const ours = Object.fromEntries(["embed", "page", "pictures", "stored", "textSheet", "workers"].map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  { files: ["assets/web/*.js"], languageOptions: { globals: { ...globals.browser, ...ours } } },
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
