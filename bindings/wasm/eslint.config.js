import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "site"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  // The type check finds these, and knows which globals there are.
  { rules: { "no-undef": "off" } },
];
