import picomatch from "picomatch";
import { PIPELINE_FILE_GLOB } from "../../runtime/src/pipeline/rules/projects.js";

export const isPipelineFile: (fileName: string) => boolean = picomatch(PIPELINE_FILE_GLOB, { dot: true });
