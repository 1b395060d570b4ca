// For all the JavaScript of the project. `npm run lint` runs it from the project's root.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["tests/engines/web/*.js", "xtask/**/*.js"], languageOptions: { globals: globals.node } },
];
