import { createMemorySource } from "@ucdjs/pipeline-core/sources";

export const colorsSource = createMemorySource({
  id: "colors",
  files: {
    "1.0.0": [{ path: "data/colors.txt", content: "FF0000; Red\n00FF00; Green\n0000FF; Blue\n" }],
    "2.0.0": [{ path: "data/colors.txt", content: "FF0000; Red\n00FF00; Lime\n0000FF; Blue\n008080; Teal\n" }],
  },
});
