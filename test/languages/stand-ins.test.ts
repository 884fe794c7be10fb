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
    pen = models.ForeignKey('Pen', models.CASCADE)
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
use actix_web::web::Data;
pub struct Pen;
impl Pen { fn sweep(&self) {} }
pub fn tidy(shared: Data<Pen>) {
    shared.sweep(); // @unresolved
    shared.get_ref(); // @external actix_web::web::Data::get_ref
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
