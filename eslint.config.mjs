import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/dist", "js/lib", "**/target", "build"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["examples/**/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["web/**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
];
