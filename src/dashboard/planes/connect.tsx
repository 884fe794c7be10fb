import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { stringify } from 'smol-toml';
import { CLIENTS, type Client, entryOf, SERVER_NAME } from '../../common/agent-clients.ts';
import { inPlace, linkWith } from '../common/address.ts';
import { Icon } from '../parts/icon.tsx';

/** A client's MCP configuration, which never holds the page's own token. */
function configOf(client: Client, url: string): string {
  const entry = entryOf(client, url, client.fromEnvironment ? undefined : 'YOUR_TOKEN');
  const config = [...client.at({}), SERVER_NAME].reduceRight<object>((inner, key) => ({ [key]: inner }), entry);
  return client.files[0].endsWith('.toml') ? stringify(config).trim() : JSON.stringify(config, null, 2);
}

function Copyable({ title, text }: { title: string; text: string }): JSX.Element {
  const block = useRef<HTMLPreElement>(null);
  const [done, setDone] = useState<{ text: string; label: string }>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setDone({ text, label: 'Copied' });
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      setDone({ text, label: 'Selected' });
    }
  };
  return (
    <figure class="card copyable">
      <header>
        <code>{title}</code>
        <button type="button" class="plain" onClick={copy} aria-live="polite">
          <Icon name="copy" /> {done?.text === text ? done.label : 'Copy'}
        </button>
      </header>
      <pre ref={block}>{text}</pre>
    </figure>
  );
}

export function Connect({ plane, chosen }: { plane: string; chosen: string | undefined }): JSX.Element {
  const client = CLIENTS.find(({ id }) => id === chosen) ?? (CLIENTS[0] as Client);
  const url = new URL(`mcp/${encodeURIComponent(plane)}`, location.href).href;
  return (
    <>
      <h3>Connect an agent</h3>
      <p>
        In a clone, with a token in <code>EDGEPLANE_TOKEN</code>, one command sets up every agent that it uses.
      </p>
      <Copyable title="shell" text={`edgeplane init --url '${url.replaceAll("'", '%27')}'`} />
      <p>Or add this to one agent's file{client.next && `, and ${client.next}`}.</p>
      <nav class="choices" aria-label="Agent">
        {CLIENTS.map(({ id, name }) => (
          <a key={id} href={linkWith({ agent: id })} onClick={inPlace} aria-current={id === client.id}>
            {name}
          </a>
        ))}
      </nav>
      <Copyable title={client.files[0]} text={configOf(client, url)} />
    </>
  );
}
