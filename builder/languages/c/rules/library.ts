import { each } from '../../../syntax/stubs.ts';

/** A member that gives access to an item, and its twin for a constant container. */
const access = (name: string, result: (item: string) => string, item: string, params = ''): string =>
  `${result(item)} ${name}(${params}); ${result(item.startsWith('const') ? item : `const ${item}`)} ${name}(${params}) const;`;

const reference = (item: string): string => `${item}&`;
const cursor = (item: string): string => `cursor<${item}>`;

const iterating = (item: string, constant: string): string => `
  ${each('iterator reverse_iterator', (name) => `typedef cursor<${item}> ${name};`)}
  ${each('const_iterator const_reverse_iterator', (name) => `typedef cursor<${constant}> ${name};`)}
  typedef ${item} value_type;
  typedef size_t size_type;
  ${each('begin end rbegin rend find lower_bound upper_bound', (name) => access(name, cursor, item))}
  ${each('cbegin cend crbegin crend', (name) => `cursor<${constant}> ${name}();`)}
  cursor<${item}> erase();
  size_t size();
  bool empty();`;

const sequence = (name: string, item = 'T'): string => `template <class T> struct ${name} {${iterating(item, 'const T')}
  ${each('front back top at', (member) => access(member, reference, item))}
  ${access('operator[]', reference, item, 'int')}
  ${access('data', (type) => `${type}*`, item)}
  T& emplace_back();
};`;

const mapping = (name: string): string => `template <class K, class V> struct ${name} {
  ${iterating('pair<const K, V>', 'const pair<const K, V>')}
  ${access('at', reference, 'V')}
  V& operator[](int);
};`;

const POINTING = 'T* operator->(); T& operator*();';

const qtSequence = (name: string): string =>
  `template <class T> struct ${name} {${iterating('T', 'const T')}
  ${each('front back top head first last', (member) => access(member, reference, 'T'))}
  ${access('operator[]', reference, 'T', 'int')}
  ${each('at constFirst constLast', (member) => `const T& ${member}();`)}
  ${each('value takeAt takeFirst takeLast pop dequeue', (member) => `T ${member}();`)}
  ${each('constBegin constEnd', (member) => `cursor<const T> ${member}();`)}
  QList<T> values();
};`.replace(/\bcursor</g, 'std::cursor<');

/** Unlike the standard library's, an iterator of Qt's maps points at the value. */
const qtMapping = (name: string): string => `template <class K, class V> struct ${name} {
  typedef QtCursor<K, V> iterator;
  typedef QtCursor<K, const V> const_iterator;
  ${each('begin end find lowerBound upperBound', (member) => access(member, (item) => `QtCursor<K, ${item}>`, 'V'))}
  ${each('cbegin cend constBegin constEnd constFind', (member) => `QtCursor<K, const V> ${member}();`)}
  ${each('first last', (member) => access(member, reference, 'V'))}
  ${access('operator[]', reference, 'V', 'int')}
  V value(); V take(); K key(); QList<V> values(); QList<K> keys();
};`;

/** Only what carries a type of the tree through. Parameters are left out, since nothing is chosen by them. */
export const library: Readonly<Record<string, string>> = {
  'std.hpp': `namespace std {
template <class T> struct cursor { ${POINTING} cursor<T> operator+(int); cursor<T> operator-(int); };
template <class A, class B> struct pair { A first; B second; };
template <class T> struct tuple {};
${each('vector deque list forward_list array queue stack', (name) => sequence(name))}
${each('set multiset unordered_set unordered_multiset priority_queue initializer_list', (name) => sequence(name, 'const T'))}
${sequence('span').replace(/const /g, '')}
${each('map multimap unordered_map unordered_multimap', mapping)}
${each('unique_ptr shared_ptr auto_ptr', (name) => `template <class T> struct ${name} { ${POINTING} T* get(); T* release(); };`)}
${each('optional expected', (name) => `template <class T> struct ${name} { ${access('operator->', (item) => `${item}*`, 'T')} ${access('operator*', reference, 'T')} ${access('value', reference, 'T')} T value_or(); };`)}
template <class T> struct weak_ptr { shared_ptr<T> lock(); };
template <class T> struct enable_shared_from_this { ${access('shared_from_this', (item) => `shared_ptr<${item}>`, 'T')} };
template <class T> struct reference_wrapper { T& get(); };
template <class T> struct future { T get(); };
template <class T> struct atomic { T load(); T exchange(); };
struct string { const char* c_str(); const char* data(); size_t size(); size_t length(); string substr(); string operator+(int); char& operator[](int); bool empty(); };
struct string_view { const char* data(); size_t size(); string_view substr(); };
template <class T> unique_ptr<T> make_unique();
template <class T> shared_ptr<T> make_shared();
${each('static_pointer_cast dynamic_pointer_cast', (name) => `template <class T> shared_ptr<T> ${name}();`)}
${each('move forward next prev find find_if lower_bound upper_bound min_element max_element', (name) => `template <class T> T ${name}(T first, ...);`)}
template <class T> const T& as_const(T& value);
string to_string();
}
`,
  'qt.hpp': `template <class K, class V> struct QtCursor { V* operator->(); V& operator*(); V& value(); const K& key(); };
${each('QList QVector QQueue QStack QSet QVarLengthArray', qtSequence)}
${each('QMap QHash QMultiMap QMultiHash', qtMapping)}
${each('QPointer QSharedPointer QScopedPointer', (name) => `template <class T> struct ${name} { ${POINTING} T* data(); T* get(); };`)}
template <class T> struct QWeakPointer { QSharedPointer<T> toStrongRef(); QSharedPointer<T> lock(); };
template <class A, class B> struct QPair { A first; B second; };
template <class T> const T& qAsConst(T& value);
`,
};
