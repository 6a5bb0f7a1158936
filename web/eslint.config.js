import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const names = (text) => Object.fromEntries(text.split(" ").map((name) => [name, "readonly"]));

export default defineConfig(
  { ignores: ["src/api/types.ts", "dist", "test-results"] },
  js.configs.recommended,
  typescript.configs.strict,
  { rules: { eqeqeq: "error" } },
  {
    files: ["**/*.js"],
    languageOptions: {
      globals: names(
        "Blob Buffer URL WebAssembly Worker fetch location TextEncoder URLSearchParams " +
          "performance document MutationObserver requestAnimationFrame setTimeout",
      ),
    },
  },
  {
    // Whatever users wrote reaches the page as text.
    files: ["src/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        "JSXAttribute[name.name='dangerouslySetInnerHTML']",
        "MemberExpression[property.name=/^(inner|outer)HTML$|^insertAdjacentHTML$/]",
      ],
    },
  },
);
