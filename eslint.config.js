// Type-aware lint of the playground, the TypeScript client, the example and their tests.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  {
    ignores: [
      "build*/",
      ".*/",
      "**/dist/",
      "**/schema.ts",
      "**/playground/client.js",
      "eslint.config.js",
    ],
  },
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  {
    languageOptions: {
      parserOptions: {
        project: [
          "server/web",
          "proto/clients/typescript",
          "examples/tower-defence",
          "tests/web",
        ].map((folder) => `${folder}/tsconfig.json`),
        tsconfigRootDir: import.meta.dirname,
      },
    },
    rules: {
      // tsc finds these, and knows each folder's globals.
      "no-undef": "off",
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names and symbols must stay text.",
        })),
      ],
    },
  },
  // node:test keeps track of the promises that describe() and test() return.
  { files: ["tests/web/*.test.js"], rules: { "@typescript-eslint/no-floating-promises": "off" } },
);
