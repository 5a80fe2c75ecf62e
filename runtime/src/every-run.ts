/** What every run loads. The build makes each entry point import this, so that it all lands in one chunk instead of thirty. */
// oxlint-disable import/no-unassigned-import
import "./executor/index.js";
import "./pipeline/index.js";
import "./sources/index.js";
import "./transforms/index.js";
import "./presets/index.js";
import "./cli/run.js";
