/** What a run loads once an output has the format "module". */
export { pack, withPlainPatterns } from "../values/packing.js";
export { writeModule } from "./write-module.js";
