"""A stand-in for four vendors' model APIs, run as a script around one client.

    python mock_model.py SCRIPT.json REQUESTS.json COMMAND...

It answers a conversation's requests with the script's tool calls, one each, and then with
"Done." It must run in a network namespace of its own: that is why its port can be fixed.
"""

import json
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT = 8765
URL = f"http://127.0.0.1:{PORT}"
DONE = "Done."


def anthropic(call, id):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": id, "type": "message", "role": "assistant", "content": [], "usage": usage}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": DONE}
    if call:
        block = {"type": "tool_use", "id": id, "name": call["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call["input"])}
    ending = {"stop_reason": "tool_use" if call else "end_turn"}
    return [
        {"type": "message_start", "message": message | {"model": "mock"}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": ending, "usage": usage},
        {"type": "message_stop"},
    ]


def responses(call, id):
    text = [{"type": "output_text", "text": DONE}]
    item = {"type": "message", "role": "assistant", "content": text}
    if call and isinstance(call["input"], str):
        item = {"type": "custom_tool_call", "call_id": id, **call}
    elif call:
        named = {key: value for key, value in call.items() if key != "input"}
        item = {
            "type": "function_call",
            "call_id": id,
            "arguments": json.dumps(call["input"]),
            **named,
        }
    return [
        {"type": "response.created", "response": {"id": id}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": id}},
    ]


def gemini(call, id):
    part = {"text": DONE}
    if call:
        part = {"functionCall": {"name": call["name"], "args": call["input"]}}
    return [
        {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
    ]


def chat(call, id):
    delta = {"role": "assistant", "content": DONE}
    if call:
        function = {"name": call["name"], "arguments": json.dumps(call["input"])}
        calls = [{"index": 0, "id": id, "type": "function", "function": function}]
        delta = {"role": "assistant", "tool_calls": calls}
    choice = {"index": 0, "delta": delta, "finish_reason": "tool_calls" if call else "stop"}
    return [{"id": id, "object": "chat.completion.chunk", "model": "mock", "choices": [choice]}]


APIS = {
    "/messages": anthropic,
    "/responses": responses,
    ":streamGenerateContent": gemini,
    "/chat/completions": chat,
}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        api = next((api for ending, api in APIS.items() if path.endswith(ending)), None)
        if api is None:
            self.send_error(404)
            return
        # A request without tools is a side job, such as making up a title.
        is_turn = bool(request.get("tools"))
        call = self.server.script.pop(0) if is_turn and self.server.script else None
        self.server.requests += [request] if is_turn else []
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in api(call, f"call_{len(self.server.requests)}"):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


def main(script, log, *command):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "not in a namespace of its own"
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Model)
    server.script, server.requests = json.loads(Path(script).read_text()), []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, timeout=150).returncode
    finally:
        Path(log).write_text(json.dumps(server.requests))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
