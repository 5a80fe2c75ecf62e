import { createDirectorySource } from "ucd-pipelines/sources";

/** Where Debian's unicode-data package puts Unicode 15.0.0. For other data, name its folder or UCD.zip, and its version. */
export const data = { versions: ["15.0.0"], inputs: [createDirectorySource({ path: "/usr/share/unicode" })] };
