// ESLint's recommended rules. The reports' scripts run in a browser, joined into one.
const { builtinRules } = require("eslint/use-at-your-own-risk");

const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended).map(([name]) => [name, "error"]);
const browser = ["document", "addEventListener", "innerWidth", "innerHeight", "DOMPoint"];

module.exports = [
  { rules: Object.fromEntries(recommended) },
  { rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 120] } },
  {
    files: ["assets/**/*.js"],
    languageOptions: { sourceType: "script", globals: Object.fromEntries(browser.map((name) => [name, "readonly"])) },
  },
];
