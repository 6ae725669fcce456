import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { run } from "../editor/launch/machine.mjs";
import { copyOfProject, temporaryFolder } from "./support";

describe("the command line runs when installed elsewhere", { timeout: 600_000 }, () => {
  test("from npm pack", async () => {
    const cwd = await copyOfProject();
    run("npm", ["pack"], { cwd });
    await expectWorkingInstall(path.join(cwd, `${manifest.name}-${manifest.version}.tgz`));
  });

  test("from a git URL", async () => {
    const cwd = await copyOfProject();
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
    run("git", ["init"], { cwd });
    run("git", ["add", "--all"], { cwd });
    run("git", [...identity, "commit", "--message", "Copy the working tree"], { cwd });
    await expectWorkingInstall(`git+${pathToFileURL(cwd)}`);
  });
});

async function expectWorkingInstall(source: string): Promise<void> {
  const cwd = await temporaryFolder();
  run("npm", ["install", "--prefix", cwd, "--prefer-offline", "--no-audit", "--no-fund", source], { cwd });

  const check = (responseId: number) => {
    const request = { jsonrpc: "2.0", id: 3, method: "tools/call", params: { name: "lookup_rule" } };
    const response = { jsonrpc: "2.0", id: responseId, result: { content: [] } };
    writeFileSync(path.join(cwd, "pair.mcp.json"), JSON.stringify({ request, response }));
    const program = path.join(cwd, "node_modules", ".bin", "mcp-roundtrip");
    const result = spawnSync(program, ["check", "pair.mcp.json", "--format", "json"], { cwd, encoding: "utf8" });
    expect(result.error ?? result.stderr).toBe("");
    return { status: result.status, ...JSON.parse(result.stdout).files[0] };
  };

  expect(check(3)).toMatchObject({ status: 0, exchanges: [{ checks: { id: "pass" } }] });
  expect(check(8)).toMatchObject({ status: 1, findings: [{ rule: "id-mismatch" }] });
}
