// For all the JavaScript of the project. `npm run lint` runs it from the project's root.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  // The helper has to pass in a project that declares no globals.
  { ignores: ["src/engine/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/engines/web/*.js", "xtask/**/*.js"], languageOptions: { globals: globals.node } },
];
