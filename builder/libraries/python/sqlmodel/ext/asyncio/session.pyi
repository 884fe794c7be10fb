from typing import TypeVar
from sqlalchemy import ScalarResult, Select
from sqlalchemy.ext import asyncio
T = TypeVar('T')
class AsyncSession(asyncio.AsyncSession):
    async def exec(self, statement: Select[T], *args) -> ScalarResult[T]: ...
