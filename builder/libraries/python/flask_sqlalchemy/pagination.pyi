from typing import Iterable, TypeVar
T = TypeVar('T')
class Pagination(Iterable[T]):
    items: list[T]
