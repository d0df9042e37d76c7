import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { buildFolder } from "../folders.js";

export const program = join(buildFolder, "bin/petri");

export const launchOptions = {
  executablePath: execSync("command -v chromium").toString().trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
};

/**
 * Starts `petri serve` on a free port.
 * @param {string[]} options
 * @returns {Promise<{url: string, pid: number, stop: () => void}>}
 */
export async function serve(...options) {
  const server = spawn(program, ["serve", "--port", "0", "--no-open", ...options]);
  const [line] = await once(server.stdout, "data");
  return { url: String(line).trim(), pid: server.pid, stop: () => server.kill() };
}
