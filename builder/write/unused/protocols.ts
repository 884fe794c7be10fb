// The names and files by which a language, a library or a host calls code that declares no tie to it: no base type, no
// annotation and no line that registers the name.
import type { Declared } from '../code/codebase.ts';

/** For each language, the methods that are looked for on any object or class. */
const METHODS: Readonly<Record<string, RegExp>> = {
  // The guards of Angular and Nest, factories of options, and objects that stand in for a storage or an event target.
  typescript: /^(?:can[A-Z]\w+|(?:get|set|remove)Item|create\w+Options|from(?:JSON|Json)|(?:add|remove)EventListener)$/,
  // The users of Flask-Login and Django, the backends and routers of Django, and the protocols of the standard library.
  python:
    /^(?:is_(?:authenticated|active|anonymous)|get_(?:id|user|absolute_url|\w+_permissions)|has_\w*perm\w*|_asdict|for_json|find_(?:spec|module)|\w+_module|\w+_(?:spider|item)|from_(?:crawler|settings))$/,
  ruby: /^(?:marshal_\w+|_dump|_load|(?:encode|init)_with|cache_(?:key\w*|version)|each_\w+|deconstruct_keys|(?:singleton_)?method_\w+ed|const_(?:missing|added)|\w+_features|table_name_(?:pre|suf)fix|use_relative_model_naming\?|model_name|\w+_attribute_\w+|pretty_print\w*|render_in|deliver\w+_email)$/,
  // Containers and converters make a value from text by a static method of one of these names.
  java: /^(?:fromString|valueOf|newInstance|newBuilder)$/,
  kotlin: /^(?:fromString|valueOf|newInstance|newBuilder)$/,
  csharp:
    /^(?:TryParse|BindAsync|Create\w*Builder|BuildWebHost|Reset[A-Z]\w*|GetResult|GetAsyncEnumerator|MoveNext\w*)$/,
  php: /^(?:(?:stream|dir|url)_\w+|jsonSerialize|getSubscribed\w+|loadValidatorMetadata|routeNotificationFor\w+|broadcast[A-Z]\w+)$/,
};

/** A router, an editor or a cloud takes every export of these files, even where other files import some of them too. */
const HOSTED =
  /(?:^|\/)(?:(?:pages|routes)\/.*|\+[\w.@]+|page|layout|route|root|middleware|proxy|instrumentation|(?:hooks|entry)\.(?:server|client)|extension|gatsby-\w+|functions\/(?:src\/)?index)\.[cm]?[jt]sx?$/;

export const isCalledByProtocol = ({ file, label, name, properties }: Declared): boolean =>
  label === 'Method'
    ? !!METHODS[file.language ?? '']?.test(name)
    : properties.visibility !== 'private' && HOSTED.test(file.path);
