// What the makers' client gets from servers: node list.js '{"NAME": URL or [COMMAND, ...]}'
import {
  Client,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

function transportFor(name, target) {
  if (Array.isArray(target)) {
    return new StdioClientTransport({ command: target[0], args: target.slice(1), stderr: "ignore" });
  }
  const Transport = name === "legacy-sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Transport(new URL(target));
}

const listings = {};
for (const [name, target] of Object.entries(JSON.parse(process.argv[2]))) {
  const mode = name === "legacy-sse" ? "legacy" : "auto";
  const client = new Client({ name: "reference", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(transportFor(name, target));
  listings[name] = {
    tools: (await client.listTools()).tools,
    instructions: client.getInstructions(),
    protocol_version: client.getNegotiatedProtocolVersion(),
  };
  await client.close();
}
console.log(JSON.stringify(listings));
