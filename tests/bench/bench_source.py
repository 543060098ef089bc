"""`harvest source`, on an invented project and on the makers' SDK if it is installed."""

from support import ROOT

FILES, TOOLS_A_FILE = 500, 10

TOOL = """
server.registerTool("tool_FILE_N", {
  description: `Finds the notes of kind N. ${ADVICE}`,
  inputSchema: { query: z.string().describe("Words to find"), page: z.number().optional() },
  annotations: { ...READ_ONLY, title: "Find N" },
}, async ({ query, page }) => {
  const found = await client.search({ query, page: page ?? 1 });
  return { content: found.map((note) => ({ type: "text", text: note.title })) };
});
"""


def run(bench):
    project = bench.folder / "mcp-project"
    project.mkdir(exist_ok=True)
    (project / "shared.ts").write_text(
        'export const ADVICE = "Ask first.", READ_ONLY = { readOnlyHint: true };'
    )
    head = 'import { z } from "zod"; import { ADVICE, READ_ONLY } from "./shared.js";'
    for file in range(FILES):
        tools = (TOOL.replace("FILE_N", f"{file}_{n}") for n in range(TOOLS_A_FILE))
        (project / f"tools{file}.ts").write_text(head + "".join(tools))

    sdk = ROOT / "tests" / "peers" / "node_modules" / "@modelcontextprotocol" / "sdk"
    subjects = {f"{FILES * TOOLS_A_FILE:,} tools in {FILES} files": project, "the SDK's dist": sdk}
    for label, folder in subjects.items():
        if folder.is_dir():
            arguments = ["harvest", "source", folder, "--db", bench.fresh_store("source")]
            bench.measure(
                f"harvest source, {label}",
                *arguments,
                runs=3,
                before=lambda: bench.fresh_store("source"),
            )
