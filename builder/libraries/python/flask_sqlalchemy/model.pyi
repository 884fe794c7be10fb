from typing import Self
from flask_sqlalchemy.query import Query
class Model:
    query: Query[Self, Self]
