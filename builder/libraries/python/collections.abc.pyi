from typing import (AbstractSet as Set, AsyncGenerator, AsyncIterable, AsyncIterator, Awaitable,
    Collection, Coroutine, Generator, Iterable, Iterator, KeysView, Mapping, MutableMapping, MutableSequence, MutableSet,
    Reversible, Sequence, ValuesView)
