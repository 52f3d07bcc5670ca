import js from "@eslint/js";

export default [
  { ignores: ["site"] },
  js.configs.recommended,
  // The type checker knows the globals of the browser.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
];
