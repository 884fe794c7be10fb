// Qt Designer's forms are XML, from which the build generates a class that no commit holds:
//
//     <class>Editor</class> … <widget class="CodeView" name="view"/>
//
// gives `Ui::Editor` a field `CodeView *view`. Without the form, `ui->view->reload()` has no known receiver.
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { operate, type StartFramework } from '../link/api.ts';
import type { Problem, Tree } from '../source/tree.ts';

/** Elements that have no `class` attribute, with the class that each becomes. */
const IMPLIED: Record<string, string | undefined> = {
  action: 'QAction',
  actiongroup: 'QActionGroup',
  buttongroup: 'QButtonGroup',
  spacer: 'QSpacerItem',
};

/** Designer's names for what is a plain class of Qt once it is generated. */
const GENERATED: Record<string, string | undefined> = { Line: 'QFrame', QLayoutWidget: 'QWidget' };

const childrenOf = ({ children }: XmlElement): XmlElement[] => children.filter((child) => child instanceof XmlElement);

function* fieldsOf(form: XmlElement): Generator<[field: string, type: string]> {
  const named = childrenOf(form).find(({ name }) => name === 'class');
  if (!named) return;
  const owner = named.text.trim().replace(/\w+$/, 'Ui::$&');
  const elements = [form];
  for (const element of elements) {
    const { name, class: written = '' } = element.attributes;
    const type = /^(?:widget|layout)$/.test(element.name) ? (GENERATED[written] ?? written) : IMPLIED[element.name];
    if (name && typeof type === 'string' && type) yield [`${owner}::${name}`, type];
    for (const child of childrenOf(element)) elements.push(child);
  }
}

/** The class of each generated field, by a key such as `Ui::Editor::view`. It is undefined where two forms disagree. */
function readForms(tree: Tree, report: (problem: Problem) => void): Map<string, string | undefined> {
  const fields = new Map<string, string | undefined>();
  for (const path of tree.paths) {
    const text = /\.ui$/i.test(path) ? tree.text(path) : undefined;
    // GTK's files have the same extension, and another root.
    if (!text || !/<ui\s+version/.test(text)) continue;
    try {
      const { root } = parseXml(text);
      for (const [field, type] of root ? fieldsOf(root) : [])
        fields.set(field, fields.has(field) && fields.get(field) !== type ? undefined : type);
    } catch (error) {
      report({ path, reason: `not a valid Qt form: ${String((error as Error).message).split('\n')[0]}` });
    }
  }
  return fields;
}

export const start: StartFramework = (linker, tree, report) => {
  const fields = readForms(tree, report);
  return {
    operate(name, operand, _text, from) {
      const widget = name === '->' && operand.kind === 'external' && fields.get(operand.key);
      // The operation `complete` of C++ finds the definition of a class by its name.
      return widget ? linker.instantiate(operate('complete', [], widget, from)) : undefined;
    },
  };
};
