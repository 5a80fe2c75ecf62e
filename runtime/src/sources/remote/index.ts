// This folder and its libraries are loaded by the first request, so that pipelines with no HTTP source start sooner.
export { createHttpTree } from "./remote-tree.js";
export { createUnicodeOrgTree } from "./unicode-org-tree.js";
