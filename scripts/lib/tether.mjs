// Leads the process group of a Node program, and ends the group when the program exits or standard input closes.
// The pipe closes however the parent dies, so not even a killed test run leaves an editor behind.
import { spawn } from "node:child_process";

const endGroup = () => process.kill(-process.pid, "SIGKILL");

spawn(process.execPath, process.argv.slice(2), { stdio: ["ignore", "inherit", "inherit"] }).on("exit", endGroup);
process.stdin.on("close", endGroup).resume();
