import { expect, test } from 'vitest';
import { check, linkFiles } from '../support/link.ts';

test('attributes, properties and variables are read and written on every line', () =>
  check({
    'box.py': `
LIMIT = 3  # @def limit
LIMIT += 1  # @writes limit @reads none
class Box:  # @def box
    size = 0  # @def size
    @property
    def width(self): ...  # @def width
    @width.setter
    def width(self, value): ...  # @def setter
def grow(): ...  # @def grow
def use(box: Box, anything):
    global LIMIT  # @reads limit
    box.size  # @reads size
    box.size = box.width  # @writes size @reads width
    box.width += 1  # @writes width, setter @reads none
    del box.size  # @writes size
    LIMIT = 4  # @writes limit
    print(LIMIT, grow)  # @reads limit, grow
    getattr(box, 'size')  # @reads size
    setattr(box, 'size', 1)  # @writes size
    anything.size  # @reads none @open size
    match box:
        case Box(size=0): ...  # @reads box, size
def shadows(LIMIT):
    def outer():
        return inner  # @reads inner
    def inner(): ...  # @def inner
    return [grow for grow in LIMIT]  # @reads none
`,
    'other.py': `
from unittest.mock import patch
from box import Box, grow
__all__ = [
    'grow',  # @reads grow
]
def hint(box: """list[  
    Box  # @types box
]"""): ...
patch('box.Box.size')  # @writes size
patch.object(Box, 'size')  # @writes size
`,
  }));

test("a keyword argument sets a record's field, and is no use of any other class's", () =>
  check({
    'box.py': `
from dataclasses import dataclass, replace
from typing import NamedTuple, TypedDict
from pydantic import BaseModel
from outside import Form
@dataclass
class Box:
    size: int  # @def size
@dataclass
class Crate(Box): ...
class Pair(NamedTuple):
    left: int  # @def left
class Row(TypedDict):
    name: str  # @def name
class Body(BaseModel):  # @def body
    text: str  # @def text
class Plain:
    size = 0
    def __init__(self, size): ...
class Sheet(Form):
    data = 0
Crate(size=1)  # @writes size
replace(Box(1), size=2)  # @writes size
Pair(1)._replace(left=2)  # @writes left
Row(name='a')  # @writes name
Body(text='a')  # @writes text
Body.model_validate({}).text  # @reads body, text
Plain(size=1)  # @writes none
Sheet(data=1)  # @writes none
`,
  }));

test('locals and parameters are explained, and what may mean a node is not', async () => {
  const lines = [
    'def fill(size, **rest):',
    '    size = [size for size in size]',
    '    fill(size=size)',
    '    fill(other=1, width=2)',
    '    return dict(size=1), "size", "width"',
  ];
  const text = lines.join('\n');
  const { graph } = await linkFiles({ 'box.py': text });
  const open = [...text.matchAll(/size|width/g)].filter(({ index }) => !graph.explained.get('box.py').includes(index));
  expect(open.map(({ index }) => text.slice(index, index + 7))).toEqual(['width=2', 'size=1)', 'size", ', 'width"']);
});

const ZOO = {
  'manage.py': `import os\nos.environ.setdefault('DJANGO_SETTINGS_MODULE', 'site_.settings.dev')`,
  'site_/__init__.py': '',
  'site_/settings/__init__.py': '',
  'site_/settings/base.py': `HAY = 3  # @def hay\nDEBUG = False\nAUTH_USER_MODEL = 'staff.Keeper'`,
  'site_/settings/dev.py': 'from .base import *',
  'site_/settings/live.py': 'from .base import *\nDEBUG = True',
  'staff/__init__.py': '',
  'staff/models.py': `
from django.contrib.auth.models import AbstractUser
from django.db import models
class Keeper(AbstractUser):
    badge = models.CharField()  # @def badge
class Pen(models.Model):
    name = models.CharField()
`,
  'zoo/__init__.py': '',
  'zoo/models.py': `
from django.conf import settings
from django.db import models
class Herd(models.QuerySet):
    def starving(self):  # @def starving
        return self.filter(hungry=True)  # @reads hungry
class Pens(models.Manager):
    def named(self, name):  # @def named
        return self.get(name=name)  # @reads name
class Goat(models.Model):
    pen = models.ForeignKey('Pen', models.CASCADE)  # @def pen @reads pens
    mother = models.ForeignKey('self', models.CASCADE, related_name='kids')  # @def mother
    hungry = models.BooleanField()  # @def hungry
    objects = Herd.as_manager()  # @def goats
    class Meta:
        ordering = ['-hungry']  # @reads hungry
    def feed(self): ...  # @def feed
class Pen(models.Model):  # @def pens
    name = models.CharField()  # @def name
    keeper = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE)  # @def keeper
    visitors = models.ManyToManyField('zoo.Goat', related_name='visited')  # @def visitors
    objects = Pens()
    def sweep(self): ...  # @def sweep
`,
};

