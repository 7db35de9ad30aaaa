import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["assets/web/*.js"], languageOptions: { globals: { ...globals.browser, page: "readonly", stored: "readonly", textSheet: "readonly" } } },
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
