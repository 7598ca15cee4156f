import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/", "site/", "wheelhouse/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["python/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["bench/**/*.js", "examples/**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  // These run among the globals of lvandeve/tmai, and set some for it.
  { files: ["bench/tmai/*.js"], rules: { "no-undef": "off" } },
];
