/** What a run loads once an output has the format "module". */
export { pack } from "../values/packing.js";
export { writeModule } from "./write-module.js";
