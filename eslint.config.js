import js from "@eslint/js";
import globals from "globals";

// Titles and clues come from files, so nothing may turn a string into markup.
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];
// The builder defines these, and app/build.d.ts describes them.
const BUILD_CONSTANTS = {
  COLOR_WORDS: "readonly",
  PYODIDE_LOCK: "readonly",
  PYODIDE_VERSION: "readonly",
  PYTHON_PATHS: "readonly",
  SCANNER_VERSION: "readonly",
  SITE: "readonly",
  SITE_MARK: "readonly",
};

export default [
  { ignores: ["*", "!src/", "!tests/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...BUILD_CONSTANTS } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property }))],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["tests/**", "src/nonokit/web/builder/**"], languageOptions: { globals: globals.node } },
];
