"""Runs Google's agent runtime against a stand-in model on loopback.

Each line of standard input is a job: {"folder", "home", "skills": [path], "read": [path], "server": entry or null},
and if it likes "lazy": true for the server's tools, "calls": [{"name", "args"}] for the model, and the user's "message".
Each line of output is what the model got: {"prompt", "results": [text for each file read], "tools": [name]},
or {"error"} if the agent did not start.
"""

import asyncio
import json
import logging
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from google.antigravity import Agent, LocalAgentConfig, types
from google.antigravity.connections.local.local_connection import LocalConnectionStrategy


class StandInModel(BaseHTTPRequestHandler):
    """Makes each of the server's `calls`, one a turn, and keeps the last request."""

    def do_POST(self):
        self.server.request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.first = self.server.first or self.server.request
        part = {"text": "Done."}
        if self.server.calls:
            call = self.server.calls.pop(0)
            part = {"functionCall": {**call, "args": {**call["args"], "toolAction": "Try", "toolSummary": "Try"}}}
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps({'candidates': [candidate]})}\r\n\r\n".encode())

    def log_message(self, *_):
        pass


# The runtime looks for rules only when its protocol asks for them, and the Python API has no option for that.
plain_config = LocalConnectionStrategy._build_harness_config


def config_with_rules(strategy):
    config = plain_config(strategy)
    if hasattr(config, "rules_config"):
        config.rules_config.filenames.extend(["AGENTS.md", "GEMINI.md"])
    return config


LocalConnectionStrategy._build_harness_config = config_with_rules


def server_of(entry, lazy):
    kind = types.McpStreamableHttpServer if "url" in entry else types.McpStdioServer
    return kind(name="mock", force_all_tools_eager=not lazy, **entry)


async def answer(server, job):
    os.environ["HOME"] = job["home"]
    reads = [{"name": "view_file", "args": {"AbsolutePath": path}} for path in job["read"]]
    server.first, server.calls = None, reads + job.get("calls", [])
    endpoint = types.GeminiAPIEndpoint(base_url=f"http://127.0.0.1:{server.server_port}", api_key="none")
    model = types.ModelTarget(
        name="gemini-3.8-flash", types=[types.ModelType.TEXT, types.ModelType.IMAGE], endpoint=endpoint
    )
    servers = [server_of(job["server"], job.get("lazy"))] if job.get("server") else []
    config = LocalAgentConfig(models=[model], workspaces=[job["folder"]], skills_paths=job["skills"], mcp_servers=servers)
    try:
        async with Agent(config) as agent:
            reply = await agent.chat(job.get("message", "Hello"))
            await reply.text()
    except Exception as error:
        if not servers:
            raise
        return {"error": str(error)}
    parts = [part for content in server.request["contents"] for part in content["parts"]]
    return {
        "prompt": "".join(part["text"] for part in server.first["systemInstruction"]["parts"]),
        "tools": [tool["name"] for group in server.first["tools"] for tool in group["functionDeclarations"]],
        "results": [part["functionResponse"]["response"].get("output", "") for part in parts if "functionResponse" in part],
    }


# The SDK warns of each server that fails, which the jobs expect.
logging.disable(logging.WARNING)
with HTTPServer(("127.0.0.1", 0), StandInModel) as server:
    threading.Thread(target=server.serve_forever, daemon=True).start()
    for line in sys.stdin:
        print(json.dumps(asyncio.run(asyncio.wait_for(answer(server, json.loads(line)), 120))), flush=True)
