// The oldest browsers that both pages must work in.
module.exports = ["ios_saf 15.0", "chrome 87"];
