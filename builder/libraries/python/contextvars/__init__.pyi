from typing import Generic, TypeVar
T = TypeVar('T')
class ContextVar(Generic[T]):
    def get(self, default = None) -> T: ...