test('Django: relations in both directions, and managers of its own', () =>
  check({
    ...ZOO,
    'zoo/views.py': `
from django.contrib.auth import get_user_model
from django.http import HttpRequest
from zoo.models import Goat, Pen
async def rounds(request: HttpRequest, goat: Goat, pen: Pen):
    goat.mother.pen.sweep()  # @calls sweep @reads mother, pen
    goat.pen_id  # @reads pen
    pen.goat_set.all()[0].feed()  # @calls feed @reads pen
    goat.kids.starving().first().feed()  # @calls starving, feed @reads mother
    goat.visited.get().keeper.badge  # @reads visitors, keeper, badge
    request.user.pen.sweep()  # @calls sweep
    get_user_model().objects.get().badge  # @reads badge
    Goat.objects.filter().starving()  # @calls starving
    Pen.objects.named('a').sweep()  # @calls named, sweep
    sorted(pen.visitors.all(), key=lambda each: each.feed())  # @calls feed
    (await Goat.objects.aget()).feed()  # @calls feed
    Goat.objects.values('pk').first().feed()  # @calls none
`,
  }));

test('Django: lookups, names in strings and settings', () =>
  check({
    ...ZOO,
    'zoo/views.py': `
from django import forms
from django.conf import settings
from django.db.models import Count, Q
from django.shortcuts import get_object_or_404
from django.test import override_settings
from zoo.models import Goat, Pen
def rounds(goat: Goat, pen: Pen, anything):
    herd = Goat.objects.all()
    herd.filter(pen__keeper__badge__iexact='a')  # @reads pen, keeper, badge
    herd.exclude(Q(hungry=True) | ~Q(pen__name='a'))  # @reads hungry, pen, name
    herd.values('mother').order_by('-pen__name')  # @reads mother, pen, name
    herd.annotate(n=Count('kids'))  # @reads mother
    herd.update(hungry=False)  # @writes hungry
    herd.get_or_create(pen_id=1, defaults={'hungry': True})  # @reads pen @writes hungry
    herd.filter(feed=1)  # @reads none
    get_object_or_404(Pen, goat__hungry=True)  # @reads pens, pen, hungry
    Goat(pen=pen)  # @writes pen
    goat.save(update_fields=['hungry'])  # @reads hungry
    anything.filter(pen__name='a')  # @reads none @open name
    settings.HAY  # @reads hay
    settings.DEBUG  # @reads none @open DEBUG
    override_settings(HAY=1)  # @writes hay
class Form(forms.ModelForm):
    pen = forms.CharField()  # @def own
    class Meta:
        model = Goat
        fields = ['pen', 'hungry']  # @reads own, hungry
`,
  }));

test("a factory gives its model's rows, and fills their fields", () =>
  check({
    ...ZOO,
    'zoo/factories.py': `
import factory
from zoo.models import Goat
class Goats(factory.django.DjangoModelFactory):
    class Meta:
        model = Goat
    hungry = True  # @reads hungry
class Kids(Goats): ...  # @def kids
def rounds():
    Kids().feed()  # @calls feed, kids
    goat = Goats.create(hungry=False)  # @writes hungry
    goat.hungry  # @reads hungry
    for each in Kids.build_batch(2):
        each.feed()  # @calls feed
`,
  }));

test("a subclass's field overrides its base's", async () => {
  const source = `
class Box:
    size = 0
    @property
    def width(self): ...
class Crate(Box):
    width = 1
    depth = 1
    def __init__(self):
        self.size = 2
`;
  const { graph } = await linkFiles({ 'box.py': source });
  const overrides = graph.edges.filter(({ type }) => type === 'OVERRIDES').map(({ src, dst }) => `${src} ${dst}`);
  expect(overrides).toEqual(['box.Crate.width box.Box.width', 'box.Crate.size box.Box.size']);
});

test('SQLAlchemy, SQLModel and Flask give rows of the class that was selected', () =>
  check({
    'zoo.py': `
import sqlalchemy as sa
import sqlmodel
from flask_login import LoginManager, UserMixin, current_user
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Session, declarative_base, sessionmaker
db = SQLAlchemy()
login = LoginManager()
Base = declarative_base()
class Goat(Base):
    name = sa.Column(sa.String)  # @def name
    def feed(self): ...  # @def feed
class Keeper(UserMixin, db.Model):
    def pay(self): ...  # @def pay
class Pen(sqlmodel.SQLModel, table=True):
    name: str
    def sweep(self): ...  # @def sweep
@login.user_loader
def load(id):
    return db.session.get(Keeper, id)
async def rounds(session: Session, later: AsyncSession, typed: sqlmodel.Session):
    Goat(name='a')  # @writes name
    session.scalars(sa.select(Goat).where(1).limit(2)).first().feed()  # @calls feed
    (await later.execute(sa.select(Goat))).scalar_one().feed()  # @calls feed
    session.execute(sa.select(Goat)).first().feed()  # @calls none
    session.query(Goat, Pen).first().feed()  # @calls none
    query = session.query(Goat)
    query.filter_by(name='a').one().feed()  # @reads name @calls feed
    query.join(1).filter_by(name='a').one().feed()  # @reads none @calls feed
    with sessionmaker()() as made:
        made.get(Goat, 1).feed()  # @calls feed
    for pen in typed.exec(sqlmodel.select(Pen)):
        pen.sweep()  # @calls sweep
    Keeper.query.filter().first_or_404().pay()  # @calls pay
    current_user.pay()  # @calls pay
`,
  }));
