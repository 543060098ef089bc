// Servers built from the makers' libraries: node serve.js http|stdio-dual|stdio-modern
// With `http`, each kind listens on loopback until stdin closes, and their URLs are printed.
import { randomUUID, webcrypto } from "node:crypto";
import { createServer } from "node:http";

import { z } from "zod";

// The libraries expect this global, which Debian 12's Node.js 18 lacks.
globalThis.crypto ??= webcrypto;

const identity = { name: "peer", version: "1.0.0" };
const options = { instructions: "Look a note up before you change it." };

function withTools(server) {
  const unused = () => process.exit(9);
  server.registerTool(
    "find_note",
    {
      title: "Find a note",
      description: "Finds notes by their words.\nNaïve queries work too: 検索.",
      inputSchema: z.object({ query: z.string().describe("Words"), limit: z.number().default(5) }),
      outputSchema: z.object({ ids: z.array(z.string()) }),
      annotations: { readOnlyHint: true },
      _meta: { "example.test/cost": 0.5 },
    },
    unused,
  );
  server.registerTool("forget_all", { description: "Forgets. ".repeat(20000) }, unused);
  return server;
}

async function legacyFactory() {
  const { McpServer } = await import("@modelcontextprotocol/sdk/server/mcp.js");
  return () => withTools(new McpServer(identity, options));
}

async function legacyHttp({ sessions, json }) {
  const { StreamableHTTPServerTransport } = await import(
    "@modelcontextprotocol/sdk/server/streamableHttp.js"
  );
  const makeServer = await legacyFactory();
  const open = new Map();
  return async (request, response) => {
    let transport = open.get(request.headers["mcp-session-id"]);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: sessions ? randomUUID : undefined,
        enableJsonResponse: json,
        onsessioninitialized: (id) => open.set(id, transport),
      });
      await makeServer().connect(transport);
    }
    await transport.handleRequest(request, response);
  };
}

async function legacySse() {
  const { SSEServerTransport } = await import("@modelcontextprotocol/sdk/server/sse.js");
  const makeServer = await legacyFactory();
  const open = new Map();
  return async (request, response) => {
    const transport = open.get(request.url.split("sessionId=")[1]);
    if (transport) {
      await transport.handlePostMessage(request, response);
    } else if (request.method === "GET") {
      const stream = new SSEServerTransport("/message", response);
      open.set(stream.sessionId, stream);
      await makeServer().connect(stream);
    } else {
      response.writeHead(404).end();
    }
  };
}

async function modernHttp(settings, { tools = true } = {}) {
  const { McpServer, createMcpHandler } = await import("@modelcontextprotocol/server");
  const { toNodeHandler } = await import("@modelcontextprotocol/node");
  const makeServer = () => new McpServer(identity, options);
  const factory = tools ? () => withTools(makeServer()) : makeServer;
  return toNodeHandler(createMcpHandler(factory, settings));
}

async function modernStdio(settings) {
  const { McpServer } = await import("@modelcontextprotocol/server");
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
  serveStdio(() => withTools(new McpServer(identity, options)), settings);
}

const overHttp = {
  "legacy-sessions-events": () => legacyHttp({ sessions: true, json: false }),
  "legacy-sessions-json": () => legacyHttp({ sessions: true, json: true }),
  "legacy-stateless": () => legacyHttp({ sessions: false, json: false }),
  "legacy-sse": legacySse,
  dual: () => modernHttp({}),
  "modern-json": () => modernHttp({ legacy: "reject" }),
  "modern-events": () => modernHttp({ legacy: "reject", responseMode: "sse" }),
  "modern-toolless": () => modernHttp({ legacy: "reject" }, { tools: false }),
};

const kind = process.argv[2];
if (kind === "http") {
  const urls = {};
  for (const [name, makeHandler] of Object.entries(overHttp)) {
    const server = createServer(await makeHandler());
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    urls[name] = `http://127.0.0.1:${server.address().port}/mcp`;
  }
  console.log(JSON.stringify(urls));
  process.stdin.on("end", () => process.exit()).resume();
} else {
  await modernStdio(kind === "stdio-modern" ? { legacy: "reject" } : {});
}
