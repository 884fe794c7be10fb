// Reads a .proto file into a node for its package and for each service, method, message, enum and field.
import protobuf from 'protobufjs';
import { docOf, FactsBuilder, signatureOf } from '../../../facts/builder.ts';
import type { Decl, DeclId, TermId } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { SourceText } from '../../../syntax/syntax.ts';
import { type Statement, statementsOf, type Token } from './places.ts';
import './vocabulary.ts';

const NAMESPACES = { go: 'go_package', java: 'java_package', csharp: 'csharp_namespace' };
const HTTP_METHODS = ['get', 'put', 'post', 'delete', 'patch'];

type HttpRule = Record<string, unknown> & { additional_bindings?: HttpRule | HttpRule[] };

function httpRulesOf(rule: HttpRule): [string, string][] {
  const own = HTTP_METHODS.flatMap((method): [string, string][] => {
    const path = rule[method];
    return typeof path === 'string' ? [[method.toUpperCase(), path]] : [];
  });
  return [...own, ...[rule.additional_bindings ?? []].flat().flatMap(httpRulesOf)];
}

class ProtoFile extends FactsBuilder {
  private readonly source: SourceText;
  private named = new Map<string, Statement>();
  private package = '';

  constructor(private readonly text: string) {
    super(text);
    this.source = new SourceText(text);
  }

  read(): void {
    const parsed = protobuf.parse(this.text, { keepCase: true, alternateCommentMode: true });
    const { named, top } = statementsOf(this.source);
    this.named = named;
    this.package = parsed.package ?? '';
    const namespace = this.package ? parsed.root.define(this.package) : parsed.root;
    const options = { ...parsed.root.options, ...namespace.options };
    const namespaces = Object.entries(NAMESPACES).flatMap(([language, option]) =>
      options[option] ? [[language, String(options[option])]] : [],
    );
    const protoImports = { all: [] as string[], passed: [] as string[] };
    this.decl(this.module).extra = {
      protoPackage: this.package,
      namespaces: Object.fromEntries(namespaces),
      protoImports,
    };
    let parent = this.module;
    for (const statement of top) {
      const { head, name, headEnd } = statement;
      if (head[0]?.text === 'package') {
        const { endLine } = this.decl(this.module);
        parent = this.declare({ ...this.placed(statement), kind: 'module', parent, label: 'Namespace', endLine });
        continue;
      }
      const file = this.text.slice(head.at(-1)?.at, headEnd).match(/[^"']+/)?.[0] ?? '';
      protoImports.all.push(file);
      if (name.text === 'public') protoImports.passed.push(file);
      this.site('IMPORTS', this.import(file), this.module, this.source.lineAt(name.at), name.at + 1, file);
    }
    for (const each of namespace.nestedArray) this.add(each, parent, '');
  }

  private placed({ head, name, headEnd, end }: Statement): Omit<Decl, 'kind' | 'parent'> {
    const { source } = this;
    const start = head[0]?.at ?? name.at;
    const lines = { line: source.lineAt(name.at), startLine: source.lineAt(start), endLine: source.lineAt(end) };
    return { name: name.text, at: name.at, ...lines, signature: signatureOf(this.text.slice(start, headEnd)) };
  }

  /** `prefix` is the dotted name within the file of what holds it, with its closing dot. */
  private add(object: protobuf.ReflectionObject, parent: DeclId, prefix: string): void {
    const statement = this.named.get(prefix + object.name);
    if (!statement) return;
    const declare = (kind: Decl['kind'], label: string): DeclId =>
      this.declare({ ...this.placed(statement), kind, label, parent, doc: docOf(object.comment ?? '') });
    const inner = `${prefix}${object.name}.`;
    if (object instanceof protobuf.Field) {
      const id = declare('variable', 'Field');
      const written = statement.head.find(({ text }) => text === object.type);
      if (!Object.hasOwn(protobuf.types.basic, object.type)) this.decl(id).type = this.use(written, id, prefix);
    } else if (object instanceof protobuf.Method) {
      this.method(object, declare('function', 'Method'), statement);
    } else if (object instanceof protobuf.Enum) {
      const id = declare('type', 'Enum');
      for (const name of Object.keys(object.values)) {
        const [value, doc] = [this.named.get(inner + name), docOf(object.comments[name] ?? '')];
        if (value) this.declare({ ...this.placed(value), kind: 'variable', label: 'EnumMember', parent: id, doc });
      }
    } else if (object instanceof protobuf.Type) {
      const id = declare('type', 'Message');
      for (const each of [...object.fieldsArray, ...object.nestedArray]) this.add(each, id, inner);
    } else if (object instanceof protobuf.Service) {
      const id = declare('type', 'Service');
      for (const each of object.methodsArray) this.add(each, id, inner);
    }
  }

  private method({ parsedOptions }: protobuf.Method, id: DeclId, { head }: Statement): void {
    const [request, response] = head.flatMap(({ text }, i) => (text === ')' ? this.use(head[i - 1], id, '') : []));
    const rules = [parsedOptions ?? []].flat().flatMap((option) => option['(google.api.http)'] ?? []);
    Object.assign(this.decl(id), { type: response, extra: { request, httpRules: rules.flatMap(httpRulesOf) } });
  }

  private use(token: Token | undefined, owner: DeclId, prefix: string): TermId | undefined {
    if (!token) return undefined;
    const { text, at } = token;
    const scope = `${this.package}.${prefix}`.replace(/^\.|\.$/g, '');
    const term = this.term(['op', 'protoType', [], `${scope} ${text}`]);
    this.site('USES_TYPE', term, owner, this.source.lineAt(at), at + text.lastIndexOf('.') + 1, text);
    return this.type(term);
  }
}

const frontEnd: FrontEnd = (text) => {
  const file = new ProtoFile(text);
  try {
    file.read();
    return file.facts;
  } catch (error) {
    // protobufjs throws a plain `Error` for all that it refuses.
    if (!(error instanceof Error) || error.constructor !== Error) throw error;
    const line = /line (\d+)\)$/.exec(error.message)?.[1];
    return { ...file.facts, partial: line ? `syntax error at line ${line}` : error.message };
  }
};

export const loadFrontEnd = async (): Promise<FrontEnd> => frontEnd;
