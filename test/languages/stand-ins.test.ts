import { test } from 'vitest';
import { check } from '../support/link.ts';

test('Python: descriptors, proxies and wrappers prove nothing about a member', () =>
  check({
    'zoo.py': `
import requests, threading
from unittest.mock import Mock
from django.db import models
from flask import g
from flask_login import current_user
from outside import Lazy
from werkzeug.local import LocalProxy
from wrapt import ObjectProxy

class Pen(models.Model):
    def sweep(self): ...
    def get(self): ...

class Animal(models.Model):
    pen = models.ForeignKey('installed.Pen', models.CASCADE)
    home: Lazy[Pen]
    def wake(self):
        self.feed()  # @unresolved
        self.save()  # @external django.db.models.Model.save

class Goat(Animal):
    def feed(self): ...

def tidy(goat: Goat, anything, url):
    goat.pen.sweep()  # @unresolved
    goat.pen.save()  # @unresolved
    goat.home.sweep()  # @unresolved
    current_user.sweep()  # @unresolved
    g.pen.sweep()  # @unresolved
    Mock().sweep()  # @unresolved
    LocalProxy(lambda: Pen()).sweep()  # @unresolved
    ObjectProxy(anything).sweep()  # @unresolved
    threading.Thread(target=tidy).start()  # @external threading.Thread.start
    session = requests.Session(timeout=anything)
    session.get(url)  # @external requests.Session.get
`,
  }));

test("Python: a subclass's mixin may be what `self` or `super()` reaches", () =>
  check({
    'zoo.py': `
from outside import Form
class Chores:
    def sweep(self): ...
class Base(Form):
    def save(self):
        self.sweep()  # @unresolved
        super().sweep()  # @unresolved
        super().save()  # @external outside.Form.save
class Leaf(Base, Chores):
    def save(self): ...
`,
  }));

test('Django: queries and foreign keys give rows, and its bases hide only their own members', () =>
  check({
    'zoo.py': `
from django.db import models
from django.shortcuts import get_object_or_404
from django.test import TestCase
from outside import Polymorphic

class Chores:
    def rake(self): ...  # @def rake
    def clean(self): ...
    def setUp(self): ...
class Pen(models.Model, Chores):
    def sweep(self): ...  # @def sweep
class Yard(models.Model):
    def sweep(self): ...
class Barn(Polymorphic):
    def sweep(self): ...
class Goat(models.Model):
    pen = models.ForeignKey(Pen, models.CASCADE)

class Tests(TestCase, Chores):
    def test(self, goat: Goat):
        self.rake()  # @calls rake
        self.setUp()  # @unresolved
        goat.pen.sweep()  # @calls sweep
        goat.pen.rake()  # @calls rake
        goat.pen.clean()  # @unresolved
        Goat.objects.filter(a=1).first().pen.sweep()  # @calls sweep
        get_object_or_404(Pen, pk=1).sweep()  # @calls sweep
        pen, _ = Pen.objects.get_or_create(a=1)
        pen.sweep()  # @calls sweep
        for each in Pen.objects.all():
            each.sweep()  # @calls sweep
        for either in (Pen.objects.all() if goat else Yard.objects.all()):
            either.sweep()  # @unresolved
        Pen.objects.values().first().sweep()  # @calls none
        Barn.objects.get().sweep()  # @calls none
`,
  }));

test('TypeScript: an outside object around one of the tree', () =>
  check({
    'zoo.ts': `
import { Client, Lazy, type Mocked } from 'outside';
class Pen { sweep() {} get() {} }
export function tidy(mocked: Mocked<Pen>, url: string) {
  new Proxy(new Pen(), {}).sweep(); // @unresolved
  const lazy = new Lazy(() => new Pen());
  lazy.sweep(); // @unresolved
  mocked.sweep(); // @unresolved
  mocked.reset(); // @external outside.Mocked.reset
  const client = new Client({ url });
  client.get(); // @external outside.Client.get
}`,
  }));

test('Rust: an outside smart pointer', () =>
  check({
    'src/lib.rs': `
use ntex::web::Data;
pub struct Pen;
impl Pen { fn sweep(&self) {} }
pub fn tidy(shared: Data<Pen>) {
    shared.sweep(); // @unresolved
    shared.get_ref(); // @external ntex::web::Data::get_ref
    let made = Data::new(Pen);
    made.sweep(); // @unresolved
}`,
  }));

test('Kotlin and C#: an extension of the tree is never a member of its outside receiver', () =>
  check({
    'Zoo.kt': `
import outside.Base
import outside.Derived
fun Base.sweep() {}
fun tidy(derived: Derived) {
    derived.sweep() // @unresolved
}`,
    'Zoo.cs': `
using Outside;
static class Chores {
    static void Sweep(this IBase it) {} // @def sweep
    static void Tidy(Derived derived) {
        derived.Sweep(); // @calls sweep
    }
}`,
  }));
