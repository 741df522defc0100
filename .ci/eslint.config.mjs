// `.ci/run` copies this to where it installs ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["examples/**/*.js"], languageOptions: { sourceType: "script" } },
];
