import { each } from '../../stubs.ts';

const iterating = (item: string): string => `
  ${each('iterator const_iterator reverse_iterator const_reverse_iterator', (name) => `typedef cursor<${item}> ${name};`)}
  typedef ${item} value_type;
  ${each('begin end cbegin cend rbegin rend find lower_bound upper_bound erase', (name) => `cursor<${item}> ${name}();`)}
  size_t size();`;

const sequence = (name: string): string => `template <class T> struct ${name} {${iterating('T')}
  ${each('front back top at emplace_back', (member) => `T& ${member}();`)}
  T& operator[](int);
  T* data();
};`;

const mapping = (name: string): string => `template <class K, class V> struct ${name} {${iterating('pair<K, V>')}
  V& at();
  V& operator[](int);
};`;

const POINTING = 'T* operator->(); T& operator*();';

/** Only what carries a type of the tree through. Parameters are left out, since nothing is chosen by them. */
export const library: Readonly<Record<string, string>> = {
  'std.hpp': `namespace std {
template <class T> struct cursor { ${POINTING} cursor<T> operator+(int); cursor<T> operator-(int); };
template <class A, class B> struct pair { A first; B second; };
template <class T> struct tuple {};
${each('vector deque list forward_list array span queue stack priority_queue initializer_list', sequence)}
${each('set multiset unordered_set unordered_multiset', sequence)}
${each('map multimap unordered_map unordered_multimap', mapping)}
${each('unique_ptr shared_ptr auto_ptr', (name) => `template <class T> struct ${name} { ${POINTING} T* get(); T* release(); };`)}
${each('optional expected', (name) => `template <class T> struct ${name} { ${POINTING} T& value(); T value_or(); };`)}
template <class T> struct weak_ptr { shared_ptr<T> lock(); };
template <class T> struct enable_shared_from_this { shared_ptr<T> shared_from_this(); };
template <class T> struct reference_wrapper { T& get(); };
template <class T> struct future { T get(); };
template <class T> struct atomic { T load(); T exchange(); };
struct string { const char* c_str(); const char* data(); size_t size(); size_t length(); string substr(); string operator+(int); };
struct string_view { const char* data(); size_t size(); string_view substr(); };
template <class T> unique_ptr<T> make_unique();
template <class T> shared_ptr<T> make_shared();
${each('static_pointer_cast dynamic_pointer_cast', (name) => `template <class T> shared_ptr<T> ${name}();`)}
${each('move forward as_const next prev find find_if lower_bound upper_bound min_element max_element', (name) => `template <class T> T ${name}(T first, ...);`)}
string to_string();
}
`,
};
