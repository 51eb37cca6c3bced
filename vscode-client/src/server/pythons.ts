// Finds a Python for which every dependency has a wheel. scripts/check_wheels.py keeps wheels.json true.
import { onPath, run } from "./programs";
import wheels from "./wheels.json";

export const UV_PYTHON = wheels.forUv;
const VERSIONS = [...new Set(wheels.platforms.flatMap(({ pythons }) => pythons))].sort().reverse();
const CANDIDATES = [
  ["python3"],
  ["python"],
  ...VERSIONS.map((version) => [`python${version}`]),
  ...VERSIONS.map((version) => ["py", `-${version}`]), // python.org's installer puts only this launcher on PATH
];
const PROBE_MS = 10_000;
// Debian's Python has no ensurepip, and so cannot make an environment.
const PROBE = [
  "import ensurepip, json, sys, sysconfig as c",
  "print(json.dumps(dict(path=sys.executable, version=c.get_python_version(), platform=c.get_platform(), " +
    "implementation=sys.implementation.name, freeThreaded=bool(c.get_config_var('Py_GIL_DISABLED')))))",
].join("; ");

export interface Python {
  path: string;
  version: string;
  platform: string;
  implementation: string;
  freeThreaded: boolean;
}

export function hasWheels({ version, platform, implementation, freeThreaded }: Omit<Python, "path">): boolean {
  const row = wheels.platforms.find(({ pattern }) => new RegExp(pattern).test(platform));
  return implementation === "cpython" && !freeThreaded && !!row?.pythons.includes(version);
}

async function probe([name = "", ...args]: string[]): Promise<Python | undefined> {
  const program = await onPath(name);
  // Asked for a version that it lacks, Windows' install manager would download it.
  const options = { signal: AbortSignal.timeout(PROBE_MS), env: { PYTHON_MANAGER_AUTOMATIC_INSTALL: "false" } };
  try {
    return program ? JSON.parse(await run([program, ...args, "-I", "-c", PROBE], options)) : undefined;
  } catch {
    return undefined; // such as the stub that opens the Microsoft Store
  }
}

export async function findPython(log: (line: string) => void): Promise<string | undefined> {
  for (const candidate of CANDIDATES) {
    const python = await probe(candidate);
    if (python && hasWheels(python)) {
      return python.path;
    }
    if (python) {
      log(`Passing over ${python.path}: Python ${python.version} on ${python.platform} lacks some wheels.`);
    }
  }
  return undefined;
}
