import js from "@eslint/js";
import typescript from "typescript-eslint";

// Each folder of the page uses only those before it.
const folders = ["common", "drawing", "cube", "panels"];
const oneWay = folders.slice(0, -1).map((folder, floor) => ({
  files: [`page/${folder}/*.ts`],
  rules: { "no-restricted-imports": ["error", { patterns: folders.slice(floor + 1).map((later) => `../${later}/*`) }] },
}));

export default typescript.config(js.configs.recommended, typescript.configs.strict, ...oneWay, {
  files: ["page/**/*.ts"],
  extends: [typescript.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    // Users' text must stay text.
    "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }, { property: "insertAdjacentHTML" }],
  },
});
