import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

// A proof, an id and a reason are strangers' text, so nothing may be parsed as markup.
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  { ignores: ["generated"] },
  js.configs.recommended,
  ...ts.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["src/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...MARKUP],
    },
  },
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
