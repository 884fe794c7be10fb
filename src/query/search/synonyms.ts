import { append } from '../../common/collections.ts';
import { termOf } from '../../format/search/words.ts';

/** Words that programmers use for one another, with the short forms that do not simply begin a long one. */
const GROUPS = `
add append insert push | remove delete drop discard erase | evict expire purge prune trim | clear reset flush
create make build construct new generate | copy clone duplicate | get fetch retrieve lookup | read load | write save store persist
find search lookup locate | check validate verify test | detect determine guess infer sniff | decide determine choose select pick
compute calculate calc evaluate | convert transform translate turn coerce cast | parse decode deserialize unmarshal
serialize encode marshal dump stringify | print render display show draw output | format pretty | split divide break chunk
merge combine join concat coalesce | start begin launch init | stop halt cancel abort terminate | close shutdown dispose teardown cleanup
run execute exec invoke | send emit dispatch publish | notify notification fire emit | receive recv accept | listener observer subscriber
handler callback | error exception failure fail err | throw raise panic | reject refuse deny forbid | allow permit | retry attempt
wait sleep delay | timeout deadline | limit max cap bound | size length len | big large huge | shrink reduce collapse | grow expand
change modify update mutate | replace substitute | skip ignore omit exclude | hide mask redact conceal | disable off | enable on
escape sanitize quote | sort order | compare equal diff cmp | unique distinct dedupe duplicate | walk visit traverse iterate
setting option config preference | argument parameter args param flag | directory folder dir | url uri link address href
auth login signin credential | password passwd secret | permission role access | user account | database db sql | cache memoize
message msg | context ctx | request req | response res resp reply | number num integer int | string str text | boolean bool
function func fn | list array slice | map dict dictionary | temporary tmp temp | source src | destination dst dest target
package pkg | image img picture | button btn | index idx | count cnt | manager mgr | transaction tx txn | configuration cfg conf
previous prev last | nearest closest | concurrent parallel | lock mutex | compress gzip deflate zip | keyboard shortcut hotkey key
internationalization i18n locale translation | kubernetes k8s | javascript js | typescript ts | environment env | regex regexp pattern
hidden hide | written write | built build | sent send | found find | kept keep | made make | thrown throw | chosen choose
broken break | shown show | drawn draw | bound bind | caught catch | held hold | ran run | children child | indices index`;

const SYNONYMS = new Map<string, string[]>();

/** The terms that may stand for a term. */
export function synonymsOf(term: string): readonly string[] {
  if (SYNONYMS.size === 0) {
    for (const group of GROUPS.trim().split(/\s*[|\n]\s*/)) {
      const terms = group.split(' ').map(termOf);
      for (const one of terms) for (const other of terms) if (one !== other) append(SYNONYMS, one, other);
    }
  }
  return SYNONYMS.get(term) ?? [];
}
