import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["data/**"], languageOptions: { globals: globals.browser, sourceType: "script" } },
  // The browser test hands functions to the page, so it sees both sets of globals.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
