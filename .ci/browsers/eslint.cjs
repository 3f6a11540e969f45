// Refuses syntax and browser features that are newer than the oldest browsers.
const recommended = require("eslint-plugin-compat").configs["flat/recommended"];

module.exports = [
  {
    ...recommended,
    languageOptions: { ...recommended.languageOptions, ecmaVersion: 2021 },
    settings: { browsers: require("./oldest.cjs"), lintAllEsApis: true },
  },
];
