// ESLint's recommended rules. The reports' scripts run in a browser, joined into one. So do the game page's modules.
const { builtinRules } = require("eslint/use-at-your-own-risk");

const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended).map(([name]) => [name, "error"]);
const browser = ["document", "addEventListener", "innerWidth", "innerHeight", "DOMPoint"];
const page = [
  "window", "self", "navigator", "location", "console", "indexedDB", "devicePixelRatio", "matchMedia", "atob",
  "requestAnimationFrame", "setInterval", "setTimeout", "clearTimeout", "AudioBufferSourceNode", "AudioContext", "Blob",
  "BroadcastChannel",
  "DOMException", "DecompressionStream", "Response", "TextDecoder", "URL", "URLSearchParams", "WebAssembly", "Worker",
  ...["", "Button", "Canvas", "Dialog", "Input", "Progress", "TextArea"].map((kind) => `HTML${kind}Element`),
];
const readOnly = (names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

module.exports = [
  { rules: Object.fromEntries(recommended) },
  { rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 120] } },
  {
    files: ["assets/**/*.js"],
    languageOptions: { sourceType: "script", globals: readOnly(browser) },
  },
  { files: ["src/**/*.js"], languageOptions: { globals: readOnly([...browser, ...page]) } },
  { files: ["src/**/example_pilot.js"], languageOptions: { sourceType: "script" } },
];
