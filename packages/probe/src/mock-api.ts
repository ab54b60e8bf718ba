import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export type Content = string | { text?: string; content?: Content }[];

export interface MessagesRequest {
  model: string;
  messages: { content: Content }[];
  tools?: unknown[];
}

export interface ToolCall {
  name: string;
  input: Record<string, string>;
}

/** Stands in for the Messages API on a loopback port: it keeps the last request, and answers as it is told. */
export class MockApi {
  lastRequest: MessagesRequest | undefined;
  /** The model's next answer, once. Any other answer is a short text. */
  nextCall: ToolCall | undefined;

  readonly #server = http.createServer((request, response) => {
    this.#answer(request, response).catch(() => response.writeHead(400).end());
  });

  /** Resolves to the base URL. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    if (request.url?.split('?')[0] !== '/v1/messages') {
      response.end('{"input_tokens":1}');
      return;
    }
    const body = (await json(request)) as MessagesRequest;
    let call: ToolCall | undefined;
    // Requests without tools are the agent's own errands, such as naming the conversation.
    if (body.tools?.length) {
      this.lastRequest = body;
      [call, this.nextCall] = [this.nextCall, undefined];
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of answerEvents(body.model, call)) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  }
}

function answerEvents(model: string, call: ToolCall | undefined) {
  const id = randomUUID().replaceAll('-', '');
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = call
    ? [
        { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: 'text', text: '' },
        // In these tags, the same answer also serves as a compaction's summary.
        { type: 'text_delta', text: '<summary>ok</summary>' },
      ];
  return [
    {
      type: 'message_start',
      message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}
