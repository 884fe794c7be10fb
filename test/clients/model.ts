// A model that follows a script, behind the three streaming APIs that the clients speak.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';

const textOf = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

/** Each API says which tools a request offers and which results it brings back, and streams a call or a last word. */
const anthropic = {
  path: /\/messages$/,
  tools: ({ tools = [] }) => tools,
  results: ({ messages }) =>
    messages.flatMap(({ content }) => content).flatMap((part) => (part.type === 'tool_result' ? [part.content] : [])),
  reply: (id, tool, input) => [
    {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage: { input_tokens: 1 } },
    },
    {
      type: 'content_block_start',
      index: 0,
      content_block: tool ? { type: 'tool_use', id, name: tool.name, input: {} } : { type: 'text', text: '' },
    },
    {
      type: 'content_block_delta',
      index: 0,
      delta: tool
        ? { type: 'input_json_delta', partial_json: JSON.stringify(input) }
        : { type: 'text_delta', text: 'Done.' },
    },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ],
};

const openAi = {
  path: /\/responses$/,
  tools: ({ tools = [] }) =>
    tools.flatMap((tool) => tool.tools?.map(({ name }) => ({ name, namespace: tool.name })) ?? tool),
  results: ({ input }) => input.flatMap((item) => (item.type === 'function_call_output' ? [item.output] : [])),
  reply: (id, tool, input) => [
    { type: 'response.created', response: { id } },
    {
      type: 'response.output_item.done',
      item: tool
        ? {
            type: 'function_call',
            call_id: id,
            name: tool.name,
            namespace: tool.namespace,
            arguments: JSON.stringify(input),
          }
        : { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] },
    },
    { type: 'response.completed', response: { id } },
  ],
};

const gemini = {
  path: /:streamGenerateContent$/,
  tools: ({ tools = [] }) => tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations),
  results: ({ contents }) => contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse ?? []),
  reply: (id, tool, args) => {
    const part = tool ? { functionCall: { id, name: tool.name, args } } : { text: 'Done.' };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  },
};

/**
 * Serves a model that makes `calls` in turn, each a pattern for the tool's name and its input. It stops at a tool that is
 * not on offer. `seen.results` holds what the client sent back for each call.
 *
 * It is the clients' proxy too, and forwards nothing, so that what they would send elsewhere ends here.
 */
export async function scriptedModel(calls) {
  const seen = { tools: [], results: [] };
  const server = createServer(async (request, response) => {
    const [body, api] = [
      await text(request),
      [anthropic, openAi, gemini].find(({ path }) => path.test(request.url.split('?')[0])),
    ];
    if (!api || request.method !== 'POST') return void response.writeHead(404).end('{}');
    const asked = JSON.parse(body);
    const [tools, results] = [api.tools(asked), api.results(asked).map(textOf)];
    // A request with no tools is a chore of the client's, such as naming the session.
    if (tools.length) Object.assign(seen, { tools: tools.map(fullName), results });
    const [pattern, input] = calls[results.length] ?? [];
    const tool = pattern && tools.find((each) => pattern.test(fullName(each)));
    // No real model answers at once, and Claude Code writes its transcript, which the guard reads, in the meantime.
    await setTimeout(1_000);
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    for (const event of api.reply(`call_${results.length}`, tool, input)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, seen, close: () => server.close() };
}

const fullName = ({ namespace, name, type }) => [namespace, name ?? type].filter(Boolean).join('.');
