// Refuses styles that are newer than the oldest browsers.

// A browser that lacks one of these ignores it, and loses only a nicety.
const niceties = ["properties.overscroll-behavior", "selectors.focus-visible"];
const allow = { features: niceties, prefix: true, partialImplementation: true };

module.exports = {
  plugins: [require.resolve("stylelint-browser-compat")],
  rules: {
    "plugin/browser-compat": [true, { browserslist: require("./oldest.cjs"), allow }],
    // The plugin does not know that container units are too new.
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
  },
};
