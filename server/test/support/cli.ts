import { execFile } from "node:child_process";
import { temporaryFolder } from "../../../runtime/test/support/folders.js";
import { CLI } from "./lsp-client.mjs";

export function cli(...args: string[]): Promise<{ status: number; stdout: string; stderr: string }> {
  const env = { ...process.env, UCD_PIPELINES_CACHE_DIR: temporaryFolder() };
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], { env }, (error, stdout, stderr) =>
      resolve({ status: Number(error?.code ?? 0), stdout, stderr }),
    );
  });
}

export async function check(root: string) {
  return JSON.parse((await cli("check", "--cwd", root, "--json")).stdout);
}

export async function run(root: string, ...args: string[]) {
  return JSON.parse((await cli("run", ...args, "--cwd", root, "--json", "--data")).stdout);
}
