import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["assets/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["assets/worker/*.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
