// A thread for one question about results: parsing tens of megabytes of JSON would hold the extension host.
import { parentPort, workerData } from "node:worker_threads";
import { answer, type Question } from "./answer.js";

void answer(workerData as Question).then((report) => parentPort?.postMessage(report));
