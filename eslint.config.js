// Holds the pages to the oldest browsers, which package.json names.
import css from "@eslint/css";
import compat from "eslint-plugin-compat";
import { newerMethods, newerProperties, newerStatics } from "./scripts/newer_members.js";

const message = "The oldest browsers that we support lack this.";
const anyOf = (names) => `/^(${names.join("|")})$/`;

export default [
  {
    files: ["webapp/**/*.js"],
    ...compat.configs["flat/recommended"],
    settings: { lintAllEsApis: true },
  },
  {
    files: ["webapp/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-undef": "error",
      "no-restricted-properties": ["error", ...newerStatics.map((member) => ({ ...member, message }))],
      "no-restricted-syntax": [
        "error",
        { selector: `CallExpression > MemberExpression.callee[property.name=${anyOf(newerMethods)}]`, message },
        { selector: `MemberExpression[computed=false][property.name=${anyOf(newerProperties)}]`, message },
        { selector: `ObjectPattern > Property[key.name=${anyOf(newerProperties)}]`, message },
        // The parts of ES2022 that Safari 15 lacks, or runs in the wrong order.
        { selector: "StaticBlock, AwaitExpression:not(:function AwaitExpression)", message },
      ],
    },
  },
  {
    files: ["webapp/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "Declaration[property=content]:has(Operator[value='/']):not(Declaration[property=content] + *)",
          message: "Safari before 17.4 drops content that has a text alternative. Give it without one first.",
        },
      ],
      "css/use-baseline": [
        "error",
        {
          available: 2021, // what every browser had in the year of iOS 15
          allowProperties: [
            ...["outline", "paint-order", "rotate", "scale", "translate"], // Safari 15 has these.
            ...["appearance", "hyphens", "user-select"], // It has these with -webkit-.
            ...["accent-color", "overscroll-behavior"], // These and the rest do no harm where ignored.
          ],
          allowPropertyValues: { "overflow-wrap": ["anywhere"] },
          allowSelectors: ["backdrop", "focus-visible", "marker"],
          allowMediaConditions: ["forced-colors"],
        },
      ],
    },
  },
];
